"""Exact tables of one round and of many. See docs/maths.md, "One round"."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.odds.spread import Spread
from engine.rules import Faces, Round
from engine.rules.checks import of_type, whole


@dataclass(frozen=True)
class RoundTable:
    """How many of a round's rolls cost one side 0, 1, 2 … armies, and what follows from that."""

    counts: tuple[int, ...]
    chances: tuple[float, ...]
    mean: Fraction
    variance: float

    @property
    def pairs(self) -> int:
        return len(self.counts) - 1


def round_odds(
    attack_dice: int, defence_dice: int, *terrain: str, gear: tuple[str, ...] = ()
) -> tuple[Fraction, ...]:
    """The exact chances of one round, indexed by the attacker's loss."""
    counts = round_tables(Round(attack_dice, defence_dice, terrain, gear))[0].counts
    return tuple(Fraction(count, sum(counts)) for count in counts)


@lru_cache(maxsize=2048)
def round_tables(round_: Round) -> tuple[RoundTable, RoundTable]:
    """The attacker's table and the defender's.

    Order within a hand does not matter, so 5v5 takes 252 × 252 weighted hands and not 6^10 rolls.
    """
    of_type(round_, Round, "A round")
    ours, our_ways = _hands(round_.attacker.faces(round_.attack_dice))
    theirs, their_ways = _hands(round_.defender.faces(round_.defence_dice))
    losses = round_.attacker_losses(ours[:, :, None], theirs[:, None, :])
    # Floats multiply far quicker, and sums of at most 8^5 rolls are exact in them.
    weights = their_ways.astype(np.float32)
    by_hand = ((losses == loss).astype(np.float32) @ weights for loss in range(round_.pairs + 1))
    counts = [int(our_ways @ rolls.astype(np.int64)) for rolls in by_hand]
    return _table(counts), _table(counts[::-1])


def losses_over(round_: Round, rounds: int) -> Spread:
    """The attacker's total loss over that many rounds, by repeated squaring."""
    one = Spread(0, np.array(round_tables(round_)[0].chances))
    total = Spread.point(0)
    for bit in format(whole(rounds, "The rounds"), "b"):
        total = total.plus(total).trimmed()
        if bit == "1":
            total = total.plus(one)
    return total.shifted(0, 1 / total.total)


def _table(counts: list[int]) -> RoundTable:
    rolls = sum(counts)
    mean = Fraction(sum(loss * count for loss, count in enumerate(counts)), rolls)
    square = Fraction(sum(loss**2 * count for loss, count in enumerate(counts)), rolls)
    return RoundTable(
        tuple(counts), tuple(n / rolls for n in counts), mean, float(square - mean**2)
    )


@lru_cache(maxsize=32)
def _hands(faces: tuple[int, ...]) -> tuple[Faces, NDArray[np.int64]]:
    """Every sorted hand of dice with these faces as [die, hand], and the rolls that give each."""
    ways: Counter[tuple[int, ...]] = Counter({(): 1})
    for die in faces:
        smaller, ways = ways, Counter()
        for hand, rolls in smaller.items():
            for face in range(1, die + 1):
                ways[tuple(sorted((*hand, face)))] += rolls
    return np.array(list(ways), np.int8).T, np.array(list(ways.values()), np.int64)
