"""Boards and charts as SVG, which a notebook shows with no other package."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._input import read

_BLUE, _BROWN, _RED, _INK, _WOOD = "#1d5fbf", "#a85a14", "#c0281c", "#222", "#f3dca4"
_KANJI = dict(zip("PLNSGBRK", "歩香桂銀金角飛玉", strict=True))
_PROMOTED = dict(zip("PLNSBR", "と杏圭全馬龍", strict=True))
_SQUARE = 32
_LEFT, _TOP = 8, 48


@dataclass(frozen=True, repr=False)
class Drawing:
    """A picture. A notebook shows it; elsewhere, write `svg` to a file."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<Drawing>"


def _drawing(width: int, height: int, label: str, parts: Sequence[str]) -> Drawing:
    return Drawing(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{label}" font-family="sans-serif">'
        f'<rect width="{width}" height="{height}" fill="white"/>{"".join(parts)}</svg>'
    )


def _text(
    x: float,
    y: float,
    text: object,
    size: int = 11,
    anchor: str = "middle",
    colour: str = _INK,
    turn: int = 0,
) -> str:
    return (
        f'<text transform="translate({x:.1f} {y:.1f}) rotate({turn})" font-size="{size}" '
        f'fill="{colour}" text-anchor="{anchor}" dominant-baseline="central">{text}</text>'
    )


def _centre(file: int, rank: int) -> tuple[float, float]:
    return _LEFT + (9.5 - file) * _SQUARE, _TOP + (rank - 0.5) * _SQUARE


def _arrow(move: str | None, colour: str) -> str:
    """An arrow for a move, or a ring with the piece for a drop."""
    if not (
        found := re.fullmatch(
            r"(?:([1-9])([a-i])|([PLNSGBR])\*)([1-9])([a-i])\+?", move or ""
        )
    ):
        return ""
    x, y = _centre(int(found[4]), ord(found[5]) - 96)
    style = f'fill="none" stroke="{colour}" stroke-width="3" stroke-opacity=".75"'
    if found[3]:
        return f'<circle cx="{x}" cy="{y}" r="14" {style}/>' + _text(
            x, y, _KANJI[found[3]], 16, colour=colour
        )
    x0, y0 = _centre(int(found[1]), ord(found[2]) - 96)
    angle = math.atan2(y - y0, x - x0)
    left, right = (
        f"{x - 11 * math.cos(angle + side):.1f} {y - 11 * math.sin(angle + side):.1f}"
        for side in (-0.5, 0.5)
    )
    return f'<path d="M{x0} {y0}L{x} {y}M{left}L{x} {y}L{right}" {style}/>'


def board(sfen: str, *, best: str | None = None, played: str | None = None) -> Drawing:
    """A position, with up to two USI moves drawn on it: `best` in blue, and `played` in brown."""
    ranks, turn, hands, _ = read(sfen.encode())[0].sfen(0).split()
    size = 9 * _SQUARE
    grid = "".join(
        f"M{_LEFT + n * _SQUARE} {_TOP}v{size}M{_LEFT} {_TOP + n * _SQUARE}h{size}"
        for n in range(10)
    )
    parts = [
        f'<rect x="{_LEFT}" y="{_TOP}" width="{size}" height="{size}" fill="{_WOOD}"/>',
        f'<path d="{grid}" stroke="{_INK}" stroke-width=".6"/>',
    ]
    for number, row in enumerate(ranks.split("/"), 1):
        parts.append(_text(_centre(number, 1)[0], _TOP - 8, number))
        parts.append(
            _text(
                _LEFT + size + 10,
                _centre(1, number)[1],
                "一二三四五六七八九"[number - 1],
            )
        )
        file = 9
        for promoted, piece in re.findall(r"(\+?)(.)", row):
            if piece.isalpha():
                name, colour = (_PROMOTED, _RED) if promoted else (_KANJI, _INK)
                parts.append(
                    _text(
                        *_centre(file, number),
                        name[piece.upper()],
                        22,
                        colour=colour,
                        turn=180 * piece.islower(),
                    )
                )
            file -= int(piece) if piece.isdigit() else 1
    held = re.findall(r"(\d*)([A-Za-z])", hands)
    for side, mark, y in ("w", "△", 16), ("b", "▲", _TOP + size + 18):
        pieces = [
            _KANJI[piece.upper()] + count
            for count, piece in held
            if piece.isupper() == (side == "b")
        ]
        parts.append(_text(_LEFT, y, f"{mark} {' '.join(pieces)}", 14, "start"))
        if side == turn:
            parts.append(_text(_LEFT + size + 18, y, "to move", anchor="end"))
    parts += [_arrow(played if played != best else None, _BROWN), _arrow(best, _BLUE)]
    return _drawing(_LEFT + size + 22, _TOP + size + 34, "Shogi board", parts)


