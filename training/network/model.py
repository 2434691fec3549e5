"""The engine's network in floating point. Its output is the log odds of the mover's winning."""

from itertools import pairwise

import numpy as np
import torch
from stored import LAYERS, ROWS, WIDTH, Quantised
from torch import Tensor, nn

REGIONS, PIECE_NUMBERS = 6, 1710
REGIONAL = REGIONS * PIECE_NUMBERS
# Where the piece numbers of each kind in hand start, and then those of the board.
HANDS = [1, 20, 39, 44, 49, 54, 59, 64, 69, 74, 79, 82, 85, 88, 90]
# The rows past the last are zero, and pad the lists of rows.
PADDED_ROWS = 16_256

POINTS, ACTIVATION_ONE = 600, 127
# What a weight of 1 is stored as: in each half of the table, and in each layer.
TABLE_ONES = [508.0, 512.0]
LAYER_ONES = [64.0, 64.0, POINTS * 16 / ACTIVATION_ONE]
# The log odds that a sum of 1 in the table's first column adds.
DIRECT = TABLE_ONES[0] / 2 / POINTS


def hand_sums() -> Tensor:
    """Turns the rows for each piece in hand into those for each count, as self-play has them."""
    sums = torch.eye(HANDS[-1])
    for start, end in pairwise(HANDS):
        sums[start:end, start:end] = torch.ones(end - start, end - start).tril()
    return sums


class Network(nn.Module):
    def __init__(self, start: Quantised) -> None:
        super().__init__()
        self.table_ones = nn.Buffer(
            torch.tensor(TABLE_ONES).repeat_interleave(WIDTH // 2)
        )
        self.hand_sums = nn.Buffer(hand_sums())
        rows = torch.from_numpy(start.rows) / self.table_ones
        regional = rows[:REGIONAL].view(REGIONS, PIECE_NUMBERS, WIDTH)
        # Rows added to those of every region, so that what one region learns, all do.
        self.shared = nn.Parameter(regional.mean(0))
        self.regional = nn.Parameter(regional - regional.mean(0))
        self.others = nn.Parameter(rows[REGIONAL:].clone())
        self.biases = nn.Parameter(torch.from_numpy(start.biases) / self.table_ones)
        self.layers = nn.ModuleList(nn.Linear(ins, out) for ins, out in LAYERS)
        for layer, one, (biases, weights) in zip(self.layers, LAYER_ONES, start.layers):
            layer.weight.data = torch.from_numpy(weights) / one
            biases = biases - self.half_step(layer)
            layer.bias.data = torch.from_numpy(biases).float() / one / ACTIVATION_ONE

    def half_step(self, layer: nn.Module) -> int:
        """The engine's shifts round down, so a hidden layer's stored biases are this much higher."""
        return 0 if layer is self.layers[-1] else 32

    def table(self, kind: torch.dtype) -> Tensor:
        regional = self.regional + self.shared
        held, placed = regional.split([HANDS[-1], PIECE_NUMBERS - HANDS[-1]], 1)
        regional = torch.cat([(self.hand_sums @ held).to(kind), placed.to(kind)], 1)
        padding = regional.new_zeros(PADDED_ROWS - ROWS, regional.shape[-1])
        return torch.cat([regional.flatten(0, 1), self.others.to(kind), padding])

    def forward(self, picked: Tensor) -> Tensor:
        """`picked` counts each row, for the mover and then the opponent of each position.

        It is nearly all zeros, but tensor cores multiply it sooner than the rows can be gathered.
        """
        sums = torch.addmm(
            self.biases.to(picked.dtype), picked, self.table(picked.dtype)
        )
        first, second = sums.clamp(0, 1).chunk(2, 1)
        values = (first * second).view(-1, WIDTH).float()
        for layer, one in zip(self.layers, LAYER_ONES):
            # Training on rounded weights lets it make up for the rounding.
            rounding = ((layer.weight * one).round() / one - layer.weight).detach()
            values = nn.functional.linear(values, layer.weight + rounding, layer.bias)
            values = values if layer is self.layers[-1] else values.clamp(0, 1)
        ours, theirs = sums[:, 0].float().view(-1, 2).unbind(1)
        return values[:, 0] + DIRECT * (ours - theirs)

    def restrain(self, decay: Tensor) -> None:
        """Shrinks the weights, and keeps each layer's within what eight bits can hold.

        The rows for one region of the king see the fewest positions, and shrink the fastest.
        """
        self.regional.data.mul_(1 - 4 * decay)
        self.others.data.mul_(1 - decay)
        self.shared.data[:, 1:].mul_(1 - decay / 4)
        self.layers[0].weight.data.mul_(1 - decay / 10)
        for layer, one in zip(self.layers, LAYER_ONES):
            layer.weight.data.clamp_(-127 / one, 127 / one)

    def quantised(self) -> Quantised:
        def whole(numbers: Tensor) -> np.ndarray:
            return np.asarray(numbers.detach().round().int().cpu())

        rows = torch.cat([(self.regional + self.shared).flatten(0, 1), self.others])
        layers = [
            (
                whole(layer.bias * one * ACTIVATION_ONE) + self.half_step(layer),
                whole(layer.weight * one),
            )
            for layer, one in zip(self.layers, LAYER_ONES)
        ]
        ones = self.table_ones
        return Quantised(whole(self.biases * ones), whole(rows * ones), layers)
