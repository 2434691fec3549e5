"""Checks the mate solvers' answers, and times them beside their peers. See docs/tsume.md.

The program replays every line with its plain checker, and fails if one is false.
"""

import argparse
import csv
import json
import resource
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from usi_process import Options, running

Row = dict[str, str]

LENGTH_SETS = [f"game-mate{plies}" for plies in (3, 5, 7, 9, 11)] + [
    "composed-mate5",
    "composed-mate7",
    "edge-cases",
]
# These are two plies shorter than listed. KomoringHeights agrees.
SHORTER_THAN_LISTED = {
    "yane5-0287": "3",
    "yane5-0802": "3",
    "yane7-0119": "5",
    "yane7-0164": "5",
    "yane9-0104": "7",
    "yane9-0424": "7",
}
# Where the rule in docs/tsume.md gives another length than the source does.
OUR_COMPOSER_LENGTHS = {"attacker-in-check-1": "3", "interpose-1": "3"}
# Ten of the composed problems have two pawns on a file.
AS_THEY_STAND = "--allow-impossible"
PAPER_TARGETS = {"composed-mate5": 0.99, "composed-mate7": 0.95}
ZUKOU_SECONDS, ZUKOU_MEGABYTES, ZUKOU_TARGET = 5, 256, 0.97
GAME_SECONDS, GAME_MEGABYTES = 60, 64
LINE_SECONDS, CHECK_SECONDS, CHECK_TARGET = 60, 5, 0.95
KOMORING: dict[str, object] = {"Threads": 1, "PvInterval": 0}

# Prints how many it proved, then its CPU seconds without Python's start-up.
CSHOGI = """
import sys, time, cshogi
boards = [cshogi.Board(line.strip()) for line in sys.stdin]
started, solver = time.process_time(), cshogi.DfPn()
print(sum(solver.search(board) for board in boards), time.process_time() - started)
"""


class Result(NamedTuple):
    solved: int
    # With the length that the set lists.
    listed: int
    seconds: float


def problems(args: argparse.Namespace, name: str) -> list[Row]:
    with (args.problems / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))[: args.first]


def run(command: Sequence[object], rows: list[Row]) -> str:
    sfens = "".join(row["sfen"] + "\n" for row in rows)
    words = [str(word) for word in command]
    return subprocess.check_output(words, input=sfens, encoding="utf-8")


def kansosen(args: argparse.Namespace, rows: list[Row], words: str) -> list[Any]:
    lines = run([args.kansosen, *words.split(), "-"], rows).splitlines()
    return [json.loads(line) for line in lines]


def length_of(answer: Any) -> str:
    return str(len(answer["moves"]) if answer["result"] == "mate" else answer["result"])


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(name: str, rows: list[Row], lengths: list[str], seconds: float) -> Result:
    pairs = list(zip(rows, lengths, strict=True))
    missed = [row["id"] for row, length in pairs if not length.isdigit()]
    other = [
        row["id"]
        for row, length in pairs
        if row.get("shortest", row.get("listed")) != length
    ]
    print(f"{name}: {len(rows) - len(missed)} of {len(rows)} in {seconds:.2f} s")
    print(f"  unsolved: {missed}; with the listed length: {len(rows) - len(other)}")
    print(f"  with another: {other}", flush=True)
    return Result(len(rows) - len(missed), len(rows) - len(other), seconds)


def time_ours(args: argparse.Namespace, rows: list[Row], options: str) -> Result:
    """The seconds are the CPU time of the whole process."""
    before = cpu_of_children()
    answers = kansosen(args, rows, f"tsume --format json {options}")
    seconds = cpu_of_children() - before
    return report("kansosen", rows, [length_of(answer) for answer in answers], seconds)


def time_peer(program: Path, options: Options, rows: list[Row], limit: int) -> Result:
    """A USI solver's CPU seconds, or its time from `go` to answer if that is less."""
    lengths, searching, before = [], 0.0, cpu_of_children()
    with running(program.resolve(), options) as engine:
        for row in rows:
            if (
                "Threads" in options
            ):  # KomoringHeights keeps its table until asked this.
                engine.ask("isready", "readyok")
            stop = threading.Timer(
                limit, lambda: print("stop", file=engine.input, flush=True)
            )
            stop.start()
            ask = f"usinewgame\nposition sfen {row['sfen']}\ngo mate {limit * 1000}"
            started = time.perf_counter()
            moves = engine.ask(ask, "checkmate")[-1].split()[1:]
            searching += time.perf_counter() - started
            stop.cancel()
            failed = moves[:1] in (["nomate"], ["timeout"], [])
            lengths.append("unknown" if failed else str(len(moves)))
    seconds = min(searching, cpu_of_children() - before)
    return report(program.name, rows, lengths, seconds)


def lengths(args: argparse.Namespace) -> bool:
    """Every listed length, with each whole proof walked by the checker."""
    right = True
    tasks = [(name, "shortest") for name in LENGTH_SETS] + [("edge-cases", "composer")]
    for name, column in tasks:
        rows = problems(args, name)
        options = f"tsume --format json --length {column} --verify {AS_THEY_STAND}"
        answers = kansosen(args, rows, options)
        ours_instead = (
            OUR_COMPOSER_LENGTHS if column == "composer" else SHORTER_THAN_LISTED
        )
        wrong = [
            f"{row['id']}: {length_of(answer)}"
            for row, answer in zip(rows, answers, strict=True)
            if ours_instead.get(row["id"], row[column]) not in ("?", length_of(answer))
        ]
        walked = sum(bool(answer.get("checked_positions")) for answer in answers)
        print(f"{name}, {column}: {len(rows)} problems, {walked} trees, wrong: {wrong}")
        right &= not wrong
    return right


