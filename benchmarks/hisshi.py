"""Finds brinkmates, and has the plain checker walk every defence of each. See docs/hisshi.md."""

import argparse
import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from tsume import Row, cpu_of_children, kansosen, problems

GAME_TARGET_SECONDS = 0.1
GENERATED_OF_EACH, MOST_ALIKE = 25, 3
GENERATING_NODES = {3: 150_000, 5: 600_000}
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


class Problem(NamedTuple):
    """Pieces by file and rank, from 1 and from 0; and the attacker's hand."""

    board: dict[tuple[int, int], str]
    held: str

    def sfen(self) -> str:
        """The defender holds all the other pieces."""
        used = Counter(
            piece[-1].lower() for piece in [*self.board.values(), *self.held]
        )
        rest = [
            f"{count - used[kind]}{kind}"
            for kind, count in FULL_SET.items()
            if count > used[kind]
        ]
        ranks = "/".join(
            "".join(self.board.get((file, rank), "1") for file in range(9, 0, -1))
            for rank in range(9)
        )
        rows = re.sub("1+", lambda gap: str(len(gap[0])), ranks)
        return f"{rows} b {''.join([*sorted(self.held), *rest])} 1"

    def changed(self, rng: random.Random) -> "Problem":
        board, held = dict(self.board), self.held
        [king] = [place for place, piece in board.items() if piece == "k"]
        near = (rng.randint(1, 5), rng.randint(0, 4))
        step = (
            max(1, king[0] + rng.randint(-1, 1)),
            max(0, king[1] + rng.randint(-1, 1)),
        )
        other = rng.choice(list(board))
        match rng.randrange(6):
            case 0 | 1 if step not in board and len(held) < 3:
                # A piece given up on the king's old square would bring it back there.
                board[step], held = board.pop(king), held + rng.choice("GSSNB")
            case 2:
                board.setdefault(near, rng.choice(["p", "p", "s", "g", "n", "l"]))
            case 3:
                board.setdefault(near, rng.choice(["P", "+P", "S", "N", "+B"]))
            case 4 if near not in board:
                board[near] = board.pop(other)
            case _ if other != king:
                del board[other]
        return Problem(board, held)


def solved(args: argparse.Namespace, problem: Problem, plies: int) -> Any:
    """An illegal position is refused, and has no result."""
    limits = ["--plies", str(plies), "--nodes", str(GENERATING_NODES[plies])]
    command = [args.kansosen, "hisshi", "--format", "json", *limits, problem.sfen()]
    return json.loads(
        subprocess.run(command, capture_output=True, check=False).stdout
        or '{"result": null}'
    )


def generated(args: argparse.Namespace) -> None:
    """Changes brinkmates at random, and keeps those whose length is shown to be the shortest, until
    there are enough of three plies and of five. Only a few may share a solution."""
    corner = {(1, 0): "l", (2, 0): "n", (2, 1): "k", (3, 2): "p", (1, 3): "p"}
    kept: dict[tuple[str, ...], list[Problem]] = {
        ("S*3b",): [Problem(corner | {(4, 0): "+B", (2, 2): "p"}, "S")],
        ("S*2c", "2b1c", "2c3d+"): [Problem(corner | {(2, 3): "P"}, "GS")],
    }
    seeds = {found[0].sfen() for found in kept.values()}
    rng, tried = random.Random(18), set(seeds)

    def rows(plies: int) -> list[Row]:
        found = (
            it.sfen()
            for line, some in kept.items()
            if len(line) == plies
            for it in some
        )
        return [{"sfen": sfen} for sfen in found if sfen not in seeds]

    while min(len(rows(3)), len(rows(5))) < GENERATED_OF_EACH:
        line = rng.choice(list(kept))
        problem = rng.choice(kept[line]).changed(rng)
        if problem.sfen() in tried:
            continue
        tried.add(problem.sfen())
        answer = solved(args, problem, 3)
        if answer["result"] == "none" and len(line) > 1:
            answer = solved(args, problem, 5)
        if answer["result"] == "hisshi" and answer["shortest"]:
            alike = kept.setdefault(tuple(answer["moves"]), [])
            alike += [problem][: MOST_ALIKE - len(alike)]
        print(len(tried), len(rows(3)), len(rows(5)), end="\r", file=sys.stderr)
    for plies in (3, 5):
        print(f"generated from {len(tried)} positions, {plies} plies:")
        verified(args, rows(plies)[:GENERATED_OF_EACH])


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
