"""A HalfKP `nn.bin` of seeded random weights, for comparing two readers.

The ranges leave each layer partly clamped and partly not, so that every weight matters.
The hashes are left at zero: YaneuraOu only warns about them.
"""

import random
import struct
from pathlib import Path

VERSION = 0x7AF32F16
INPUTS = 81 * 1548
ARCHITECTURE = (
    "Features=HalfKP(Friend)[125388->{0}x2],Network=AffineTransform[1<-{2}]("
    "ClippedReLU[{2}](AffineTransform[{2}<-{1}](ClippedReLU[{1}]("
    "AffineTransform[{1}<-{3}](InputSlice[{3}(0:{3})])))))"
)
NO_HASH = bytes(4)
# Each unit's weights are padded to this many.
PADDING = 32


def write(path: Path, shape: str, seed: int) -> None:
    """`shape` is such as 512x2-16-32."""
    width, first, second = map(int, shape.replace("x2-", "-").split("-"))
    name = ARCHITECTURE.format(width, first, second, 2 * width).encode()
    # Inputs, outputs and the largest weight.
    layers = [(2 * width, first, 7), (first, second, 31), (second, 1, 127)]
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
        file.write(struct.pack("<III", VERSION, 0, len(name)) + name)
        file.write(NO_HASH + signed_words(width, 63))
        file.write(signed_words(INPUTS * width, 15))
        file.write(NO_HASH)
        for inputs, outputs, largest in layers:
            biases = [generator.randint(-2000, 4000) for _ in range(outputs)]
            file.write(struct.pack(f"<{outputs}i", *biases))
            for _ in range(outputs):
                file.write(signed_bytes(inputs, largest).ljust(PADDING, b"\0"))
