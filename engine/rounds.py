"""Exact tables of one round and of many. See docs/maths.md, "One round"."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from engine.rules import MAX_DICE, Faces, Round
from engine.scanning import checked_dice
from engine.spread import Spread


@dataclass(frozen=True)
class Table:
    """How many of a round's rolls cost one side 0, 1, 2 … armies, and what follows from that."""

    counts: tuple[int, ...]
    chances: tuple[float, ...]
    mean: Fraction
    variance: float

    @property
    def pairs(self) -> int:
        return len(self.counts) - 1


def round_odds(attack_dice: int, defence_dice: int, *terrain: str) -> tuple[Fraction, ...]:
    """The exact chances of one round, indexed by the attacker's loss."""
    counts = round_tables(Round(*checked_dice(attack_dice, defence_dice), terrain))[0].counts
    return tuple(Fraction(count, sum(counts)) for count in counts)


@lru_cache(maxsize=2048)
def round_tables(round_: Round) -> tuple[Table, Table]:
    """The attacker's table and the defender's.

    Order within a hand does not matter, so 5v5 takes 252 × 252 weighted hands and not 6^10 rolls.
    """
    ours, our_ways = _hands(round_.attack_dice)
    theirs, their_ways = _hands(round_.defence_dice)
    losses = round_.attacker_losses(ours[:, :, None], theirs[:, None, :])
    counts = [int(our_ways @ (losses == loss) @ their_ways) for loss in range(round_.pairs + 1)]
    return _table(counts), _table(counts[::-1])


def losses_over(round_: Round, rounds: int) -> Spread:
    """The attacker's total loss over that many rounds, by repeated squaring."""
    one = Spread(0, np.array(round_tables(round_)[0].chances))
    total = Spread.point(0)
    for bit in f"{rounds:b}":
        total = total.plus(total).trimmed()
        if bit == "1":
            total = total.plus(one)
    return total.shifted(0, 1 / total.total)


def _table(counts: list[int]) -> Table:
    rolls = sum(counts)
    mean = Fraction(sum(loss * count for loss, count in enumerate(counts)), rolls)
    square = Fraction(sum(loss**2 * count for loss, count in enumerate(counts)), rolls)
    return Table(tuple(counts), tuple(n / rolls for n in counts), mean, float(square - mean**2))


@lru_cache(maxsize=MAX_DICE)
def _hands(dice: int) -> tuple[Faces, NDArray[np.int64]]:
    """Every sorted hand as [die, hand], and the number of rolls that give each."""
    ways = Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice))
    return np.array(list(ways), np.int8).T, np.array(list(ways.values()), np.int64)