def chart(rows: Sequence[Mapping[str, Any]]) -> Drawing:
    """Black's win rate by the engine and in practice, the risks, and the turning points."""
    left, top, width, height = 44, 28, 580, 180

    def x(ply: int) -> float:
        return left + width * (ply - 1) / max(len(rows) - 1, 1)

    def y(rate: float) -> float:
        return top + height * (1 - rate)

    def line(rates: Sequence[float], style: str) -> str:
        points = " ".join(
            f"{x(ply):.1f},{y(rate):.1f}" for ply, rate in enumerate(rates, 1)
        )
        return f'<polyline points="{points}" fill="none" {style}/>'

    parts = []
    for rate in 0, 0.5, 1:
        parts.append(f'<path d="M{left} {y(rate)}h{width}" stroke="#ccc"/>')
        parts.append(_text(left - 6, y(rate), f"{rate:.0%}", anchor="end"))
    step = 10 * math.ceil(len(rows) / 150)
    parts += [
        _text(x(ply), y(0) + 12, ply) for ply in [1, *range(step, len(rows) + 1, step)]
    ]
    risks = "".join(f"M{x(row['ply']):.1f} {y(0)}V{y(row['risk']):.1f}" for row in rows)
    practical = [
        row["practical_win_rate"]
        if row["side"] == "black"
        else 1 - row["practical_win_rate"]
        for row in rows
    ]
    parts += [
        f'<path d="{risks}" stroke="#999" stroke-width="3"/>',
        line(practical, f'stroke="{_BROWN}" stroke-dasharray="4 3"'),
        line(
            [row["black_win_rate"] for row in rows],
            f'stroke="{_BLUE}" stroke-width="2"',
        ),
    ]
    for row in rows:
        if row["severity"] in ("mistake", "blunder"):
            parts.append(
                f'<circle cx="{x(row["ply"]):.1f}" cy="{y(row["black_win_rate"]):.1f}" r="4" fill="{_RED}">'
                f"<title>Move {row['ply']}: {row['severity']}</title></circle>"
            )
    legend = [
        (0, "Black's win rate, by engine", _BLUE),
        (170, "In practice (dashed)", _BROWN),
        (305, "Risk of a blunder (bars)", "#666"),
        (460, "● Turning point", _RED),
    ]
    parts += [
        _text(left + offset, 12, label, anchor="start", colour=colour)
        for offset, label, colour in legend
    ]
    return _drawing(
        left + width + 16, top + height + 24, "Chart of the game, by move", parts
    )


def ayo_board(position: str) -> Drawing:
    """An Ayo position, with South's row at the bottom."""
    *counts, turn = position.split("-")
    parts = [f'<rect x="4" y="22" width="312" height="108" rx="24" fill="{_WOOD}"/>']
    for index, letter in enumerate("ABCDEFabcdef"):
        x, y, label = (
            (35 + 50 * index, 102, 140) if index < 6 else (585 - 50 * index, 50, 12)
        )
        parts.append(
            f'<circle cx="{x}" cy="{y}" r="22" fill="white" stroke="{_BROWN}"/>'
        )
        parts += [_text(x, y, counts[index], 16), _text(x, label, letter)]
    for side, store, y in ("South", counts[12], 102), ("North", counts[13], 50):
        parts.append(
            _text(
                326,
                y,
                f"{side} has {store}{', to move' * (side[0] == turn)}",
                12,
                "start",
            )
        )
    return _drawing(470, 152, "Ayo board", parts)
