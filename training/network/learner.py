"""Gradient steps on the positions of self-play."""

import copy
from collections.abc import Callable

import torch
from model import PADDED_ROWS, Network
from selfplay import MOST_ROWS, SelfPlay
from torch import Tensor

# Losses are summed and multiplied by this, to keep gradients within the range of 16 bits.
LOSS_SCALE = 16
# The weights that play are a running mean, moved this far every few steps.
AVERAGING, AVERAGING_STEPS = 0.08, 8


class Learner:
    def __init__(self, network: Network, games: SelfPlay, batch: int) -> None:
        self.network, self.games = network.to(games.device), games
        self.averaged = copy.deepcopy(network)
        on_gpu = games.device.type == "cuda"
        kind = torch.float16 if on_gpu else torch.float32
        self.picked = games.zeros(kind, 2 * batch, PADDED_ROWS)
        self.rows = games.zeros(torch.int64, 2 * batch, MOST_ROWS)
        self.ones = torch.ones_like(self.rows, dtype=kind)
        self.targets = games.zeros(torch.float32, batch, 2)
        # Tensors, since a captured step would keep the first value of a number.
        self.rate, self.decay, self.result = (
            games.zeros(torch.float32) for _ in range(3)
        )
        self.adam = torch.optim.Adam(
            network.parameters(),
            lr=self.rate,
            betas=(0.9, 0.995),
            eps=1e-7 * batch * LOSS_SCALE,
            fused=True,
            capturable=on_gpu,
        )
        self.step = self.captured() if on_gpu else self.descend

    def captured(self) -> Callable[[], None]:
        """A step as one CUDA graph, since Python would take longer to start its kernels."""
        self.rows[:] = torch.arange(MOST_ROWS, device=self.games.device)
        stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(3):
                self.descend()
        torch.cuda.current_stream().wait_stream(stream)
        self.adam.zero_grad()
        with torch.cuda.graph(graph):
            self.descend()
        for state in self.adam.state.values():
            for numbers in state.values():
                numbers.zero_()
        return lambda: graph.replay()

    def load(self, numbers: Tensor) -> None:
        positions, targets = self.games.take(numbers)
        self.games.rows(positions, self.rows)
        self.targets.copy_(targets)

    def descend(self) -> None:
        rates, results = self.targets.unbind(1)
        wanted = rates + self.result * (results >= 0) * (results - rates)
        outputs = self.network(self.picked.scatter_add_(1, self.rows, self.ones))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            outputs, wanted, reduction="sum"
        )
        self.adam.zero_grad()
        (LOSS_SCALE * loss).backward()
        self.picked.scatter_(1, self.rows, 0)
        self.adam.step()
        self.network.restrain(self.rate * self.decay)

    def learn(
        self, samples: range, rates: list[float], decay: float, result: float
    ) -> None:
        """Takes a step at each learning rate, on positions drawn from those numbered `samples`.

        `result` is the share of the game's result in a target.
        """
        self.decay.fill_(decay)
        self.result.fill_(result)
        batch, device = (len(self.targets),), self.games.device
        for step, rate in enumerate(rates):
            self.load(torch.randint(samples.start, samples.stop, batch, device=device))
            self.rate.fill_(rate)
            self.step()
            if step % AVERAGING_STEPS == 0:
                for mean, now in zip(
                    self.averaged.parameters(), self.network.parameters()
                ):
                    mean.data.lerp_(now.data, AVERAGING)

    @torch.no_grad()
    def error(self, network: Network, samples: range) -> float:
        """The root mean square error of the win rate, on eight batches of `samples`."""
        count, squares = len(self.targets), []
        spread = (
            torch.arange(8 * count, device=self.games.device)
            * len(samples)
            // (8 * count)
        )
        for numbers in (samples.start + spread).split(count):
            self.load(numbers)
            outputs = network(self.picked.scatter_add_(1, self.rows, self.ones))
            self.picked.scatter_(1, self.rows, 0)
            squares.append((outputs.sigmoid() - self.targets[:, 0]).square())
        return float(torch.cat(squares).mean().sqrt())
