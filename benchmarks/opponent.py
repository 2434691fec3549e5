"""Whether the human-like opponent plays at the rank asked for.

    python3 benchmarks/opponent.py target/release [--games 20]

Each rank plays the one below, and every game is reviewed. A rank is judged by its sides
of the first match that it plays in, as `review --player` sums them up.
"""

import argparse
import itertools
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

STRENGTHS = {"8k": -7, "2k": -1, "3d": 3}


def run(*command: object) -> Any:
    output = subprocess.check_output([str(part) for part in command], encoding="utf-8")
    return json.loads(output.splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="has kansosen and kansosen-usi")
    parser.add_argument("--games", type=int, default=20)
    args = parser.parse_args()
    program, engine = args.folder / "kansosen", args.folder / "kansosen-usi"
    unjudged = dict(STRENGTHS)
    with tempfile.TemporaryDirectory() as work:
        for weak, strong in itertools.pairwise(STRENGTHS):
            games = Path(work, f"{strong}.jsonl")
            options = f"""--games {args.games} --nodes 50000 --names {strong},{weak}
                --option HumanLevel=amateur --first-option HumanStrength={strong}
                --second-option HumanStrength={weak} --format json"""
            run(program, "match", engine, engine, "--save", games, *options.split())
            for rank in [it for it in (weak, strong) if it in unjudged]:
                options = f"--player {rank} --nodes 4000 --format json"
                report = run(program, "review", games, *options.split())
                print(
                    f"{rank}: judged {report['rank']},"
                    f" {report['strength'] - unjudged.pop(rank):+.1f} ranks off (target: 2);"
                    f" {report['wins']} won and {report['losses']} lost"
                    f" against {weak if rank == strong else strong}"
                )


if __name__ == "__main__":
    main()
