"""The keyword arguments that several jobs share. Each is the command's option of the same name."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]
Lang: TypeAlias = Literal["en", "ja"]


class _SearchOptions(TypedDict, total=False):
    level: str
    """Whose moves and mistakes to forecast: "auto", "pro", "amateur", "3k", or two as in "3k,2d"."""
    nodes: int
    """The nodes for each position. By default, each gets as many as its verdict needs."""
    jobs: int
    """How many searches to run at once. It changes only the time."""
    top: int
    """How many of the likeliest human moves to list."""
    engine: Path
    """A USI engine to use instead of the built-in one."""
    engine_options: Mapping[str, str | int | bool]
    """USI options to set in that engine."""
    network: Path
    """A network for the built-in engine, as `--eval` takes."""
    fv_scale: int
    policy: Path
    blend: float


class ReviewOptions(_SearchOptions, total=False):
    """The options of `review`, `explain` and `player_report`."""

    risk: Path
    diagrams: Path | Sequence[Path]
    book: Path
    cache: Path
    """A folder that keeps each game's searches, so that an interrupted review carries on."""


class PredictOptions(_SearchOptions, total=False):
    """The options of `predict`. Those of the search apply with `informed=True`."""

    weights: Path


def paths(given: Path | Sequence[Path]) -> list[Path]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def settings(options: Mapping[str, Any], kind: type) -> dict[str, object]:
    """Checks `options` against the TypedDict `kind`, and completes them for the compiled module."""
    if unknown := options.keys() - kind.__annotations__.keys():
        raise TypeError(
            f"there is no option {min(unknown)!r}; the options are {', '.join(kind.__annotations__)}"
        )
    given = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() & {"nodes", "jobs", "top", "fv_scale"}:
        if not isinstance(given[name], int) or given[name] < 1:
            raise ValueError(f"{name} takes a whole number from 1, not {given[name]!r}")
    if "engine" in given and "network" in given:
        raise ValueError(
            "network is for the built-in engine, so it cannot go with engine"
        )
    for name, needed in ("engine_options", "engine"), ("fv_scale", "network"):
        if name in given and needed not in given:
            raise ValueError(f"{name} needs {needed}")
    usi = given.get("engine_options", {}).items()
    return {
        **dict.fromkeys(
            [*ReviewOptions.__annotations__, *PredictOptions.__annotations__]
        ),
        **given,
        "diagrams": paths(given.get("diagrams", ())),
        "engine_options": [
            (name, str(value).lower() if isinstance(value, bool) else str(value))
            for name, value in usi
        ],
    }
