"""Passing a job's progress and notes on to its caller."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ._errors import Note

Game = TypeVar("Game")


class Progress(NamedTuple):
    """How far a job has come."""

    game: int
    """The game in hand, from 1."""
    games: int
    done: int
    """The steps done in this game."""
    total: int
    """The steps known so far. A review adds more when it finds moves to look at again."""


Listener = Callable[[Progress], object]


class Watcher:
    """What the compiled jobs call, always on the thread that started them."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._place = (1, 1)

    def each(self, games: Sequence[Game]) -> Iterator[Game]:
        for number, game in enumerate(games, 1):
            self._place = (number, len(games))
            yield game

    def progress(self, done: int, total: int) -> None:
        if self._listener:
            self._listener(Progress(*self._place, done, total))

    def note(self, text: str) -> None:
        warnings.warn(text, Note, stacklevel=2)
