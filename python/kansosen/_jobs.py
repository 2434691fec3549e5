"""The shogi jobs. Each reads every game first, so that a bad one is told of before any search."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._input import Source, read
from ._options import Path, PredictOptions, ReviewOptions, paths, settings
from ._reports import (
    Explanation,
    Formations,
    PlayerReport,
    Prediction,
    Review,
    Solution,
)
from ._watcher import Listener, Watcher

if TYPE_CHECKING:
    from typing_extensions import Unpack

Format: TypeAlias = Literal[
    "usi", "sfen", "bod", "kif", "kifu", "ki2", "ki2u", "csa", "jkf", "jsonl"
]


def review(
    record: Source,
    *,
    progress: Listener | None = None,
    **options: Unpack[ReviewOptions],
) -> list[Review]:
    """Reviews each game: how it stood, what each move cost, and how likely a person was to err."""
    games, watcher = read(record), Watcher(progress)
    reviewer = _native.Reviewer(settings(options, ReviewOptions), watcher)
    return [
        Review(reviewer.review(game, watcher), game) for game in watcher.each(games)
    ]


def explain(
    record: Source,
    ply: int | None = None,
    *,
    progress: Listener | None = None,
    **options: Unpack[ReviewOptions],
) -> list[Explanation]:
    """Explains the position before move `ply` of each game, or by default its last position."""
    games, watcher = read(record), Watcher(progress)
    reviewer = _native.Reviewer(settings(options, ReviewOptions), watcher)
    return [
        Explanation(reviewer.explain(game, ply, watcher), game)
        for game in watcher.each(games)
    ]


def player_report(
    record: Source,
    name: str,
    *,
    progress: Listener | None = None,
    **options: Unpack[ReviewOptions],
) -> PlayerReport:
    """Reviews one player's games, and sums up their errors by reason, phase and opening."""
    games, watcher = read(record), Watcher(progress)
    reviewer = _native.Reviewer(settings(options, ReviewOptions), watcher)
    return PlayerReport(reviewer.player(games, name, watcher))


def predict(
    record: Source,
    *,
    informed: bool = False,
    progress: Listener | None = None,
    **options: Unpack[PredictOptions],
) -> list[Prediction]:
    """Predicts a person's move in each position. `informed` also searches the likely moves."""
    if not informed and (
        unused := options.keys() & {"nodes", "engine", "network", "weights"}
    ):
        raise ValueError(f"{min(unused)} needs informed=True")
    games, watcher = read(record), Watcher(progress)
    predictor = _native.Predictor(settings(options, PredictOptions), informed, watcher)
    return [
        Prediction(predictor.predict(game, watcher), game)
        for game in watcher.each(games)
    ]


def formations(
    record: Source, *, diagrams: Path | Sequence[Path] = (), book: Path | None = None
) -> list[Formations]:
    """Names each side's opening and castles."""
    games, catalogue = (
        read(record),
        _native.Formations(paths(diagrams), book, Watcher()),
    )
    return [Formations(catalogue.name(game), game) for game in games]


def tsume(
    record: Source,
    *,
    length: Literal["first", "shortest", "composer"] | None = None,
    duals: bool = False,
    check: bool = False,
    tree: bool = False,
    seconds: float | None = None,
    nodes: int | None = None,
    ply: int | None = None,
    method: Literal["dfpn", "patterns"] = "dfpn",
    verify: bool = False,
    defender_to_move: bool = False,
    allow_impossible: bool = False,
    hash: int | None = None,
) -> list[Solution]:
    """Solves each mating problem. Reaching a limit is no error: the result is then "unknown"."""
    question = {
        "ply": ply,
        "method": method,
        "length": length,
        "duals": duals,
        "check": check,
        "tree": tree,
        "time": None if seconds is None else timedelta(seconds=seconds),
        "nodes": nodes,
        "verify": verify,
        "defender_to_move": defender_to_move,
        "allow_impossible": allow_impossible,
    }
    games, solver = read(record), _native.Solver(hash)
    return [Solution(solver.solve(game, question, Watcher()), game) for game in games]


def hisshi(
    record: Source,
    *,
    plies: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    ply: int | None = None,
    verify: bool = False,
) -> list[Solution]:
    """Finds the shortest brinkmate (必至) of each position, within `plies`."""
    time = None if seconds is None else timedelta(seconds=seconds)
    question = {
        "ply": ply,
        "plies": plies,
        "time": time,
        "nodes": nodes,
        "verify": verify,
    }
    games, solver = read(record), _native.Solver(None)
    return [Solution(solver.hisshi(game, question, Watcher()), game) for game in games]


def convert(record: Source, to: Format, *, ply: int | None = None) -> str:
    """The games as text in another format; with `ply`, only the position after so many moves.

    What the format cannot hold is told in a warning.
    """
    return _convert(record, to, ply, utf8=True).decode()


def convert_to_bytes(record: Source, to: Format, *, ply: int | None = None) -> bytes:
    """The same as a file's content, which for "kif", "ki2" and "bod" is in Shift_JIS."""
    return _convert(record, to, ply, utf8=False)


def _convert(record: Source, to: Format, ply: int | None, *, utf8: bool) -> bytes:
    watcher = Watcher()
    content, losses = _native.convert(read(record), to, ply, utf8, watcher)
    for loss in losses:
        watcher.note(loss)
    return content
