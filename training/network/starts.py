"""The positions that self-play starts from: those of people's games, some with a handicap."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

LETTERS = ".PLNSBRGK"
PROMOTED, WHITE, SQUARES, SLOTS = 8, 16, 81, 96
KING = LETTERS.index("K")
START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"
# The pieces that White gives, and the moves within which a game's positions can do without them.
HANDICAPS = ["L", "B", "R", "RL", "RB", "RBLL", "RBLLNN"]
HANDICAP_PLIES, HANDICAP_ODDS = 36, 10


def square(name: str) -> int:
    return (int(name[0]) - 1) * 9 + ord(name[1]) - ord("a")


def even_start() -> bytearray:
    slots = bytearray(SLOTS)
    for rank, row in enumerate(START.split("/")):
        letters = "".join("." * int(x) if x.isdigit() else x for x in row)
        for column, letter in enumerate(letters):
            piece = LETTERS.index(letter.upper()) + WHITE * letter.islower()
            slots[(8 - column) * 9 + rank] = piece
    return slots


def replay(moves: list[str]) -> Iterator[bytes]:
    """The position before each move of an even game, as `board.cuh` lays it out."""
    slots = even_start()
    for move in moves:
        yield bytes(slots)
        side, to = slots[-1], square(move[2:4])
        hand = SQUARES + 7 * side - 1
        if slots[to]:
            slots[hand + slots[to] % PROMOTED] += 1
        if move[1] == "*":
            slots[hand + LETTERS.index(move[0])] -= 1
            slots[to] = LETTERS.index(move[0]) + WHITE * side
        else:
            slots[to] = slots[square(move)] + PROMOTED * move.endswith("+")
            slots[square(move)] = 0
        slots[-1] = 1 - side


def handicapped(position: bytes, given: str) -> bytes:
    slots = bytearray(position)
    for letter in given:
        if (place := slots.find(LETTERS.index(letter) + WHITE, 0, SQUARES)) >= 0:
            slots[place] = 0
    return bytes(slots)


def from_games(paths: list[Path], skip: int) -> np.ndarray:
    """Early positions count twice, since self-play reaches late ones by itself."""
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    positions: list[bytes] = []
    for number, game in enumerate(map(json.loads, lines[skip:])):
        if game["start"] != "startpos":
            continue
        reached = list(replay(game["moves"].split()))
        positions += reached[: len(reached) * 9 // 10] + reached[: len(reached) // 2]
        if number % HANDICAP_ODDS < 2:
            given = HANDICAPS[number % len(HANDICAPS)]
            positions += [handicapped(x, given) for x in reached[:HANDICAP_PLIES]]
    if not positions:
        raise SystemExit("There are no even games to start from")
    return np.frombuffer(b"".join(positions), np.uint8).reshape(-1, SLOTS).copy()
