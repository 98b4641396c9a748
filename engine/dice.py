"""The dice stream, version 1, and fair choices from it: frozen, as in docs/verification.md."""

from collections.abc import Iterable
from hashlib import shake_256
from typing import TypeVar

import numpy as np

from engine.errors import RiskError
from engine.rules import Draw, Faces, PlainDice
from engine.rules.checks import of_type, whole

T = TypeVar("T")

SEED_BYTES = 32
_BLOCK_BYTES = 4096
_D6_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))
_D8_OF_BYTE = bytes(byte % 8 + 1 for byte in range(256))
_DROPPED = bytes(range(240, 256))  # 240 is a multiple of 6 and of 8, so the rest are unbiased


class Dice:
    """An endless run of fair dice, fixed by a seed and a nonce. Each die uses one byte."""

    def __init__(self, seed: bytes, nonce: int) -> None:
        if not isinstance(seed, bytes | bytearray | memoryview):  # a seed is never shown
            raise RiskError(f"A seed is {SEED_BYTES} bytes, not a {type(seed).__name__}.")
        if len(seed) != SEED_BYTES:
            raise RiskError(f"A seed is {SEED_BYTES} bytes, not {len(seed)}.")
        nonce = whole(nonce, "A nonce", least=None)
        self._prefix = bytes(seed) + f"riskbot/1:{nonce:d}:".encode()
        self._blocks = 0
        self._ready = b""

    def peek(self, count: int) -> Faces:
        """The next dice, left in the stream."""
        return np.frombuffer(self._bytes(count).translate(_D6_OF_BYTE), np.int8)

    def peek_eights(self, count: int) -> Faces:
        """What the next dice show if they are d8s."""
        return np.frombuffer(self._bytes(count).translate(_D8_OF_BYTE), np.int8)

    def take(self, count: int) -> Faces:
        """The next dice, used up."""
        faces = self.peek(count)
        self.skip(count)
        return faces

    def skip(self, count: int) -> None:
        """Use up the next dice unseen."""
        self._fill(count)
        self._ready = self._ready[count:]

    def roll(self, plain: PlainDice) -> tuple[int, ...]:
        """Plain dice, in the order thrown."""
        count, sides = of_type(plain, PlainDice, "Plain dice").count, plain.sides
        if sides not in (6, 8):
            return tuple(below(sides, self) + 1 for _ in range(count))
        faces = self.peek(count) if sides == 6 else self.peek_eights(count)
        self.skip(count)
        return tuple(faces.tolist())

    def draw(self, draw: Draw) -> tuple[int, ...]:
        """The items' places in their list, from 1, in the order drawn."""
        if of_type(draw, Draw, "A draw").only_one:
            return (below(draw.items, self) + 1,)
        return shuffled(range(1, draw.items + 1), self)

    def _bytes(self, count: int) -> bytes:
        self._fill(count)
        return self._ready[:count]

    def _fill(self, count: int) -> None:
        count = whole(count, "The number of dice")
        parts, length = [self._ready], len(self._ready)
        while length < count:
            block = shake_256(b"%s%d" % (self._prefix, self._blocks)).digest(_BLOCK_BYTES)
            parts.append(block.translate(None, _DROPPED))
            length += len(parts[-1])
            self._blocks += 1
        self._ready = b"".join(parts)


def below(count: int, dice: Dice) -> int:
    """One of 0 … count − 1, each as likely: dice as base-6 digits, thrown again if too high."""
    digits = 0
    while 6**digits < count:
        digits += 1
    fair = 6**digits // count * count
    while True:
        number = 0
        for face in dice.take(digits).tolist():
            number = number * 6 + face - 1
        if number < fair:
            return number % count


def shuffled(things: Iterable[T], dice: Dice) -> tuple[T, ...]:
    """The things in a fair random order, drawn one by one as from a hat."""
    hat = list(things)
    return tuple(hat.pop(below(left, dice)) for left in range(len(hat), 0, -1))
