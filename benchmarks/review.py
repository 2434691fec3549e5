"""A review's time at default settings, beside an earlier release's, and its memory.

Each figure is printed beside its target. The exit status is 1 if one is missed.
Memory is read with os.wait4, so this runs on Linux and macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean
from typing import NamedTuple

TYPICAL_MOVES = 120
TYPICAL_GAMES = 5
MEGABYTES_PER_UNIT = 2**-20 if sys.platform == "darwin" else 2**-10


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def review(program: Path, games: list[str], *options: str | Path) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        path.write_text("\n".join(games), "utf-8")
        started = time.perf_counter()
        command = [program, "review", path, "--format=json", *options]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return Run(
        time.perf_counter() - started,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * MEGABYTES_PER_UNIT,
    )


def cpu_seconds(program: Path, game: str, kept: Path) -> float:
    """The review is kept as `kept`.jsonl, and its time beside it."""
    record = kept.with_suffix(".seconds")
    if not record.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        output = kept.with_suffix(".jsonl")
        output.unlink(missing_ok=True)
        run = review(program, [game], "--jobs=2", "-o", output)
        record.write_text(str(run.cpu_seconds), "ascii")
    return float(record.read_text("ascii"))


def cpu_ratio(program: Path, released: Path, games: list[str], folder: Path) -> float:
    """The programs take turns, so that a change of load hits both."""
    own = other = 0.0
    for number, game in enumerate(games):
        own += cpu_seconds(program, game, folder / "own" / f"{number:03}")
        other += cpu_seconds(released, game, folder / "released" / f"{number:03}")
    return own / other


def length(game: str) -> int:
    return len(json.loads(game)["moves"].split())


def opening(game: str) -> str:
    row = json.loads(game)
    return json.dumps(
        {"start": row["start"], "moves": " ".join(row["moves"].split()[:4])}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kansosen", type=Path)
    parser.add_argument("games", type=Path, help="games in JSON Lines")
    parser.add_argument("--released", type=Path, help="the program at 4c8ffcf")
    parser.add_argument("--compared", type=int, default=10, help="games for --released")
    parser.add_argument(
        "--save", type=Path, help="a folder for those reviews, from which a run resumes"
    )
    args = parser.parse_args()
    games = args.games.read_text("utf-8").splitlines()

    by_length = sorted(games, key=lambda game: abs(length(game) - TYPICAL_MOVES))
    typical = by_length[:TYPICAL_GAMES]
    # One job and two take turns, since a single timing can be off by a third.
    one, two = [], []
    for game in typical:
        one.append(review(args.kansosen, [game], "--jobs=1"))
        two.append(review(args.kansosen, [game], "--jobs=2"))
    seconds = mean(run.seconds for run in two)
    gain = mean(run.seconds for run in one) / seconds
    megabytes = max(run.megabytes for run in two)
    with tempfile.TemporaryDirectory() as cache:
        # The second run finds every search kept, and so times all else: the policy,
        # the risk model, and the mate solver too.
        options = ["--jobs=1", f"--cache={cache}"]
        whole, rest = (review(args.kansosen, typical[:1], *options) for _ in range(2))
    share = rest.seconds / whole.seconds
    # Short games, so that thousands take seconds.
    short = [opening(game) for game in games]
    few, many = (review(args.kansosen, short * n, "--nodes=100") for n in (1, 10))
    growth = many.megabytes / few.megabytes
    findings = [
        (f"Seconds for {length(typical[0])} moves", seconds, "about 30", seconds < 40),
        ("Two jobs' speed over one's", gain, "1.8", gain >= 1.8),
        ("Share of the time outside the engine", share, "under 0.25", share < 0.25),
        ("Peak megabytes", megabytes, "under 500", megabytes < 500),
        (
            f"Memory for {10 * len(short)} games over {len(short)}",
            growth,
            "1",
            growth < 1.1,
        ),
    ]
    if args.released:
        with tempfile.TemporaryDirectory() as scratch:
            compared, folder = games[: args.compared], args.save or Path(scratch)
            ratio = cpu_ratio(args.kansosen, args.released, compared, folder)
        findings.append(("CPU time over the release's", ratio, "0.4", ratio <= 0.4))
    for name, figure, target, met in findings:
        print(f"{name}: {figure:.2f} (target: {target}){'' if met else ' MISSED'}")
    sys.exit(not all(met for *_, met in findings))


if __name__ == "__main__":
    main()
