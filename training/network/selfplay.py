"""Drives the library built from `selfplay.cu`, and keeps the positions that it plays."""

import ctypes
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from model import PIECE_NUMBERS, REGIONAL, hand_sums
from starts import KING, SLOTS, SQUARES, WHITE
from stored import WIDTH, Quantised, payload
from torch import Tensor

MOST_ROWS = 144
MOVE_ORDER = Path(__file__).parents[2] / "models" / "move-order.bin"
# Few of people's games have an entering king, so this share of the starts are such positions
# from the last games.
ENTERED_SHARE = 0.04


class Job(ctypes.Structure):
    POINTERS = "network order starts tables positions targets totals"
    NUMBERS = "warps start_count capacity nodes budget seed"
    _fields_: ClassVar = [
        *((name, ctypes.c_void_p) for name in POINTERS.split()),
        *((name, ctypes.c_int) for name in NUMBERS.split()),
        ("lookahead", ctypes.c_float),
    ]


def packed(network: Quantised) -> np.ndarray:
    """The words of `Network` in `network.cuh`."""
    rows = np.vstack([network.rows, np.zeros(WIDTH, int), network.biases]).astype(
        np.int32
    )
    sums = hand_sums().numpy()
    held = rows[:REGIONAL].reshape(-1, PIECE_NUMBERS, WIDTH)[:, : len(sums)]
    held[:] = sums @ held
    table = rows[:, : WIDTH // 2] + (rows[:, WIDTH // 2 :] << 16)
    (first_biases, first), (second_biases, second), (bias, output) = network.layers
    first, second = (x.astype("i1").view("<i4") for x in (first, second))
    parts = [table, first, second.T, first_biases, second_biases, output, bias]
    return np.concatenate([part.astype("<i4").ravel() for part in parts])


class SelfPlay:
    def __init__(self, library: Path, starts: np.ndarray, capacity: int) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.warps = self.library.warps()
        self.device = torch.device("cuda" if self.warps > 1 else "cpu")
        order = np.frombuffer(payload(MOVE_ORDER, "move-order 1"), "<i2")
        self.order, self.starts = (self.moved(x) for x in (order.copy(), starts))
        self.tables = self.zeros(torch.uint8, self.warps, self.library.table_bytes())
        # Rings of the quiet positions, and of their win rates and results.
        self.positions = self.zeros(torch.uint8, capacity, SLOTS)
        self.targets = self.zeros(torch.float32, capacity, 2)
        self.totals = self.zeros(torch.int32, 3)
        self.samples = self.plies = self.games = 0
        self.entered = self.starts[:0]

    def moved(self, numbers: np.ndarray) -> Tensor:
        return torch.from_numpy(numbers).to(self.device)

    def zeros(self, kind: torch.dtype, *shape: int) -> Tensor:
        return torch.zeros(shape, dtype=kind, device=self.device)

    def call(self, name: str, *arguments: Tensor | Job | int) -> None:
        given = [
            ctypes.c_void_p(x.data_ptr()) if isinstance(x, Tensor) else x
            for x in arguments
        ]
        if code := getattr(self.library, name)(*given):
            raise SystemExit(f"{name}: CUDA error {code}")

    def play(
        self, network: Quantised, nodes: int, budget: int, lookahead: float
    ) -> None:
        """Each warp searches `budget` nodes, at about `nodes` a move."""
        weights, starts = (
            self.moved(packed(network)),
            torch.cat([self.starts, self.entered]),
        )
        tensors = [weights, self.order, starts, self.tables.zero_()]
        tensors += [self.positions, self.targets, self.totals]
        seed = int(torch.randint(2**31, ()))
        numbers = [self.warps, len(starts), len(self.positions), nodes, budget, seed]
        self.call("play", Job(*(x.data_ptr() for x in tensors), *numbers, lookahead))
        before = self.samples
        self.samples, self.plies, self.games = self.totals.tolist()
        self.note_entered(torch.arange(before, self.samples, device=self.device))

    def note_entered(self, newest: Tensor) -> None:
        positions, targets = self.take(newest)
        ranks = positions[:, :SQUARES].unflatten(1, (9, 9))
        entered = (ranks[..., :4] == KING) | (ranks[..., 5:] == KING + WHITE)
        is_open = (targets[:, 0] - 0.5).abs() < 0.4
        wanted = int(ENTERED_SHARE * len(self.starts))
        self.entered = positions[entered.flatten(1).any(1) & is_open][:wanted]

    def take(self, numbers: Tensor) -> tuple[Tensor, Tensor]:
        places = numbers % len(self.positions)
        return self.positions[places], self.targets[places]

    def rows(self, positions: Tensor, out: Tensor) -> Tensor:
        """Fills `out` with the rows that the mover picks, and then the opponent, of each."""
        self.call("rows", positions, out, len(positions))
        return out

    def scores(self, network: Quantised, positions: Tensor) -> Tensor:
        weights, out = (
            self.moved(packed(network)),
            self.zeros(torch.int32, len(positions)),
        )
        self.call("scores", weights, positions, out, len(positions))
        return out.cpu()
