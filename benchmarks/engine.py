"""The engine beside its peers: static scores, speed, threads and matches.

Each part prints its figure beside its target. The exit status is 1 if one is missed.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import random_network
from usi_process import Engine, Options, running

SEED = 1
COMMON: Options = {"Threads": 1, "USI_Hash": 32, "USI_OwnBook": "false"}

# A figure in words, and whether it meets its target.
Finding = tuple[str, bool]


def positions(args: argparse.Namespace, count: int) -> list[str]:
    """Positions from all stages of the games. None is a game's last, which may be mate."""
    games = [json.loads(line) for line in args.games.read_text("utf-8").splitlines()]
    generator = random.Random(SEED)
    chosen = []
    for game in generator.choices(games, k=count):
        start = "startpos" if game["start"] == "startpos" else f"sfen {game['start']}"
        moves = game["moves"].split()
        played = " ".join(moves[: generator.randrange(1, len(moves))])
        chosen.append(f"position {start} moves {played}")
    return chosen


def ours(args: argparse.Namespace, network: Path) -> Options:
    return {**COMMON, "EvalFile": network, "FV_SCALE": args.fv_scale}


def theirs(args: argparse.Namespace, network: Path) -> Options:
    if network.name != "nn.bin":
        raise SystemExit(f"{network}: YaneuraOu reads only a file called nn.bin")
    return {
        **COMMON,
        "BookFile": "no_book",
        "EvalDir": network.parent,
        "FV_SCALE": args.fv_scale,
    }


def compare(args: argparse.Namespace, kind: str, peer: Path, network: Path) -> Finding:
    with (
        running(args.engine, ours(args, network)) as engine,
        running(peer, theirs(args, network)) as yaneuraou,
    ):
        scores = [
            (
                engine.static_score(position, "eval"),
                yaneuraou.static_score(position, "e"),
            )
            for position in positions(args, args.positions)
        ]
    equal = sum(own == other for own, other in scores)
    return (
        (
            f"{kind}: {equal} of {len(scores)} static scores equal YaneuraOu's "
            f"({len(set(scores))} distinct values; target: all)"
        ),
        equal == len(scores),
    )


def parity(args: argparse.Namespace) -> Iterator[Finding]:
    yield compare(args, "K-P", args.yaneuraou, args.network)
    for shape, peer in args.yaneuraou_halfkp:
        with tempfile.TemporaryDirectory() as folder:
            network = Path(folder, "nn.bin")
            random_network.write(network, shape, SEED)
            # Both programs must take this over their default of 16.
            Path(folder, "eval_options.txt").write_text("FV_SCALE 20\n", "ascii")
            unset = argparse.Namespace(**{**vars(args), "fv_scale": 16})
            yield compare(unset, f"Random HalfKP {shape}", peer, network)


def speeds(args: argparse.Namespace, engines: list[Engine]) -> list[float]:
    """Nodes a second. The engines take turns, so that a change of load hits both."""
    searches: list[list[tuple[int, float]]] = [[] for _ in engines]
    for position in positions(args, args.searches):
        for engine, done in zip(engines, searches, strict=True):
            done.append(engine.search(position, f"movetime {args.search_ms}"))
    return [sum(n for n, _ in done) / sum(s for _, s in done) for done in searches]


def speed(args: argparse.Namespace) -> Iterator[Finding]:
    with (
        running(args.engine, ours(args, args.network)) as engine,
        running(args.yaneuraou, theirs(args, args.network)) as yaneuraou,
    ):
        own, other = speeds(args, [engine, yaneuraou])
    yield (
        (
            f"K-P speed: {own / other:.2f} of YaneuraOu's "
            f"({own:,.0f} nodes a second against {other:,.0f}; target: 1.3)"
        ),
        own >= 1.3 * other,
    )


def threads(args: argparse.Namespace) -> Iterator[Finding]:
    with (
        running(args.engine, COMMON) as single,
        running(args.engine, {**COMMON, "Threads": 2}) as double,
    ):
        one, two = speeds(args, [single, double])
    yield (
        (
            f"Two threads: {two / one:.2f} times the nodes of one "
            f"({two:,.0f} a second against {one:,.0f}; target: 1.8)"
        ),
        two >= 1.8 * one,
    )


