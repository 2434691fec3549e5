"""Improves a network on a GPU, by turns of self-play and training. `models/network.md` tells how."""

import argparse
import time
from pathlib import Path

import numpy as np
import starts
import torch
from learner import Learner
from model import Network
from selfplay import SelfPlay
from stored import Quantised

LOOKAHEAD, RESULT_SHARE = 0.75, 0.05
# The nodes of a move, from each part of the run on.
NODES = {0.0: 100, 0.55: 200}
# The learning rate at the start, and at the start of the last training.
RATES = 6e-4, 3e-4
# The network learns from this share of the positions, the newest, and from at least this many.
WINDOW, LEAST_WINDOW = 0.6, 10_000_000
# The weight decay, times the number of those positions.
DECAY = 24e6
# Samples for each new position; and in the last training, for each one of the window.
REUSE, LAST_REUSE = 4.0, 2.5


class Run:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.began = args, time.monotonic()
        positions = starts.from_games(args.games, args.skip)
        self.games = SelfPlay(args.library, positions, args.capacity)
        self.player = Quantised.read(args.network)
        self.learner = Learner(Network(self.player), self.games, args.batch)
        self.budget = 20_000

    def part_done(self) -> float:
        return float((time.monotonic() - self.began) / self.args.seconds)

    def play(self) -> range:
        """Plays for about one turn, and returns the numbers of the new positions."""
        nodes = NODES[max(part for part in NODES if part <= self.part_done())]
        before, began = self.games.samples, time.monotonic()
        self.games.play(self.player, nodes, self.budget, LOOKAHEAD)
        self.budget = int(self.budget * self.args.turn / (time.monotonic() - began))
        return range(before, self.games.samples)

    def window(self) -> range:
        end = self.games.samples
        size = min(max(int(WINDOW * end), LEAST_WINDOW), self.args.capacity, end)
        return range(end - size, end)

    def learn(self, samples: float, rates: tuple[float, float]) -> None:
        steps, window = 1 + int(samples / self.args.batch), self.window()
        decay = DECAY / max(len(window), LEAST_WINDOW)
        self.learner.learn(
            window, np.linspace(*rates, steps).tolist(), decay, RESULT_SHARE
        )
        self.player = self.learner.averaged.quantised()
        self.player.write(self.args.output)

    def generation(self) -> None:
        new, window = self.play(), self.window()
        seen = range(window.start, new.start) or new
        errors = [self.learner.error(self.learner.averaged, x) for x in (new, seen)]
        rate = float(np.interp(self.part_done(), [0.4, 1], RATES))
        self.learn(REUSE * len(new), (rate, rate))
        print(
            f"{self.part_done():.0%}: {self.games.games} games, {self.games.plies} positions, "
            f"{new.stop} quiet; error {errors[0]:.4f} on the new, {errors[1]:.4f} on the rest",
            flush=True,
        )

    def finish(self) -> None:
        self.learn(LAST_REUSE * len(self.window()), (RATES[1], 0))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "games",
        type=Path,
        nargs="+",
        help="people's games in JSON Lines, to start from",
    )
    add("--skip", type=int, default=0, help="leave out the first games, for validation")
    add("--library", type=Path, required=True, help="built from selfplay.cu")
    add("--network", type=Path, required=True, help="the network to improve")
    add("--output", type=Path, required=True, help="written after each generation")
    add("--seconds", type=float, default=720, help="before the last training")
    add("--turn", type=float, default=4, help="seconds of self-play in a generation")
    add("--batch", type=int, default=16384)
    add(
        "--capacity",
        type=int,
        default=150_000_000,
        help="positions kept, at 104 bytes each",
    )
    return parser.parse_args()


def main() -> None:
    torch.set_float32_matmul_precision("high")
    run = Run(arguments())
    while run.part_done() < 1:
        run.generation()
    run.finish()


if __name__ == "__main__":
    main()
