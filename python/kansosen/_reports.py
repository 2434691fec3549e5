"""The reports: each as a dict, as text, as a table, and in a notebook."""

from __future__ import annotations

import json
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from . import _native
from ._drawing import Drawing, board, chart
from ._native import Record
from ._options import Lang

if TYPE_CHECKING:
    import pandas


class Report:
    """A job's result. `report["field"]` is a field of its JSON."""

    def __init__(self, native: _native.Report) -> None:
        self._native = native

    def to_json(self) -> str:
        """The line that the command prints with `--format json`."""
        return self._native.json

    def to_dict(self) -> dict[str, Any]:
        """That JSON, as a new dict."""
        fields: dict[str, Any] = json.loads(self._native.json)
        return fields

    def to_pandas(self) -> pandas.DataFrame:
        """The report as a table. It needs pandas."""
        try:
            import pandas
        except ImportError as error:
            raise ImportError("to_pandas() needs pandas: pip install pandas") from error
        return pandas.DataFrame(self._rows())

    def text(self, lang: Lang = "en") -> str:
        """The report that the command prints for people."""
        return self._native.text(lang)

    def __getitem__(self, field: str) -> Any:
        return self._fields[field]

    def __contains__(self, field: str) -> bool:
        return field in self._fields

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.text().splitlines()[0]}>"

    def _repr_html_(self) -> str:
        drawings = "".join(drawing.svg for drawing in self._drawings())
        return f"<div>{drawings}<pre>{escape(self.text())}</pre></div>"

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def _rows(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def _drawings(self) -> list[Drawing]:
        return []


class _OnRecord(Report):
    def __init__(self, native: _native.Report, record: Record) -> None:
        super().__init__(native)
        self.record = record
        """The game, with its players and the reader's notes."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.record.name}>"

    def _position(self, ply: int | None) -> dict[str, Any]:
        """The figures before move `ply`, or for the last position."""
        positions: list[dict[str, Any]] = [*self["moves"], self["final"]]
        if ply is not None and not 1 <= ply <= len(positions):
            raise IndexError(f"ply must be from 1 to {len(positions)}, not {ply}")
        return positions[-1 if ply is None else ply - 1]


class Review(_OnRecord):
    """A game's review. Its table has a row for each position, as `review --format csv` has."""

    _native: _native.GameReport

    def chart(self) -> Drawing:
        """Black's win rate through the game, with each move's risk and the turning points."""
        return chart(self._rows())

    def board(self, ply: int | None = None) -> Drawing:
        """The position before move `ply`, or the last: the engine's move in blue, the one played in brown."""
        position = self._position(ply)
        return board(
            position["sfen"], best=position["best"], played=position.get("played")
        )

    def to_csv(self) -> str:
        """The table as `review --format csv` writes it."""
        return self._native.csv()

    def to_html(self, lang: Lang = "en") -> str:
        """One web page that steps through the game and works offline."""
        return self._native.html(lang)

    def annotated(self, lang: Lang = "en") -> Record:
        """The game with the review as comments and branches, to give to `convert`."""
        return self._native.annotated(lang)

    def _rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = json.loads(self._native.rows())
        return rows

    def _repr_html_(self) -> str:
        black, white = self.record.players
        title = escape(f"{self.record.name}: {black or 'Black'} vs {white or 'White'}")
        moments = []
        for moment in json.loads(self._native.moments()):
            said = escape(" ".join(sentence["en"] for sentence in moment["sentences"]))
            moments.append(
                '<div style="display:flex;flex-wrap:wrap;gap:1em;margin-top:1em">'
                f"{self.board(moment['ply']).svg}"
                f'<p style="max-width:26em"><b>Move {moment["ply"]}.</b> {said}</p></div>'
            )
        return f"<div><p><b>{title}</b></p>{self.chart().svg}{''.join(moments) or self.board().svg}</div>"


class Explanation(_OnRecord):
    """One position, explained. Its table has a row for each move that was searched."""

    def board(self) -> Drawing:
        """The position: the engine's move in blue, and the one played in brown."""
        return board(self["sfen"], best=self["best"], played=self._fields.get("played"))

    def _rows(self) -> list[dict[str, Any]]:
        return [{**move, "line": " ".join(move["line"])} for move in self["human"]]

    def _drawings(self) -> list[Drawing]:
        return [self.board()]


class Prediction(_OnRecord):
    """A game's predictions. Its table has a row for each likely move of each position."""

    def board(self, ply: int | None = None) -> Drawing:
        """The position before move `ply`, or the last: the likeliest move in blue, the one played in brown."""
        position = self._position(ply)
        likeliest = position["human"][0]["move"] if position["human"] else None
        return board(
            self.record.sfen(position["ply"] - 1),
            best=likeliest,
            played=position.get("played"),
        )

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "game": self.record.name,
                "ply": position["ply"],
                "place": place,
                **move,
                "is_played": move["move"] == position.get("played"),
            }
            for position in [*self["moves"], self["final"]]
            for place, move in enumerate(position["human"], 1)
        ]


class Formations(_OnRecord):
    """A game's openings and castles. Its table has a row for each."""

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "game": self.record.name,
                "side": side,
                "kind": kind,
                "id": found["id"],
                **found["name"],
                "ply": found["ply"],
                "move": found["move"],
            }
            for side in ("black", "white")
            for kind in ("opening", "castle")
            for found in self[side][f"{kind}s"]
        ]


class Solution(_OnRecord):
    """A problem's answer. Its table has a row for each move of the mate."""

    def board(self) -> Drawing:
        """The problem, with the first move of its answer."""
        return board(self["sfen"], best=next(iter(self["moves"]), None))

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"game": self.record.name, "ply": ply, "move": move}
            for ply, move in enumerate(self["moves"], 1)
        ]

    def _drawings(self) -> list[Drawing]:
        return [self.board()]


class PlayerReport(Report):
    """One player's errors. Its table has a row for each phase of each opening."""

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "opening": opening["id"],
                "games": opening["games"],
                "phase": phase,
                **opening[phase],
            }
            for opening in self["openings"]
            for phase in ("opening", "middle", "endgame")
        ]
