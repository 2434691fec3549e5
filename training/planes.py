"""Reads the file that `kansosen study planes` writes.

crates/policy/src/planes.rs says what the planes mean.
"""

# mypy: disable-error-code="import-not-found"

import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

VERSION = 1
BOARD_PLANES, FLAGS, MOVE_PLANES, SQUARES = 66, 58, 27, 81
LABELS = MOVE_PLANES * SQUARES
BITS = [BOARD_PLANES * SQUARES, FLAGS, LABELS]
ROW = np.dtype([("played", "<u2"), ("bits", "u1", -(-sum(BITS) // 8))])

# Left and right change places in the ways that a move arrives. Drops stay as they are.
WAYS = [0, 1, 3, 2, 5, 4, 7, 6, 9, 8]
MIRRORED_PLANES = WAYS + [10 + way for way in WAYS] + list(range(20, MOVE_PLANES))
MIRRORED = torch.arange(LABELS).view(-1, 9, 9)[MIRRORED_PLANES].flip(1).flatten()


@dataclass
class Batch:
    planes: torch.Tensor
    legal: torch.Tensor
    played: torch.Tensor

    def mirrored(self, count: int) -> "Batch":
        """The same, with the first `count` positions reflected in the centre file."""
        labels = MIRRORED.to(self.played.device)
        self.planes[:count] = self.planes[:count].flip(2)
        self.legal[:count] = self.legal[:count, labels]
        self.played[:count] = labels[self.played[:count]]
        return self


class Positions:
    """The rows stay on disk, so a collection may be larger than memory."""

    def __init__(self, path: Path, device: str) -> None:
        header = f"kansosen planes {VERSION}\n".encode()
        with path.open("rb") as file:
            if file.read(len(header)) != header:
                sys.exit(
                    f"{path} is not a planes file of version {VERSION};"
                    " make one with `kansosen study planes`"
                )
        whole = np.memmap(path, mode="r")
        self.checksum = zlib.crc32(whole[:-4].data)
        if self.checksum != int.from_bytes(whole[-4:].tobytes(), "little"):
            sys.exit(f"{path} is damaged or cut short; write it again")
        held_out = int.from_bytes(whole[len(header) :][:8].tobytes(), "little")
        self.rows = whole[len(header) + 8 : -4].view(ROW)
        self.held_out = torch.arange(held_out)
        self.training = torch.arange(held_out, len(self.rows))
        self.device = device

    def batch(self, places: torch.Tensor) -> Batch:
        rows = self.rows[places.numpy()]
        bits = np.unpackbits(rows["bits"], axis=1, count=sum(BITS), bitorder="little")
        board, flags, legal = torch.from_numpy(bits).to(self.device).split(BITS, dim=1)
        board, flags = board.unflatten(1, (-1, 9, 9)), flags[:, :, None, None]
        planes = torch.cat([board, flags.expand(-1, -1, 9, 9)], dim=1)
        planes = planes.to(torch.float32, memory_format=torch.channels_last)
        played = torch.from_numpy(rows["played"].astype(np.int64)).to(self.device)
        return Batch(planes, legal.bool(), played)