def match(
    args: argparse.Namespace,
    name: str,
    peer: Path,
    options: tuple[Options, Options],
    target: float,
) -> Finding:
    command = [args.kansosen, "match", args.engine, peer, "--format=json"]
    command += [f"--games={args.match_games}", f"--movetime={args.move_ms}ms"]
    command += [f"--openings={args.games}", f"--jobs={args.jobs}"]
    for side, settings in zip(["first", "second"], options, strict=True):
        command += [f"--{side}-option={option}={to}" for option, to in settings.items()]
    if args.adjudicate:
        command.append(f"--adjudicate={args.adjudicate}")
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
        command.append(f"--save={args.save / name}.jsonl")
    result = json.loads(
        subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    )
    clean = not any(
        result["first"][f] for f in ["illegal_moves", "time_losses", "crashes"]
    )
    return (
        f"{name}: {describe(result)}\n  target: {target:.0%}, and no forfeit",
        clean and result["score"] >= target,
    )


def describe(result: dict[str, Any]) -> str:
    elo = {
        key: "unbounded" if x is None else f"{x:+.0f}"
        for key, x in result["elo"].items()
    }
    lines = [
        "{score:.1%} of {games} games (+{wins} ={draws} -{losses}), ".format(**result)
        + "Elo {estimate} ({low} to {high})".format(**elo)
    ]
    for side in result["first"], result["second"]:
        searches = max(side["searches"], 1)
        lines.append(
            "{name}: illegal {illegal_moves}, late {time_losses}, crashes {crashes}; ".format(
                **side
            )
            + f"{1000 * side['seconds'] / searches:.0f} ms and "
            + f"{side['nodes'] // searches:,} nodes a move"
        )
    return "\n  ".join(lines)


def against_fairy(args: argparse.Namespace) -> Iterator[Finding]:
    yield match(args, "fairy", args.fairy, (COMMON, {}), 0.85)


def same_network(args: argparse.Namespace) -> Iterator[Finding]:
    options = ours(args, args.network), theirs(args, args.network)
    yield match(args, "same-network", args.yaneuraou, options, 0.55)


def own_network(args: argparse.Namespace) -> Iterator[Finding]:
    options = COMMON, theirs(args, args.network)
    yield match(args, "own-network", args.yaneuraou, options, 0.55)


# Each part, and the paths that it needs.
PARTS: dict[
    str, tuple[Callable[[argparse.Namespace], Iterator[Finding]], list[str]]
] = {
    "parity": (parity, ["yaneuraou", "yaneuraou_halfkp", "network"]),
    "speed": (speed, ["yaneuraou", "network"]),
    "threads": (threads, []),
    "fairy": (against_fairy, ["fairy"]),
    "same-network": (same_network, ["yaneuraou", "network"]),
    "own-network": (own_network, ["yaneuraou", "network"]),
}


def arguments() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    def shaped(text: str) -> tuple[str, Path]:
        shape, _, program = text.rpartition("=")
        return shape or "256x2-32-32", path(program)

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kansosen", type=path, help="the program; kansosen-usi must be beside it")
    add("games", type=path, help="games in JSON Lines, for positions and openings")
    add("parts", nargs="+", choices=PARTS)
    add("--yaneuraou", type=path, help="YaneuraOu, built for K-P networks")
    add(
        "--yaneuraou-halfkp",
        type=shaped,
        nargs="+",
        metavar="[SHAPE=]PATH",
        help="YaneuraOu, built for HalfKP of a shape such as 512x2-16-32, or else 256x2-32-32",
    )
    add("--network", type=path, help="a K-P nn.bin")
    add("--fv-scale", type=int, default=24)
    add("--fairy", type=path, help="Fairy-Stockfish")
    add("--positions", type=int, default=1000, help="for parity")
    add("--searches", type=int, default=30, help="for speed and threads")
    add("--search-ms", type=int, default=1000)
    add("--match-games", type=int, default=200)
    add("--move-ms", type=int, default=250)
    add("--adjudicate", type=int, help="end a game at this agreed score")
    add("--jobs", type=int, default=1, help="games at once, each needing a free core")
    add("--save", type=path, help="a folder for the games, from which matches resume")
    args = parser.parse_args()
    for part in args.parts:
        for needed in PARTS[part][1]:
            if getattr(args, needed) is None:
                parser.error(f"{part} needs --{needed.replace('_', '-')}")
    args.engine = args.kansosen.with_stem("kansosen-usi")
    return args


def main() -> None:
    args = arguments()
    all_met = True
    for part in args.parts:
        for text, met in PARTS[part][0](args):
            print(text if met else f"{text} MISSED", flush=True)
            all_met &= met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
