"""What naming formations adds to a review's time.

    python3 benchmarks/formations.py KANSOSEN GAMES.jsonl

Both commands run on the same games. The time of `formations` includes starting the program, loading
the diagrams, book and maps, and reading the games, so the ratio is an upper bound.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path


def seconds(command: list[str], games: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, input=games.encode(), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kansosen")
    parser.add_argument("games", type=Path)
    parser.add_argument("--count", type=int, default=2, help="games to review")
    args = parser.parse_args()
    games = "\n".join(args.games.read_text(encoding="utf-8").splitlines()[: args.count])
    naming = min(seconds([args.kansosen, "formations", "-"], games) for _ in range(5))
    review = seconds([args.kansosen, "review", "-", "--jobs", "1"], games)
    figures = {
        "formations_seconds": naming,
        "review_seconds": review,
        "share": naming / review,
    }
    print(json.dumps({name: round(value, 4) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
