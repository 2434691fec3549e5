"""Ayo against its reference data, and against Aalina.

    python3 benchmarks/ayo.py KANSOSEN reference ../shared/ayo
    python3 benchmarks/ayo.py KANSOSEN clusters
    python3 benchmarks/ayo.py KANSOSEN tables --seeds 24
    python3 benchmarks/ayo.py KANSOSEN paper AALINA FOLDER
    python3 benchmarks/ayo.py KANSOSEN match AALINA FOLDER
    python3 benchmarks/ayo.py KANSOSEN speed ../shared/ayo -- AALINA_BENCHMARK...

AALINA is a script that starts that engine, and AALINA_BENCHMARK the command for its own Benchmark
tool, since it reports no nodes over UCI. Matches keep their games in FOLDER and go on from them.
"""

import argparse
import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Row = dict[str, Any]

# The depths of the levels in Aalina's GUI, and their times in milliseconds.
LEVELS = {
    "initiation": (2, 600),
    "beginner": (6, 1200),
    "amateur": (16, 2400),
    "grandmaster": (None, 3600),
}
# Each form of the paper's player, and its control.
FORMS = {"whole": ("whole", "whole-random-ties"), "cbpd": ("cbpd", "random-ties")}
EQUATION_8_TARGET = 0.7
Z_95 = 1.96


def ayo(program: str, *args: object, text: str = "") -> str:
    command = [program, "ayo", *map(str, args)]
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def ayo_json(program: str, *args: object) -> list[Row]:
    lines = ayo(program, *args, "--format", "json").splitlines()
    return [json.loads(line) for line in lines]


def rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found}, but the reference has {wanted}")


def check_perft(program: str, data: Path) -> None:
    for row in rows(data / "perft.tsv"):
        for rules in ("abapa", "awari"):
            count = ayo(program, "perft", row["depth"], "--rules", rules).strip()
            expect(f"perft {row['depth']} {rules}", count, row[rules])


def check_determined(program: str, data: Path) -> None:
    games = rows(data / "cdg.tsv")
    positions = [game["pits_south_to_move"] for game in games]
    generated = [game["row"] + [0, 1, 0, 0, 0, 0] for game in ayo_json(program, "cdg")]
    expect("cdg", ["-".join(map(str, pits)) for pits in generated[::-1]], positions)
    for game, found in zip(games, ayo_json(program, "analyse", *positions)):
        wanted = (True, True, game["line"], int(game["south_takes"]) - 1)
        told = (found["cdg"], found["exact"], "".join(found["line"]), found["value"])
        expect(f"cdg of {game['seeds']}", told, wanted)


def check_awari(program: str, data: Path) -> None:
    sums = rows(data / "awari-table-checksums.tsv")
    wanted = [{name: int(value) for name, value in row.items()} for row in sums]
    expect("sums", ayo_json(program, "tables", "--rules", "awari"), wanted)
    [example] = rows(data / "awari-vu-example.tsv")
    position = example["pits_mover_first"].replace(" ", "-")
    [found] = ayo_json(program, "analyse", position, "--rules", "awari")
    moves = sorted(found["moves"], key=lambda move: move["move"])
    values = " ".join(str(move["value"]) for move in moves)
    expect("example", str(found["value"]), example["score"])
    expect("example's moves", values, example["score_per_move_A_to_F"])


def check_games(program: str, data: Path) -> None:
    games = rows(data / "games.tsv")
    reviews = ayo_json(program, "review", data / "ogn", "--nodes", 50_000)
    expect("games", len(reviews), len(games))
    endings = {"majority": "25", "no_move": "nomove", "repetition": "repetition"}
    for game, review in zip(games, reviews):
        end = review["outcome"]
        told = (
            "".join(move["played"] for move in review["moves"]),
            review["final"],
            f"{endings[end['ending']]}@{end['ply']}" if end else "-",
        )
        wanted = (game["moves"], game["final_position"], game["first_end_abapa"])
        expect(f"game {game['id']}", told, wanted)


def reference(args: argparse.Namespace) -> None:
    for check in (check_perft, check_determined, check_awari, check_games):
        check(args.kansosen, args.data)
        print(check.__name__.removeprefix("check_"), "matches", flush=True)


def clusters(args: argparse.Namespace) -> None:
    figures = json.loads(ayo(args.kansosen, "study", "clusters"))
    print(json.dumps(figures))
    if figures["built_in"] < EQUATION_8_TARGET:
        sys.exit("equation 8 picks an optimal move too seldom")


