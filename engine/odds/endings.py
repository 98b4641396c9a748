"""The ends of an attack with both sides' armies: under a stopping rule, neither need be gone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.odds.spread import NOTHING, Chances, Spread

Counts = NDArray[np.int64]
Lines = Sequence[tuple[int, Spread]]  # one side's count, and the chances of the other side's


@dataclass(frozen=True, eq=False)
class Endings:
    """The ways in which an attack ends: ending i leaves `fighters[i]` and `defenders[i]`.

    It has `chances[i]`. They run from the attacker's best to the worst: wins by the fighters lost,
    and then defeats by the defenders left.
    """

    fighters: Counts
    defenders: Counts
    chances: Chances
    won: NDArray[np.bool_]  # the attacker's goal was reached

    @staticmethod
    def of(by_fighters: Lines, by_defenders: Lines, down_to: int = 0) -> "Endings":
        """Gather and rank endings that are given line by line."""
        pairs = [np.broadcast_arrays(count, line.values) for count, line in by_fighters]
        pairs += [np.broadcast_arrays(line.values, count) for count, line in by_defenders]
        fighters, defenders = np.concatenate(pairs, axis=1)
        chances = np.concatenate([line.chances for _, line in [*by_fighters, *by_defenders]])
        won = defenders <= down_to
        first_key = np.where(won, -fighters, defenders)  # below 0 for every win
        second_key = np.where(won, defenders, -fighters)
        order = np.lexsort((second_key, first_key))
        return Endings(fighters, defenders, chances, won)._only(order[chances[order] > 0])

    @property
    def wins(self) -> "Endings":
        return self._only(np.flatnonzero(self.won))

    @property
    def defeats(self) -> "Endings":
        """The endings short of the goal, whether the attacker was beaten or stopped."""
        return self._only(np.flatnonzero(~self.won))

    @property
    def fighters_left(self) -> Spread:
        return self._spread_of(self.fighters)

    @property
    def defenders_left(self) -> Spread:
        return self._spread_of(self.defenders)

    def reweighed(self, chances: Chances) -> "Endings":
        """The same endings with other chances, less those that now have none."""
        every = Endings(self.fighters, self.defenders, chances, self.won)
        return every._only(np.flatnonzero(chances))

    def _only(self, places: NDArray[np.intp]) -> "Endings":
        return Endings(
            self.fighters[places], self.defenders[places], self.chances[places], self.won[places]
        )

    def _spread_of(self, counts: Counts) -> Spread:
        if not len(counts):
            return NOTHING
        first = int(counts.min())
        return Spread(first, np.asarray(np.bincount(counts - first, self.chances), np.float64))
