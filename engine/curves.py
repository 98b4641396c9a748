"""Curves: a chance for every count of one side's armies at once, worked backwards.

`curve[n]` is the chance of success with n fighters (or defenders). docs/plans.md derives the
method. Every term is positive, so rounding stays near 1e-15 of each chance, however small it is.
"""

from collections import deque
from math import ceil, log

import numpy as np

from engine.rounds import round_tables
from engine.rules import Round
from engine.spread import TAIL, Chances

Curve = Chances

ATTACKER, DEFENDER = 0, 1


def sweep(full: Round, side: int, enemies: int, after: Curve) -> Curve:
    """The curve of `side` before a fair battle with that many enemies.

    `after[n]` is its chance of success once it has won with n left; `after[0]` must be 0.
    Several curves may stand side by side, as columns.
    """
    our_dice, their_dice = _as_seen_by(side, full.attack_dice, full.defence_dice)
    rows = deque([after], maxlen=full.pairs)  # rows[j] faces j + 1 enemies fewer than the next
    for facing in range(1, enemies + 1):
        if facing <= their_dice:
            rounds = [
                full.limited_to(*_as_seen_by(side, dice, facing)) for dice in range(1, our_dice + 1)
            ]
            tables = [round_tables(round_)[side].chances for round_ in rounds]
        rows.appendleft(_next_row(rows, tables))
    return rows[0]


def _as_seen_by(side: int, ours: int, theirs: int) -> tuple[int, int]:
    return (ours, theirs) if side == ATTACKER else (theirs, ours)


def _next_row(rows: deque[Curve], tables: list[tuple[float, ...]]) -> Curve:
    """V[n, e] = Σ pᵢ·V[n − i, e − k + i] for one e. `tables[c - 1]` is p with c of our dice."""
    row = np.zeros_like(rows[0])
    size, dice = len(row), len(tables)
    for count, chances in enumerate(tables[: min(dice, size) - 1], 1):  # short of dice
        k = len(chances) - 1
        killing = sum(chances[loss] * rows[k - loss - 1][count - loss] for loss in range(k))
        row[count] = killing + chances[k] * row[count - k]
    if size <= dice:
        return row

    *kills, q = tables[-1]
    k = len(kills)
    for loss, chance in enumerate(kills):
        row[dice:] += chance * rows[k - loss - 1][dice - loss : size - loss]
    # A round that kills nobody stays in this row: V[n] += q·V[n − k]. Doubling sums the series.
    series, shift = row[dice - k :], k
    longest = min(len(series), k * ceil(TAIL / -log(q)))
    while shift < longest:
        series[shift:] += q * series[:-shift]
        shift, q = 2 * shift, q * q
    return row


class FairWins:
    """How `side` wins one fair battle, for every count that it may start with, up to `most`.

    A side that ends with a full hand was never short of dice, so the chance of that ending
    depends only on the loss. Only the few smaller endings need a column each.
    """

    def __init__(self, full: Round, side: int, enemies: int, most: int) -> None:
        self._dice, _ = _as_seen_by(side, full.attack_dice, full.defence_dice)
        self._size = most + 1
        endings = np.eye(max(most, self._dice) + 1, self._dice, k=-1)  # 1, 2 … a full hand left
        columns = sweep(full, side, enemies, endings)
        self._short = columns[: self._size, :-1].copy()  # [start, left - 1]
        by_loss = columns[self._dice :, -1]
        tail = by_loss[::-1].cumsum()  # the heaviest losses are left off, up to 1e-17 of the wins
        self._by_loss = by_loss[: len(by_loss) - tail.searchsorted(1e-17 * tail[-1])].copy()

    def before(self, after: Curve) -> Curve:
        """The same as `sweep`, in one convolution."""
        if self._size <= self._dice:
            return self._short[:, : self._size - 1] @ after[1:]
        curve = self._short @ after[1 : self._dice]
        full_hands = after[self._dice :]
        curve[self._dice :] += np.convolve(full_hands, self._by_loss)[: len(full_hands)]
        return curve

    def by_loss(self) -> Chances:
        """[start, loss]: the chance of winning with that loss."""
        losses = np.concatenate([self._by_loss, np.zeros(self._dice)])
        starts, width = np.arange(self._size), len(losses)
        wins = np.where(np.arange(width) <= starts[:, None] - self._dice, losses, 0)
        for left, column in enumerate(self._short.T, 1):
            within = starts[left : left + width]
            wins[within, within - left] = column[within]
        return wins
