"""A HalfKP 256x2-32-32 `nn.bin` of seeded random weights, for comparing two readers.

The ranges leave each layer partly clamped and partly not, so that every weight matters.
The hashes are left at zero: YaneuraOu only warns about them.
"""

import random
import struct
from pathlib import Path

VERSION = 0x7AF32F16
INPUTS, WIDTH = 81 * 1548, 256
ARCHITECTURE = (
    b"Features=HalfKP(Friend)[125388->256x2],Network=AffineTransform[1<-32]("
    b"ClippedReLU[32](AffineTransform[32<-32](ClippedReLU[32]("
    b"AffineTransform[32<-512](InputSlice[512(0:512)])))))"
)
# Inputs, outputs and the largest weight.
LAYERS = [(2 * WIDTH, 32, 7), (32, 32, 31), (32, 1, 127)]
NO_HASH = bytes(4)


def write(path: Path, seed: int) -> None:
    generator = random.Random(seed)

    def signed_bytes(count: int, largest: int) -> bytes:
        table = bytes((byte % (2 * largest + 1) - largest) % 256 for byte in range(256))
        return generator.randbytes(count).translate(table)

    def signed_words(count: int, largest: int) -> bytearray:
        low = signed_bytes(count, largest)
        words = bytearray(2 * count)
        words[0::2] = low
        words[1::2] = low.translate(bytes(128) + b"\xff" * 128)
        return words

    with path.open("wb") as file:
        file.write(struct.pack("<III", VERSION, 0, len(ARCHITECTURE)) + ARCHITECTURE)
        file.write(NO_HASH + signed_words(WIDTH, 63))
        file.write(signed_words(INPUTS * WIDTH, 15))
        file.write(NO_HASH)
        for inputs, outputs, largest in LAYERS:
            biases = [generator.randint(-2000, 4000) for _ in range(outputs)]
            file.write(struct.pack(f"<{outputs}i", *biases))
            file.write(signed_bytes(inputs * outputs, largest))
