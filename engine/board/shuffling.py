"""Fair choices from the dice stream: a frozen method, described in docs/board-format.md."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

from engine.dice import SEED_BYTES, Dice
from engine.errors import RiskError

T = TypeVar("T")


def board_key(seed: bytes, nonce: int) -> bytes:
    """The seed of a game's deal and decks. No attack is rolled from it, whatever its nonce."""
    return _key(seed, "board", nonce)


def mission_key(seed: bytes, nonce: int) -> bytes:
    """The seed of a game's missions, which the deal and the decks tell nothing of."""
    return _key(seed, "missions", nonce)


def _key(seed: bytes, purpose: str, nonce: int) -> bytes:
    if len(seed) != SEED_BYTES:
        raise RiskError(f"A seed is {SEED_BYTES} bytes, not {len(seed)}.")
    return sha256(seed + f"riskbot/{purpose}/1:{nonce:d}".encode()).digest()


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
