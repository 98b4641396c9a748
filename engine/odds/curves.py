"""Curves: a chance for every count of one side's armies, worked backwards. See docs/maths.md.

`curve[n]` is the chance of success with n fighters, or with n defenders.
"""

from typing import Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from engine.odds.balanced import balanced_band, balanced_chance, balanced_wins
from engine.odds.every_stack import (
    ATTACKER,
    DEFENDER,
    NEARLY_SURE,
    FairWins,
    fair_battles,
    fair_wins,
    swept,
)
from engine.odds.flow import fought_out
from engine.odds.spread import Chances, Spread
from engine.rules import Defence, Round

Curve = Chances


class Wins(Protocol):
    """How one side wins one battle, for every count that it may start with."""

    def before(self, after: Curve) -> Curve:
        """Its curve before the battle, given that by what it has left once it has won."""

    def left(self, start: int) -> Chances:
        """[n]: the chance that so many win with n left, for n up to `start`."""


def wins_of(full: Round, side: int, enemies: int, most: int, balanced: bool) -> Wins:
    """The wins of `side` against that many enemies, for 0 … `most` of its own.

    The work is done here, once: each use is one product.
    """
    fair = fair_wins(full, side, enemies, most)
    return BalancedWins(fair) if balanced else fair


def moved_in(onwards: Curve) -> Curve:
    """The curve by the armies that enter a territory, one of whom stays to hold it."""
    return np.concatenate([[0.0], onwards[:-1]])


def anybody_left(most: int) -> Curve:
    """The curve after a battle that only has to be won."""
    return moved_in(np.ones(most + 1))


def campaign_curve(defence: Defence, at_the_end: Curve | None = None) -> Curve:
    """The chance of a campaign by its fighters, up to the limit.

    With `at_the_end`, taking the last territory with n armies is worth only `at_the_end[n]`.
    """
    after = anybody_left(defence.most_armies) if at_the_end is None else at_the_end
    most = len(after) - 1
    for place, territory in reversed(list(enumerate(defence.path))):
        full = defence.full_round(place)
        if defence.balanced:
            curve = wins_of(full, ATTACKER, territory.armies, most, balanced=True).before(after)
        else:
            curve = np.minimum(_before_once(full, territory.armies, after), 1)
        after = moved_in(curve)
    return curve


def after_falling(full: Round, worth: Curve, most: int, balanced: bool) -> Curve:
    """[d]: what the defeats of d defenders are worth, if one that leaves n fighters is `worth[n]`.

    The attacker starts with the most fighters that `worth` has.
    """
    fighters = len(worth) - 1
    if not balanced:
        return swept(full, DEFENDER, fighters, np.zeros(most + 1), worth[1:])
    _, defeats = fair_battles(full, DEFENDER, fighters, most)
    return balanced_wins(defeats[:, ::-1]) @ worth[::-1]


def _before_once(full: Round, defenders: int, after: Curve) -> Curve:
    """The attacker's curve before a fair battle that no other curve will pass through."""
    if after[: full.attack_dice].any():
        return swept(full, ATTACKER, defenders, after)
    # Only a full hand can do the rest, so only the loss matters: that of the largest stack.
    most = len(after) - 1
    survivors, _ = fought_out(full, Spread.point(most), defenders)
    losses = survivors.at_least(full.attack_dice).taken_from(most)
    return Spread(0, after).plus(losses).below(most + 1).dense(most)


class BalancedWins:
    """One side's wins under Balanced Blitz, for every count that it may start with.

    Balancing cuts off both tails, so every start has its wins in one narrow band of losses.
    """

    def __init__(self, fair: FairWins) -> None:
        size = fair.size
        fair_chances = fair.before(anybody_left(size - 1))
        self._sure = np.flatnonzero(balanced_chance(fair_chances) == 1)
        losses, wins = balanced_band(fair, fair_chances)
        used = np.flatnonzero(wins.sum(axis=0))
        first, last = (used[0], used[-1]) if len(used) else (0, 0)
        least, most = losses[first], losses[last]
        self._wins = wins[:, first : last + 1][:, ::-1].copy()  # [n, j] ends with n - most + j
        self._most = most
        self._after = np.zeros(most + size)  # room for a curve, behind `most` zeros
        self._endings = sliding_window_view(self._after, most - least + 1)[:size]  # likewise

        # For each start that cannot lose: where its worst and best endings are in `_after`.
        possible = self._wins[self._sure] > 0
        self._below_worst = self._sure + possible.argmax(axis=1) - 1
        self._best = self._sure + most - least - possible[:, ::-1].argmax(axis=1)

    def before(self, after: Curve) -> Curve:
        self._after[-len(after) :] = after
        curve: Curve = np.minimum(np.vecdot(self._wins, self._endings), NEARLY_SURE)
        risks = (self._after < 1).cumsum()
        curve[self._sure[risks[self._best] == risks[self._below_worst]]] = 1
        return curve

    def left(self, start: int) -> Chances:
        band = Spread(start - self._most, self._wins[start])
        return band.at_least(0).dense(start)

    def fewest_left(self) -> NDArray[np.intp]:
        """[start]: the fewest that it can be left with, which is 0 if it can lose."""
        fewest = np.zeros(len(self._wins), np.intp)
        fewest[self._sure] = self._below_worst + 1 - self._most
        return fewest