def tables(args: argparse.Namespace) -> None:
    """One thread, from nothing. The peak includes the mapped pages of smaller tables. Unix only."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [args.kansosen, "ayo", "tables", "--rules", "awari", "--jobs", "1"]
        command += ["--seeds", str(args.seeds), "--tables", args.folder or scratch]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    expect("exit status", status, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    seconds = round(usage.ru_utime + usage.ru_stime, 1)
    print(json.dumps({"cpu_seconds": seconds, "peak_gigabytes": round(peak / 1e9, 2)}))


def play(args: argparse.Namespace, player: str, name: str, *limits: object) -> Row:
    args.folder.mkdir(parents=True, exist_ok=True)
    save = args.folder / f"{player}-{name}.jsonl"
    command = ["tournament", player, args.aalina, "--games", args.games, "--save", save]
    [result] = ayo_json(args.kansosen, *command, *limits)
    lines = save.read_text(encoding="utf-8").splitlines()
    return result | {"played": [json.loads(line) for line in lines]}


def by_pair(result: Row) -> dict[str, list[float]]:
    """The score and the share of the seeds won, for each pair of games."""
    points = {"loss": 0.0, "draw": 0.5, "win": 1.0}
    games = result["played"]
    figures = {
        "score": [points[game["outcome"]] for game in games],
        "seeds": [game["seeds"][0] / sum(game["seeds"]) for game in games],
    }
    return {
        name: [(a + b) / 2 for a, b in zip(each[::2], each[1::2])]
        for name, each in figures.items()
    }


def interval(values: list[float]) -> str:
    reach = Z_95 * statistics.stdev(values) / len(values) ** 0.5
    return f"{100 * statistics.mean(values):+.1f} ± {100 * reach:.1f}"


def describe(result: Row) -> str:
    first, second, games = result["first"], result["second"], result["played"]
    times = [1000 * one["seconds"] / one["searches"] for one in (first, second)]
    return (
        f"{first['name']}: +{result['wins']} ={result['draws']} -{result['losses']},"
        f" score {result['score']:.1%},"
        f" seeds {statistics.mean(by_pair(result)['seeds']):.1%},"
        f" plies {statistics.mean(len(game['moves']) for game in games):.0f},"
        f" ms a move {times[0]:.1f} and {times[1]:.1f},"
        f" forfeits {first['forfeits']} and {second['forfeits']}"
    )


def paper(args: argparse.Namespace) -> None:
    """Both players meet the same openings, so the gain is taken opening by opening."""
    pooled: dict[str, list[float]] = {"score": [], "seeds": []}
    for level in args.levels:
        depth, milliseconds = LEVELS[level]
        limits = ["--movetime", milliseconds // args.faster] + (
            ["--second-depth", depth] if depth else []
        )
        results = [play(args, name, level, *limits) for name in FORMS[args.form]]
        print(level, *map(describe, results), sep="\n  ")
        clustered, by_lot = map(by_pair, results)
        for name, gains in pooled.items():
            gain = [a - b for a, b in zip(clustered[name], by_lot[name])]
            print(f"  gain in {name}: {interval(gain)}", flush=True)
            gains += gain
    for name, gains in pooled.items():
        print(f"all levels, gain in {name}: {interval(gains)}")


def match(args: argparse.Namespace) -> None:
    theirs = args.their_movetime or args.movetime
    limits = ["--movetime", args.movetime, "--second-movetime", theirs]
    result = play(args, "engine", f"{args.movetime}-{theirs}", *limits)
    print(describe(result), json.dumps({"elo": result["elo"]}), sep="\n")


def speed(args: argparse.Namespace) -> None:
    """Both count each position made, over the first 40 positions of four tournament games."""
    games = [game["moves"][:40] for game in rows(args.data / "games.tsv")[:4]]
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder) / "games.suite"
        suite.write_text("\n".join(games) + "\n", encoding="utf-8")
        command = [*args.benchmark, "-movetime", str(args.movetime), str(suite)]
        report = subprocess.check_output(command, encoding="utf-8")
    theirs = int(re.findall(r"Nodes per second: +([\d,]+)", report)[0].replace(",", ""))
    script = "".join(
        f"position startpos moves {game[:ply]}\ngo movetime {args.movetime}\n"
        for game in games
        for ply in range(len(game))
    )
    ayo(args.kansosen, "tables", "--rules", "abapa")
    started = time.perf_counter()
    said = ayo(args.kansosen, "uci", text=script)
    nodes = sum(map(int, re.findall(r"nodes (\d+) .*\nbestmove", said)))
    ours = round(nodes / (time.perf_counter() - started))
    print(
        json.dumps({"ours": ours, "aalina": theirs, "ratio": round(ours / theirs, 2)})
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kansosen")
    commands = parser.add_subparsers(required=True)
    parsers = {}
    for run in (reference, clusters, tables, paper, match, speed):
        parsers[run] = commands.add_parser(run.__name__)
        parsers[run].set_defaults(run=run)
    for run in (reference, speed):
        parsers[run].add_argument("data", type=Path)
    for run, games in ((paper, 100), (match, 200)):
        parsers[run].add_argument("aalina")
        parsers[run].add_argument("folder", type=Path)
        parsers[run].add_argument("--games", type=int, default=games)
    parsers[tables].add_argument("--seeds", type=int, default=16)
    parsers[tables].add_argument("--folder", help="keep the tables here")
    parsers[paper].add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parsers[paper].add_argument("--form", choices=FORMS, default="whole")
    parsers[paper].add_argument("--faster", type=int, default=10, help="divides times")
    parsers[match].add_argument("--movetime", type=int, default=25)
    parsers[match].add_argument("--their-movetime", type=int)
    parsers[speed].add_argument("--movetime", type=int, default=100)
    parsers[speed].add_argument("benchmark", nargs="+")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