def paper(args: argparse.Namespace) -> bool:
    met = True
    for name, target in PAPER_TARGETS.items():
        command = f"study patterns paper {AS_THEY_STAND}"
        for tally in kansosen(args, problems(args, name), command):
            print(name, tally)
            solved = tally["solved"] / tally["problems"]
            met &= solved >= target or tally["solver"] == "neither"
    return met


def shortest(args: argparse.Namespace) -> bool:
    rows = problems(args, "game-mate11")
    solved, _, own = time_ours(args, rows, f"--length shortest --hash {GAME_MEGABYTES}")
    settings = KOMORING | {"USI_Hash": GAME_MEGABYTES, "PostSearchLevel": "MinLength"}
    other = time_peer(args.komoring, settings, rows, GAME_SECONDS).seconds
    print(f"ratio: {own / other:.3f}")
    return solved == len(rows) and own <= other / 2


def first(args: argparse.Namespace) -> bool:
    rows = problems(args, "game-mate11")
    solved, _, own = time_ours(args, rows, "--length first")
    proved, other = map(float, run([args.cshogi, "-c", CSHOGI], rows).split())
    print(f"cshogi: {proved:.0f} of {len(rows)} in {other:.2f} s")
    print(f"ratio: {own / other:.3f}")
    return solved == len(rows) and own <= other


def zukou(args: argparse.Namespace) -> bool:
    rows, table = problems(args, "zukou"), {"USI_Hash": ZUKOU_MEGABYTES}
    options = f"--length first --seconds {ZUKOU_SECONDS} --hash {ZUKOU_MEGABYTES}"
    solved, _, own = time_ours(args, rows, options)
    other = time_peer(args.shtsume, table, rows, ZUKOU_SECONDS).seconds
    print(f"ratio: {own / other:.3f}")
    if args.komoring:
        settings = KOMORING | table | {"PostSearchLevel": "None"}
        time_peer(args.komoring, settings, rows, ZUKOU_SECONDS)
    return solved >= ZUKOU_TARGET * len(rows) and own <= other


def composer(args: argparse.Namespace) -> bool:
    """No composer's answer is longer than the shortest mate."""
    longer = []
    for name in LENGTH_SETS[:5]:
        rows = problems(args, name)
        for row, answer in zip(
            rows, kansosen(args, rows, "tsume --format json"), strict=True
        ):
            shortest = SHORTER_THAN_LISTED.get(row["id"], row["shortest"])
            if answer["result"] != "mate" or len(answer["moves"]) > int(shortest):
                longer.append(row["id"])
    print(f"longer than the shortest mate: {longer}")
    return not longer


def lines(args: argparse.Namespace) -> bool:
    """How many of Zukou's default answers have the listed length."""
    rows, table = problems(args, "zukou"), {"USI_Hash": ZUKOU_MEGABYTES}
    own = time_ours(args, rows, f"--seconds {LINE_SECONDS} --hash {ZUKOU_MEGABYTES}")
    other = time_peer(args.shtsume, table, rows, LINE_SECONDS)
    print(f"ratio: {own.seconds / other.seconds:.3f}")
    return own.listed >= other.listed and own.seconds <= other.seconds / 2


def check(args: argparse.Namespace) -> bool:
    """A problem counts as quick if its whole check ends by itself in the time."""
    old = [row for row in problems(args, "old-problems") if int(row["plies"]) <= 15]
    rows = [row | {"sfen": f"sfen {row['sfen']} moves {row['moves']}"} for row in old]
    rows += problems(args, "composed-mate5") + problems(args, "composed-mate7")
    options = f"tsume --check --format json --seconds {CHECK_SECONDS} {AS_THEY_STAND}"
    quick, whole, verdicts = 0, 0, Counter[str]()
    for row in rows:
        started = time.perf_counter()
        [answer] = kansosen(args, [row], options)
        quick += time.perf_counter() - started < CHECK_SECONDS
        whole += not answer["unsettled"]
        verdicts[str(answer["sound"])] += 1
    print(
        f"{len(rows)} problems: {quick} quick, {whole} with nothing left open; sound: {dict(verdicts)}"
    )
    return quick >= CHECK_TARGET * len(rows)


def main() -> None:
    every = (lengths, paper, shortest, first, zukou, composer, lines, check)
    tasks = {task.__name__: task for task in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kansosen", type=Path)
    parser.add_argument("problems", type=Path, help="the folder of the problem sets")
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--first", type=int, help="only so many problems of each set")
    parser.add_argument("--komoring", type=Path, help="KomoringHeights")
    parser.add_argument("--shtsume", type=Path)
    parser.add_argument("--cshogi", type=Path, help="a Python that has cshogi")
    args = parser.parse_args()
    needs = {
        "shortest": "komoring",
        "first": "cshogi",
        "zukou": "shtsume",
        "lines": "shtsume",
    }
    if args.task in needs and not getattr(args, needs[args.task]):
        parser.error(f"{args.task} needs --{needs[args.task]}")
    if not tasks[args.task](args):
        sys.exit(f"{args.task}: the target is missed")


if __name__ == "__main__":
    main()
