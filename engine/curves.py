"""Curves: a chance for every count of one side's armies, worked backwards. See docs/plans.md.

`curve[n]` is the chance of success with n fighters, or with n defenders.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.balanced import balanced_chance, balanced_wins
from engine.every_stack import ATTACKER, FairWins, fair_wins, swept
from engine.flow import fought_out
from engine.rules import Defence, Round
from engine.spread import Chances, Spread

Curve = Chances
Before = Callable[[Curve], Curve]

# A chance of exactly 1 means that nothing can go wrong, so rounding must never produce it.
NEARLY_SURE = float(np.nextafter(1, 0))
_ROWS_AT_ONCE = 256  # bounds the memory that balancing takes


def before_battle(full: Round, side: int, enemies: int, most: int, balanced: bool) -> Before:
    """What turns the curve of `side` after it has won into its curve before the battle.

    Curves run from 0 to `most`. The work is done here, once: each use is one product.
    """
    fair = fair_wins(full, side, enemies, most)
    if balanced:
        return _BalancedWins(fair).before
    return lambda after: np.minimum(fair.before(after), NEARLY_SURE)


def moved_in(onwards: Curve) -> Curve:
    """The curve by the armies that enter a territory, one of whom stays to hold it."""
    return np.concatenate([[0.0], onwards[:-1]])


def campaign_curve(defence: Defence) -> Curve:
    """The chance of a campaign by its fighters, up to the limit."""
    most = defence.most_armies
    curve = np.ones(most + 1)
    for place, territory in reversed(list(enumerate(defence.path))):
        full, after = defence.full_round(place), moved_in(curve)
        if defence.balanced:
            curve = before_battle(full, ATTACKER, territory.armies, most, balanced=True)(after)
        else:
            curve = np.minimum(_before_once(full, territory.armies, after), 1)
    return curve


def _before_once(full: Round, defenders: int, after: Curve) -> Curve:
    """The attacker's curve before a fair battle that no other curve will pass through."""
    if after[: full.attack_dice].any():
        return swept(full, ATTACKER, defenders, after)
    # Only a full hand can do the rest, so only the loss matters: that of the largest stack.
    most = len(after) - 1
    survivors, _ = fought_out(full, Spread.point(most), defenders)
    losses = survivors.at_least(full.attack_dice).taken_from(most)
    return Spread(0, after).plus(losses).below(most + 1).dense(most)


class _BalancedWins:
    """Balancing cuts off both tails, so every start has its wins in one narrow band of losses."""

    def __init__(self, fair: FairWins) -> None:
        wins = fair.by_loss()
        size = len(wins)
        self._always_wins = balanced_chance(wins.sum(axis=1)) == 1
        for first in range(0, size, _ROWS_AT_ONCE):
            rows = wins[first : first + _ROWS_AT_ONCE]
            rows[:] = balanced_wins(rows)

        losses = np.flatnonzero(wins.sum(axis=0))
        least, most = (losses[0], losses[-1]) if len(losses) else (0, 0)
        self._wins = wins[:, least : most + 1][:, ::-1].copy()  # [n, j] ends with n - most + j
        self._after = np.zeros(most + size)  # room for a curve, behind `most` zeros
        self._endings = sliding_window_view(self._after, most - least + 1)[:size]  # likewise

        # The places in `_after` of each start's worst and best possible endings.
        possible, starts = self._wins > 0, np.arange(size)
        self._worst = starts + possible.argmax(axis=1)
        self._best = starts + most - least - possible[:, ::-1].argmax(axis=1)

    def before(self, after: Curve) -> Curve:
        self._after[-len(after) :] = after
        curve: Curve = np.minimum(np.vecdot(self._wins, self._endings), NEARLY_SURE)
        risky = self._after < 1
        risks = risky.cumsum()
        no_risk = (risks[self._best] == risks[self._worst]) & ~risky[self._worst]
        curve[self._always_wins & no_risk] = 1
        return curve
