"""The program's stored files, and a network's whole numbers. `docs/engine.md` has the layout."""

import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

ROWS, WIDTH, HIDDEN, LAST_HIDDEN = 16_168, 256, 16, 32
LAYERS = [(WIDTH, HIDDEN), (HIDDEN, LAST_HIDDEN), (LAST_HIDDEN, 1)]
NETWORK = "network 3"


def payload(path: Path, kind: str) -> bytes:
    header, content = f"kansosen {kind}\n".encode(), path.read_bytes()
    body, checksum = content[:-4], int.from_bytes(content[-4:], "little")
    if not body.startswith(header) or zlib.crc32(body) != checksum:
        raise SystemExit(f"{path}: not a sound file of the kind and version '{kind}'")
    return body[len(header) :]


class Quantised(NamedTuple):
    biases: np.ndarray
    rows: np.ndarray
    # Each layer's biases, and its weights by output and then input.
    layers: list[tuple[np.ndarray, np.ndarray]]

    @classmethod
    def read(cls, path: Path) -> "Quantised":
        rest = memoryview(payload(path, NETWORK))

        def take(kind: str, *shape: int) -> np.ndarray:
            nonlocal rest
            numbers = np.frombuffer(rest, kind, int(np.prod(shape)))
            rest = rest[numbers.nbytes :]
            return numbers.reshape(shape).copy()

        take("<f4", 1)
        biases, rows = take("<i2", WIDTH), take("<i2", ROWS, WIDTH)
        layers = [(take("<i4", out), take("i1", out, ins)) for ins, out in LAYERS]
        return cls(biases, rows, layers)

    def write(self, path: Path) -> None:
        parts = [np.ones(1, "<f4"), self.biases.astype("<i2"), self.rows.astype("<i2")]
        for biases, weights in self.layers:
            parts += [biases.astype("<i4"), weights.astype("i1")]
        body = f"kansosen {NETWORK}\n".encode() + b"".join(x.tobytes() for x in parts)
        draft = path.with_suffix(".draft")
        draft.write_bytes(body + zlib.crc32(body).to_bytes(4, "little"))
        draft.replace(path)
