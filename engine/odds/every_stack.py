"""One battle with fair dice, for every size of stack at once. See docs/maths.md, "Every stack".

It is worked backwards, one enemy at a time. Every term is positive, so rounding stays in
proportion to each chance, however small that is.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from math import ceil, log

import numpy as np

from engine.odds.rounds import round_tables
from engine.odds.spread import TAIL, Chances, Spread
from engine.rules import Round

ATTACKER, DEFENDER = 0, 1

# A chance of exactly 1 means that nothing can go wrong, so rounding must never produce it.
NEARLY_SURE = float(np.nextafter(1, 0))


class FairWins:
    """How one side wins a battle, for every count that it may start with.

    A side that ends with a full hand was never short of dice, so the chance of that ending
    depends only on the loss. Only the few smaller endings need a column each.
    """

    def __init__(self, ending_with: Chances, most: int) -> None:
        """Keep the wins for 0 … `most`. `ending_with[start, left - 1]` goes up to a full hand."""
        self._size, self._dice = most + 1, ending_with.shape[1]
        self._short = ending_with[: self._size, :-1].copy()
        by_loss = ending_with[self._dice :, -1]
        tail = by_loss[::-1].cumsum()  # the heaviest losses are left off, up to 1e-17 of the wins
        self._by_loss = by_loss[: len(by_loss) - tail.searchsorted(1e-17 * tail[-1])].copy()

    def before(self, after: Chances) -> Chances:
        """The curve before the battle, from that after it: `swept`, in one convolution."""
        if self._size <= self._dice:
            return self._short[:, : self._size - 1] @ after[1:]
        curve = self._short @ after[1 : self._dice]
        full_hands = after[self._dice :]
        curve[self._dice :] += np.convolve(full_hands, self._by_loss)[: len(full_hands)]
        return np.minimum(curve, NEARLY_SURE, out=curve)

    def left(self, start: int) -> Chances:
        """[n]: the chance that so many win with n left, for n up to `start`."""
        full_hands = Spread(0, self._by_loss).taken_from(start).at_least(self._dice)
        return (Spread(1, self._short[start, :start]) + full_hands).dense(start)

    def by_loss(self) -> Chances:
        """[start, loss]: the chance of winning with that loss."""
        losses = np.concatenate([self._by_loss, np.zeros(self._dice)])
        starts, width = np.arange(self._size), len(losses)
        wins = np.where(np.arange(width) <= starts[:, None] - self._dice, losses, 0)
        for left, column in enumerate(self._short.T, 1):
            within = starts[left : left + width]
            wins[within, within - left] = column[within]
        return wins


def fair_wins(full: Round, side: int, enemies: int, most: int) -> FairWins:
    """The wins of `side` against that many enemies, for 0 … `most` of its own."""
    dice, _ = _as_seen_by(side, full.attack_dice, full.defence_dice)
    endings = np.eye(max(most, dice) + 1, dice, k=-1)
    return FairWins(swept(full, side, enemies, endings), most)


def fair_battles(full: Round, defenders: int, most: int) -> tuple[Chances, Chances]:
    """wins[fighters, fighters lost] and defeats[fighters, defenders left], for 0 … `most` fighters.

    Both come from one sweep, with a column for each side's wins with 1 up to a full hand left.
    """
    ours, theirs = full.attack_dice, full.defence_dice
    endings = np.eye(ours + theirs)
    row = np.zeros((max(most, ours) + 1, ours + theirs))
    row[1 : ours + 1] = endings[:ours]
    defeats = np.zeros((most + 1, defenders + 1))
    rows = _sweep(full, ATTACKER, defenders, row, beaten=list(endings[ours:]))
    for count, row in enumerate(rows, 1):
        if count >= theirs:  # the defenders lost count − theirs
            defeats[:, defenders - count + theirs] = row[: most + 1, -1]
    short = min(theirs - 1, defenders)
    defeats[:, 1 : short + 1] = row[: most + 1, ours : ours + short]
    return FairWins(row[:, :ours], most).by_loss(), defeats


def swept(full: Round, side: int, enemies: int, after: Chances) -> Chances:
    """[n]: the chance of success for n of `side`, before a battle with that many enemies.

    `after[n]` is that chance once it has won with n left, and `after[0]` must be 0.
    Several such curves may stand side by side, as columns.
    """
    (last,) = deque(_sweep(full, side, enemies, after), maxlen=1)
    return last


def _sweep(
    full: Round, side: int, enemies: int, after: Chances, beaten: Sequence[Chances] = ()
) -> Iterator[Chances]:
    """The curve against 1, 2 … enemies. Losing to e of them is worth `beaten[e - 1]`, or else 0."""
    our_dice, their_dice = _as_seen_by(side, full.attack_dice, full.defence_dice)
    rows = deque([after], maxlen=full.pairs)  # rows[j] faces j + 1 enemies fewer than the next
    for facing in range(1, enemies + 1):
        if facing <= their_dice:
            hands = (_as_seen_by(side, dice, facing) for dice in range(1, our_dice + 1))
            tables = [round_tables(full.limited_to(*hand))[side].chances for hand in hands]
        rows.appendleft(_next_row(rows, tables, beaten[facing - 1] if facing <= len(beaten) else 0))
        yield rows[0]


def _next_row(
    rows: deque[Chances], tables: list[tuple[float, ...]], beaten: Chances | float
) -> Chances:
    """The curve against one enemy more, from the curves against fewer.

    It is V[n, e] = Σ pᵢ·V[n − i, e − k + i] for one e. `tables[c - 1]` is p with c of our dice.
    """
    row = np.zeros_like(rows[0])
    row[0] = beaten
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


def _as_seen_by(side: int, ours: int, theirs: int) -> tuple[int, int]:
    return (ours, theirs) if side == ATTACKER else (theirs, ours)
