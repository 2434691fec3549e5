"""Turning whatever a caller has into games."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import IO, Literal, TypeAlias

from . import _native
from ._errors import Error
from ._native import Record
from ._watcher import Watcher

Single: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Record
Source: TypeAlias = Single | Iterable[Single]
"""A record's text or bytes, an SFEN, a path to a file or a folder, an open file, or several."""


def is_path(text: str) -> bool:
    """A string is a path if there is such a file, or if it ends in an extension on its only line."""
    return (
        os.path.exists(text)
        or re.fullmatch(r".*\.[A-Za-z][A-Za-z0-9]{1,4}", text) is not None
    )


def read(record: Source, *, errors: Literal["raise", "skip"] = "raise") -> list[Record]:
    """Reads the games of a record in any format and encoding.

    A game that cannot be read raises `Error`, or with `errors="skip"` is left out with a warning.
    """
    if errors not in ("raise", "skip"):
        raise ValueError(f'errors takes "raise" or "skip", not {errors!r}')
    watcher, games = Watcher(), []
    for game in _games(record, watcher):
        if isinstance(game, Record):
            games.append(game)
        elif errors == "skip":
            watcher.note(str(game))
        else:
            raise game
    return games


def _games(source: Source, watcher: Watcher) -> Iterator[Record | Error]:
    if isinstance(source, Record):
        yield source
    elif isinstance(source, os.PathLike) or (
        isinstance(source, str) and is_path(source)
    ):
        yield from _with_notes(_native.read_path(source, watcher), watcher)
    elif isinstance(source, str | bytes | bytearray) or hasattr(source, "read"):
        content = source.read() if hasattr(source, "read") else source
        data = content.encode() if isinstance(content, str) else bytes(content)
        yield from _with_notes(_native.read_bytes(data, watcher), watcher)
    elif isinstance(source, Iterable) and not isinstance(source, dict):
        for item in source:
            yield from _games(item, watcher)
    else:
        raise TypeError(
            f"a record is text, bytes, a path or an open file, not {type(source).__name__}"
        )


def _with_notes(
    games: list[Record | Error], watcher: Watcher
) -> Iterator[Record | Error]:
    for game in games:
        for note in game.notes if isinstance(game, Record) else ():
            watcher.note(note)
        yield game
