"""Finds brinkmates, and has the plain checker walk every defence of each. See docs/hisshi.md."""

import argparse
import itertools
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tsume import Row, cpu_of_children, kansosen, problems

GAME_TARGET_SECONDS = 0.1
# How many in all; and the nodes for finding one, and for showing its length.
GENERATED, GENERATING_NODES = 50, (300_000, 3_000_000)


def verified(args: argparse.Namespace, rows: list[Row]) -> list[Any]:
    answers = kansosen(args, rows, "hisshi --verify --format json")
    walked = [answer.get("checked_positions") for answer in answers]
    print(f"  {sum(map(bool, walked))} of {len(rows)} walked by the checker")
    if not all(walked):
        sys.exit("a brinkmate was not found, or not walked")
    return answers


def games(args: argparse.Namespace) -> None:
    rows, before = problems(args, "hisshi-games"), cpu_of_children()
    answers = kansosen(args, rows, "hisshi --format json")
    mean = (cpu_of_children() - before) / len(rows)
    found = [it for it in answers if it["result"] == "hisshi" and len(it["moves"]) == 1]
    sure = sum(answer["shortest"] for answer in found)
    print(
        f"games: {len(found)} of {len(rows)} in one ply, {sure} shown to have no mate"
    )
    print(f"  {mean:.3f} CPU-seconds each (target: {GAME_TARGET_SECONDS})")
    verified(args, rows)


def composed(args: argparse.Namespace) -> None:
    rows = problems(args, "hisshi-composed")
    print("composed:")
    for row, answer in zip(rows, verified(args, rows), strict=True):
        published = (row["first_move"], int(row["plies"]))
        if (answer["moves"][0], len(answer["moves"])) != published:
            print(f"  {row['id']}: published {published}, found {answer['moves']}")


def without_each(pieces: str, sfen: str) -> Iterator[Row]:
    board, _, hands, _ = sfen.split()
    for piece in re.finditer(pieces, board):
        rows = f"{board[: piece.start()]}1{board[piece.end() :]}"
        rows = re.sub(r"\d\d+", lambda gaps: str(sum(map(int, gaps[0]))), rows)
        yield {"sfen": f"{rows} b {hands} 1"}


def weakened(sfen: str) -> Iterator[Row]:
    """The problem with each of Black's pieces in turn taken away."""
    yield from without_each(r"\+?[A-JL-Z]", sfen)
    board, _, hands, _ = sfen.split()
    for held in re.finditer(r"(\d*)([A-Z])", hands):
        fewer = f"{int(held[1]) - 1}{held[2]}" if held[1] else ""
        yield {
            "sfen": f"{board} b {hands[: held.start()]}{fewer}{hands[held.end() :]} 1"
        }


def with_an_open_square(sfen: str) -> Iterator[Row]:
    """The problem with each of White's pieces but the king in turn taken away, which may let it run."""
    return without_each(r"\+?[a-jl-z]", sfen)


def legal_answers(args: argparse.Namespace, rows: list[Row], nodes: int) -> list[Any]:
    """Taking a piece away may leave the king in check, and such a position is refused."""
    command = [args.kansosen, "hisshi", "-", "--format", "json", "--nodes", str(nodes)]
    sfens = "".join(row["sfen"] + "\n" for row in rows).encode()
    ran = subprocess.run(command, input=sfens, capture_output=True, check=False)
    return [json.loads(line) for line in ran.stdout.splitlines()]


def generated(args: argparse.Namespace) -> None:
    """Takes a piece from mating problems, and keeps those that are then shown to be brinkmates of
    exactly three or five plies. One problem may give several, each without another piece."""
    kept: dict[int, list[Row]] = {3: [], 5: []}
    sources = problems(args, "composed-mate7") + problems(args, "composed-mate5")
    for source, spoil in itertools.product(sources, [weakened, with_an_open_square]):
        rows = list(spoil(source["sfen"]))
        for nodes in GENERATING_NODES:
            wins = [
                it
                for it in legal_answers(args, rows, nodes)
                if it["result"] == "hisshi"
            ]
            for win in wins:
                if win["shortest"] and len(win["moves"]) in kept:
                    kept[len(win["moves"])].append(win)
            rows = [it for it in wins if not it["shortest"]]
        print(source["id"], [len(rows) for rows in kept.values()], file=sys.stderr)
        if sum(map(len, kept.values())) >= GENERATED:
            break
    for plies, found in kept.items():
        print(f"generated, {plies} plies:")
        verified(args, found)
    if sum(map(len, kept.values())) < GENERATED:
        sys.exit(f"fewer than {GENERATED} were found")


def main() -> None:
    tasks = {task.__name__: task for task in (games, composed, generated)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kansosen", type=Path)
    parser.add_argument("problems", type=Path, help="the folder of the problem sets")
    parser.add_argument("tasks", nargs="+", choices=tasks)
    parser.set_defaults(first=None)
    args = parser.parse_args()
    for name in args.tasks:
        tasks[name](args)


if __name__ == "__main__":
    main()
