"""Reviews shogi games as a person sees them, names castles, solves mates, and analyses Ayo.

Each job takes a record and gives a list of reports, one for each game in it. A report's
`to_dict()` is the JSON of the `kansosen` command of the same name.
"""

from importlib.metadata import version

from . import ayo
from ._drawing import Drawing, board
from ._errors import Error, Note
from ._input import Source, read
from ._jobs import (
    convert,
    convert_to_bytes,
    explain,
    formations,
    hisshi,
    player_report,
    predict,
    review,
    tsume,
)
from ._native import Record
from ._options import PredictOptions, ReviewOptions
from ._reports import (
    Explanation,
    Formations,
    PlayerReport,
    Prediction,
    Report,
    Review,
    Solution,
)
from ._watcher import Progress

__version__ = version("kansosen")

__all__ = [
    "Drawing",
    "Error",
    "Explanation",
    "Formations",
    "Note",
    "PlayerReport",
    "PredictOptions",
    "Prediction",
    "Progress",
    "Record",
    "Report",
    "Review",
    "ReviewOptions",
    "Solution",
    "Source",
    "ayo",
    "board",
    "convert",
    "convert_to_bytes",
    "explain",
    "formations",
    "hisshi",
    "player_report",
    "predict",
    "read",
    "review",
    "tsume",
]
