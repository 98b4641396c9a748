"""Exact tables of one round and of many. See docs/maths.md, "One round"."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.odds.spread import Spread
from engine.rules import TERRAIN, Faces, Round
from engine.rules.checks import of_type, whole
from engine.rules.sides import side_dice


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
    """The attacker's table and the defender's."""
    of_type(round_, Round, "A round")
    ours, theirs = round_.attack_dice, round_.defence_dice
    terrain, gear = _scoring(round_.terrain, theirs), _scoring(round_.gear, ours)
    return _counted(Round(ours, theirs, terrain, gear))


def _scoring(words: tuple[str, ...], dice: int) -> tuple[str, ...]:
    """A side's words in one form for all that throw alike, so that they share their tables."""
    eights = min(dice, side_dice(words).eights)
    others = [word for word in words if not TERRAIN[word].eights and not TERRAIN[word].extra_dice]
    return (*others, f"{eights}d8") if eights else tuple(others)


@lru_cache(maxsize=2048)
def _counted(round_: Round) -> tuple[RoundTable, RoundTable]:
    """Score every pair of hands.

    Order within a hand does not matter, so 5v5 takes 252 × 252 weighted hands and not 6^10 rolls.
    Nor do the lowest dice of the larger hand, which are never compared.
    """
    kept = round_.pairs + (round_.defender.highest_bonus < 0)  # a lowered die may lose its place
    ours, our_ways = _hands(round_.attacker.faces(round_.attack_dice), round_.pairs)
    theirs, their_ways = _hands(round_.defender.faces(round_.defence_dice), kept)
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


@lru_cache(maxsize=128)
def _hands(faces: tuple[int, ...], kept: int) -> tuple[Faces, NDArray[np.int64]]:
    """The highest `kept` dice of every hand as [die, hand], and the rolls that give each."""
    hands, ways = np.zeros((1, 0), np.int8), np.ones(1, np.int64)
    for die in faces:
        thrown = np.tile(np.arange(1, die + 1, dtype=np.int8), len(hands))
        hands = np.sort(np.column_stack([hands.repeat(die, axis=0), thrown]))[:, -kept:]
        codes = hands @ 10 ** np.arange(hands.shape[1])
        _, firsts, kinds = np.unique(codes, return_index=True, return_inverse=True)
        hands, ways = hands[firsts], np.bincount(kinds, ways.repeat(die)).astype(np.int64)
    return hands.T.copy(), ways
