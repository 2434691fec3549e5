"""Ayo, Oware and Awari. Values are the mover's net seeds from those on the board."""

import os
from datetime import timedelta
from pathlib import Path as _Path
from typing import Any, Literal, TypeAlias

from . import _native
from ._drawing import Drawing, ayo_board
from ._errors import Error
from ._input import is_path
from ._options import Path
from ._reports import Report
from ._watcher import Listener, Watcher

__all__ = ["Analysis", "Review", "Rules", "analyse", "review"]

Rules: TypeAlias = Literal["ayo", "abapa", "awari"]


class Analysis(Report):
    """A position's value. Its table has a row for each move."""

    def board(self) -> Drawing:
        """The position."""
        return ayo_board(self["position"])

    def _rows(self) -> list[dict[str, Any]]:
        return list(self["moves"])

    def _drawings(self) -> list[Drawing]:
        return [self.board()]


class Review(Report):
    """A game's review. Its table has a row for each move."""

    def board(self, ply: int | None = None) -> Drawing:
        """The position before move `ply`, or the last."""
        positions = [*(move["position"] for move in self["moves"]), self["final"]]
        if ply is not None and not 1 <= ply <= len(positions):
            raise IndexError(f"ply must be from 1 to {len(positions)}, not {ply}")
        return ayo_board(positions[-1 if ply is None else ply - 1])

    def _rows(self) -> list[dict[str, Any]]:
        return [{"game": self["id"], **move} for move in self["moves"]]

    def _drawings(self) -> list[Drawing]:
        return [self.board()]


def analyse(
    game: Path | bytes,
    *,
    rules: Rules | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    seconds: float | None = None,
    tables: Path | None = None,
    table_seeds: int | None = None,
) -> list[Analysis]:
    """Values the last position of each game, and each move from it.

    `game` is a position, "startpos", moves such as "FfEa", an OGN record, or the path of one. The
    endgame tables are built on first use, in a few seconds, and kept in the folder `tables` or in
    the user's cache folder.
    """
    time = None if seconds is None else timedelta(seconds=seconds)
    games, analyser = _read(game, rules), _native.AyoAnalyser(tables, table_seeds)
    return [
        Analysis(analyser.analyse(one, nodes, depth, time, Watcher())) for one in games
    ]


def review(
    game: Path | bytes,
    *,
    rules: Rules | None = None,
    nodes: int | None = None,
    tables: Path | None = None,
    table_seeds: int | None = None,
    progress: Listener | None = None,
) -> list[Review]:
    """Judges each move of each game, with reasons. The arguments are those of `analyse`."""
    games, watcher = _read(game, rules), Watcher(progress)
    analyser = _native.AyoAnalyser(tables, table_seeds)
    return [Review(analyser.review(one, nodes, watcher)) for one in watcher.each(games)]


def _read(game: Path | bytes, rules: Rules | None) -> list[_native.AyoGame]:
    if isinstance(game, bytes):
        return _native.read_ayo(game, None, rules)
    if isinstance(game, str) and not is_path(game):
        return _native.read_ayo(game.encode(), None, rules)
    path = _Path(game)
    try:
        content = path.read_bytes()
    except OSError as error:
        kind = "not_found" if isinstance(error, FileNotFoundError) else "io"
        raise Error(f"{os.fspath(game)}: {error.strerror}", kind, path) from error
    return _native.read_ayo(content, game, rules)
