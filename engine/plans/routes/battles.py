"""Battles in brief, for a search that looks at thousands: a chance, and what is left on average.

Small battles come from an exact table, and large ones from the normal distribution.
"""

from functools import lru_cache
from math import erfc, exp, pi, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.odds.rounds import round_tables
from engine.rules import Round, Rules

_TABLED = 40  # armies a side
_SMALL = 8  # beyond so many defenders, each one more costs the same
_FAR = 1e9


class MeanBattle(NamedTuple):
    win: float
    survivors: float  # fighters left after a win, on average
    variance: float  # the variance of that
    holdouts: float  # defenders left after a defeat, on average


class Battles:
    """The battles of one set of dice. It is never changed once made."""

    def __init__(self, rules: Rules) -> None:
        self.dice = rules.attack_dice
        ours, theirs = round_tables(rules.full_round())
        self.price = float(ours.mean / theirs.mean)  # fighters lost for each defender
        self.variance = ours.variance * (1 + self.price) ** 2 / float(theirs.mean)  # of that
        self._table = _exact(rules)
        small = [_TABLED + 1 - self._table[_TABLED][count].survivors for count in range(_SMALL + 1)]
        self._counts = np.array([*range(_SMALL + 1), _SMALL + _FAR])
        self._tolls = np.array([*small, small[-1] + _FAR * self.price])
        self._small = small

    def toll(self, defenders: float) -> float:
        """The armies that a large stack uses up on a territory, with the one that stays there."""
        if defenders < _SMALL:
            return self._small[round(defenders)]
        return self._small[_SMALL] + (defenders - _SMALL) * self.price

    def tolls(self, defenders: NDArray[np.floating[Any]]) -> NDArray[np.float32]:
        return np.asarray(np.interp(defenders, self._counts, self._tolls), np.float32)

    def fight(self, fighters: float, defenders: float, variance: float = 0.0) -> MeanBattle:
        """A battle to the end, by a stack whose size has this mean and variance."""
        if variance < 0.5:
            return self._sure(fighters, defenders)
        step = min(sqrt(variance), max(fighters - 1, 0))
        low, high = self._sure(fighters - step, defenders), self._sure(fighters + step, defenders)
        wins, defeats = low.win + high.win + 1e-12, 2 - low.win - high.win + 1e-12
        share = high.win / wins
        gap = high.survivors - low.survivors
        return MeanBattle(
            (low.win + high.win) / 2,
            low.survivors + share * gap,
            low.variance + share * (high.variance - low.variance) + share * (1 - share) * gap**2,
            low.holdouts + (1 - high.win) / defeats * (high.holdouts - low.holdouts),
        )

    def _sure(self, fighters: float, defenders: float) -> MeanBattle:
        row, column = round(fighters), round(defenders)
        if row <= _TABLED and column <= _TABLED:
            win, survivors, variance, holdouts = self._table[row][column]
            return MeanBattle(win, max(1.0, survivors + fighters - row), variance, holdouts)
        spread = sqrt(self.variance * defenders)
        margin = (fighters + 1 - self.toll(defenders)) / spread
        win, above, narrowing = _above_zero(margin)
        below = _above_zero(-margin)[1]
        holdouts = min(defenders, max(1.0, below * spread / self.price))
        return MeanBattle(
            win, min(fighters, max(1.0, above * spread)), narrowing * spread**2, holdouts
        )


@lru_cache(maxsize=4)
def battles_of(rules: Rules) -> Battles:
    return Battles(rules)


def _above_zero(mean: float) -> tuple[float, float, float]:
    """For a normal of variance 1: its chance of being above 0, and its mean and variance if so."""
    mean = max(mean, -8.0)
    chance = erfc(-mean / sqrt(2)) / 2
    lift = exp(-(mean**2) / 2) / sqrt(2 * pi) / chance
    return chance, mean + lift, 1 - lift * (mean + lift)


def _exact(rules: Rules) -> list[list[MeanBattle]]:
    """`[fighters][defenders]`, each worked out from the smaller battles that it can turn into."""
    size = range(_TABLED + 1)
    throws = {
        (ours, theirs): round_tables(Round(ours, theirs))[0].chances
        for ours in range(1, rules.attack_dice + 1)
        for theirs in range(1, rules.defence_dice + 1)
    }
    # The chance of a win, and the expected fighters left, their square, and defenders left.
    sums = np.zeros((len(size), len(size), 4))
    sums[0, :, 3] = size
    sums[:, 0, :3] = np.vander(size, 3, increasing=True)
    for fighters in size[1:]:
        for defenders in size[1:]:
            chances = throws[min(fighters, rules.attack_dice), min(defenders, rules.defence_dice)]
            pairs = len(chances) - 1
            for lost, chance in enumerate(chances):
                sums[fighters, defenders] += (
                    chance * sums[fighters - lost, defenders - pairs + lost]
                )

    def battle(win: float, left: float, square: float, holdouts: float) -> MeanBattle:
        survivors = left / win if win else 1.0
        variance = square / win - survivors**2 if win else 0.0
        return MeanBattle(win, survivors, variance, max(1.0, holdouts / max(1 - win, 1e-9)))

    return [[battle(*cell) for cell in row] for row in sums.tolist()]
