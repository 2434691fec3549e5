from collections.abc import Mapping, Sequence
from datetime import timedelta
from os import PathLike
from typing import TypeAlias, final

from typing_extensions import Self, disjoint_base

from ._errors import Error
from ._watcher import Watcher

__all__ = [
    "AyoAnalyser",
    "AyoGame",
    "Formations",
    "GameReport",
    "Predictor",
    "Record",
    "Report",
    "Reviewer",
    "Solver",
    "convert",
    "read_ayo",
    "read_bytes",
    "read_path",
]

_Path: TypeAlias = str | PathLike[str]

@final
class Record:
    """One game or position, as it was read."""

    @property
    def name(self) -> str:
        """Its id, or else its file and its place there."""
    @property
    def players(self) -> tuple[str | None, str | None]:
        """Black's name and White's."""
    @property
    def moves(self) -> list[str]:
        """The main line, in USI."""
    @property
    def notes(self) -> list[str]:
        """What was odd about the record, and how it was read."""
    def sfen(self, moves: int) -> str:
        """The position after so many moves."""

@disjoint_base
class Report:
    @property
    def json(self) -> str: ...
    def text(self, lang: str) -> str: ...

@final
class GameReport(Report):
    def rows(self) -> str: ...
    def moments(self) -> str: ...
    def csv(self) -> str: ...
    def html(self, lang: str) -> str: ...
    def annotated(self, lang: str) -> Record: ...

@final
class Reviewer:
    def __new__(cls, settings: Mapping[str, object], watcher: Watcher) -> Self: ...
    def review(self, record: Record, watcher: Watcher) -> GameReport: ...
    def explain(self, record: Record, ply: int | None, watcher: Watcher) -> Report: ...
    def player(
        self, records: Sequence[Record], name: str, watcher: Watcher
    ) -> Report: ...

@final
class Predictor:
    def __new__(
        cls, settings: Mapping[str, object], informed: bool, watcher: Watcher
    ) -> Self: ...
    def predict(self, record: Record, watcher: Watcher) -> Report: ...

@final
class Formations:
    def __new__(
        cls, diagrams: Sequence[_Path], book: _Path | None, watcher: Watcher
    ) -> Self: ...
    def name(self, record: Record) -> Report: ...

@final
class Solver:
    def __new__(cls, hash: int | None) -> Self: ...
    def solve(
        self, record: Record, question: Mapping[str, object], watcher: Watcher
    ) -> Report: ...
    def hisshi(
        self, record: Record, question: Mapping[str, object], watcher: Watcher
    ) -> Report: ...

@final
class AyoGame: ...

@final
class AyoAnalyser:
    def __new__(cls, tables: _Path | None, table_seeds: int | None) -> Self: ...
    def analyse(
        self,
        game: AyoGame,
        nodes: int | None,
        depth: int | None,
        time: timedelta | None,
        watcher: Watcher,
    ) -> Report: ...
    def review(self, game: AyoGame, nodes: int | None, watcher: Watcher) -> Report: ...

def read_bytes(record: bytes, watcher: Watcher) -> list[Record | Error]: ...
def read_path(path: _Path, watcher: Watcher) -> list[Record | Error]: ...
def read_ayo(record: bytes, file: _Path | None, rules: str | None) -> list[AyoGame]: ...
def convert(
    records: Sequence[Record], to: str, ply: int | None, utf8: bool, watcher: Watcher
) -> tuple[bytes, list[str]]: ...
