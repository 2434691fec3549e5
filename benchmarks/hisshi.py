"""Finds brinkmates, and has the plain checker walk every defence of each. See docs/hisshi.md."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tsume import Row, cpu_of_children, kansosen, problems

GAME_TARGET_SECONDS = 0.1
GENERATED_OF_EACH, GENERATING_NODES, BATCH = 25, 400_000, 20
FULL_SET = {"r": 2, "b": 2, "g": 4, "s": 4, "n": 4, "l": 4, "p": 18}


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


def positions(seed: int) -> Iterator[Row]:
    """A king near its corner with a few guards, and an attacker with a piece or two near and in hand."""
    rng = random.Random(seed)
    while True:
        board = {(1, 0): "l", (2, 0): "n"} if rng.random() < 0.7 else {}
        board[rng.choice([(1, 1), (2, 1), (3, 0), (3, 1)])] = "k"
        near = [(file, rank) for file in range(1, 6) for rank in range(1, 5)]
        pieces = rng.choices("ppppgs", k=rng.randint(2, 4))
        pieces += rng.choices(
            ["P", "+P", "S", "G", "N", "+B", "+R"], k=rng.randint(1, 2)
        )
        for piece in pieces:
            board.setdefault(rng.choice(near), piece)
        held = rng.choices("GGSSNB", k=rng.randint(1, 2))
        used = Counter(piece[-1].lower() for piece in [*board.values(), *held])
        rest = [
            f"{count - used[kind]}{kind}"
            for kind, count in FULL_SET.items()
            if count > used[kind]
        ]
        ranks = [
            "".join(board.get((file, rank), "1") for file in range(9, 0, -1))
            for rank in range(9)
        ]
        for gap in range(9, 1, -1):
            ranks = [rank.replace("1" * gap, str(gap)) for rank in ranks]
        if is_legal(board) and all(
            used[kind] <= count for kind, count in FULL_SET.items()
        ):
            yield {"sfen": f"{'/'.join(ranks)} b {''.join(sorted(held) + rest)} 1"}


def is_legal(board: dict[tuple[int, int], str]) -> bool:
    """No two pawns on a file, no knight that cannot move, and no attacker that could be checking."""
    [(king_file, king_rank)] = [place for place, piece in board.items() if piece == "k"]
    pawns = [(file, piece) for (file, _), piece in board.items() if piece in "pP"]
    for (file, rank), piece in board.items():
        across, down = abs(file - king_file), abs(rank - king_rank)
        in_line = {
            "+R": 0 in (across, down),
            "+B": across == down,
            "N": rank < 2 or (across, down) == (1, 2),
        }
        if piece[-1].isupper() and (max(across, down) == 1 or in_line.get(piece)):
            return False
    return len(pawns) == len(set(pawns))


def generated(args: argparse.Namespace) -> None:
    """Of seeded positions, the first whose shortest brinkmate is shown to have three plies, or five."""
    kept: dict[int, list[Row]] = {3: [], 5: []}
    source, tried = positions(18), 0
    while any(len(rows) < GENERATED_OF_EACH for rows in kept.values()):
        batch = [next(source) for _ in range(BATCH)]
        answers = kansosen(
            args, batch, f"hisshi --format json --nodes {GENERATING_NODES}"
        )
        for row, answer in zip(batch, answers, strict=True):
            if answer["result"] == "hisshi" and answer["shortest"]:
                kept.get(len(answer["moves"]), []).append(row)
        tried += BATCH
        print(
            tried,
            {plies: len(rows) for plies, rows in kept.items()},
            end="\r",
            file=sys.stderr,
        )
    for plies, rows in kept.items():
        print(f"generated from {tried} positions, {plies} plies:")
        verified(args, rows[:GENERATED_OF_EACH])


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
