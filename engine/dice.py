"""The dice stream, version 1: a frozen format, described in docs/verification.md."""

from hashlib import shake_256

import numpy as np

from engine.errors import RiskError
from engine.rules import Faces

SEED_BYTES = 32
_BLOCK_BYTES = 4096
_FACE_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))
_DROPPED = bytes(range(240, 256))  # 240 is a multiple of 6, so the rest are unbiased


class Dice:
    """An endless run of fair dice, fixed by a seed and a nonce."""

    def __init__(self, seed: bytes, nonce: int) -> None:
        if len(seed) != SEED_BYTES:
            raise RiskError(f"A seed is {SEED_BYTES} bytes, not {len(seed)}.")
        self._prefix = bytes(seed) + f"riskbot/1:{nonce:d}:".encode()
        self._blocks = 0
        self._ready = b""

    def peek(self, count: int) -> Faces:
        """The next dice, left in the stream."""
        parts, length = [self._ready], len(self._ready)
        while length < count:
            block = shake_256(b"%s%d" % (self._prefix, self._blocks)).digest(_BLOCK_BYTES)
            parts.append(block.translate(_FACE_OF_BYTE, _DROPPED))
            length += len(parts[-1])
            self._blocks += 1
        self._ready = b"".join(parts)
        return np.frombuffer(self._ready, np.int8, count)

    def take(self, count: int) -> Faces:
        """The next dice, used up."""
        faces = self.peek(count)
        self._ready = self._ready[count:]
        return faces
