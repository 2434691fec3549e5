"""How fast records are read beside cshogi, and how time and memory grow with the input.

Usage: python benchmarks/records.py KANSOSEN PYTHON_WITH_CSHOGI ../shared

Times are CPU seconds, the least of several runs. Ours are of the whole of `convert --to usi`, from
start-up to output. cshogi's are of its parsing alone. Needs Linux or macOS.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat
from pathlib import Path

MEMORY_CAP = 2 << 30
SHUFFLE = ["５八玉(59)", "５二玉(51)", "５九玉(58)", "５一玉(52)"]

PEER = """
import pathlib, sys, time
from cshogi import CSA, KIF
source = pathlib.Path(sys.argv[1])
files = [str(file) for file in (sorted(source.iterdir()) if source.is_dir() else [source])]
start, moves = time.process_time(), 0
for file in files:
    games = CSA.Parser.parse_file(file) if file.endswith("csa") else [KIF.Parser.parse_file(file)]
    moves += sum(len(game.moves) for game in games)
print(time.process_time() - start, moves)
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    status: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cap_memory() -> None:
    """For this process and all that it starts."""
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def convert_once(program: Path, source: Path, to: str, *options: str) -> Cost:
    child = subprocess.Popen(
        [str(program), "convert", str(source), "--to", to, *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit, child.returncode
    )


def convert(
    program: Path, source: Path, to: str, *options: str, runs: int = 1, status: int = 0
) -> Cost:
    cost = min(convert_once(program, source, to, *options) for _ in range(runs))
    if cost.status != status:
        sys.exit(f"expected exit status {status}, found {cost.status}")
    return cost


def write(path: Path, lines: Iterator[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(lines)
    return path


def against_cshogi(
    program: Path, peer: Path, games: Path, work: Path, runs: int
) -> None:
    for name, to in [("kif-files/", "kif"), ("csa-files/", "csa"), ("one.csa", "csa")]:
        source = work / name
        convert(program, games, to, "-o", f"{work}/{name}")
        ours = theirs = float("inf")
        # In turns, so that a busy spell on the machine slows both.
        for _ in range(runs):
            ours = min(ours, convert(program, source, "usi").seconds)
            said = subprocess.check_output([str(peer), "-c", PEER, str(source)]).split()
            theirs, moves = min(theirs, float(said[0])), int(said[1])
        print(
            f"{name:11} {moves} moves: ours {ours:.3f} s, cshogi {theirs:.3f} s, "
            f"{theirs / ours:.2f} times as fast"
        )


def endless(path: Path) -> Iterator[str]:
    """Holds nothing, since a child's peak memory is never reported below its parent's."""
    while True:
        with path.open(encoding="utf-8") as file:
            yield from file


def many_games(program: Path, games: Path, work: Path) -> None:
    small = write(work / "small.jsonl", islice(endless(games), 10_000))
    for to, separator in [("jsonl", b""), ("csa", b"/\n"), ("kif", b"")]:
        few, many = work / f"few.{to}", work / f"many.{to}"
        convert(program, small, to, "-o", str(few))
        with many.open("wb") as file:
            for _ in range(10):
                with few.open("rb") as part:
                    shutil.copyfileobj(part, file)
                file.write(separator)
        costs = [convert(program, file, "usi") for file in (few, many)]
        print(f"{to:5} 10,000 games: {costs[0]}; 100,000 games: {costs[1]}")
        many.unlink()


def nested(depth: int) -> Iterator[str]:
    """Each branch leaves the one before it a move later."""
    yield "1 １六歩(17)\n"
    for ply in range(1, depth + 1):
        pawn = ["１六歩(17)", "１四歩(13)"][ply % 2]
        yield f"変化：{ply}手\n{ply} {SHUFFLE[(ply - 1) % 4]}\n{ply + 1} {pawn}\n"


def deep_games(program: Path, work: Path, runs: int) -> None:
    for depth in (5_000, 25_000):
        kif, jkf = write(work / f"{depth}.kifu", nested(depth)), work / f"{depth}.jkf"
        convert(program, kif, "jkf", "-o", str(jkf))
        costs = [convert(program, file, "kifu", runs=runs) for file in (kif, jkf)]
        print(f"{depth:,} nested branches: from KIF {costs[0]}; from JKF {costs[1]}")


def past_limits(program: Path, work: Path) -> None:
    inputs: dict[str, Iterator[str]] = {
        "a line of 100 MB": repeat("x" * 1000, 100_000),
        "40,000 moves": (f"{ply + 1} {SHUFFLE[ply % 4]}\n" for ply in range(40_000)),
        "1,100,000 branches": repeat("▲76歩\n変化:1\n", 1_100_000),
        "16,000,000 comments": chain(["▲76歩\n"], repeat("*\n" * 1000, 16_000)),
        "forks 2,500,000 deep": chain(['{"moves":['], repeat('{"forks":[[', 2_500_000)),
    }
    for name, lines in inputs.items():
        source = write(work / "big.txt", lines)
        print(f"refusing {name}: {convert(program, source, 'jkf', status=1)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kansosen", type=Path)
    parser.add_argument("peer", type=Path, help="a Python that has cshogi")
    parser.add_argument("shared", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    games = args.shared / "games/pro-train.jsonl"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        against_cshogi(args.kansosen, args.peer, games, work, args.runs)
        cap_memory()
        many_games(args.kansosen, games, work)
        deep_games(args.kansosen, work, args.runs)
        past_limits(args.kansosen, work)


if __name__ == "__main__":
    main()
