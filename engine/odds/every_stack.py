"""One battle with fair dice, for every size of stack at once. See docs/maths.md, "Every stack".

It is worked backwards, one enemy at a time, or from the borders alone if the enemies are many.
Every term is positive, so rounding stays in proportion to each chance, however small that is.
"""

from collections import deque
from collections.abc import Iterator
from math import ceil, log

import numpy as np

from engine.odds.bulk import visits
from engine.odds.rounds import round_tables
from engine.odds.spread import TAIL, Chances, Spread
from engine.rules import MAX_DICE, Round

ATTACKER, DEFENDER = 0, 1

# A chance of exactly 1 means that nothing can go wrong, so rounding must never produce it.
NEARLY_SURE = float(np.nextafter(1, 0))

_MOST_VISITS = 3_100_000  # cells, of eight bytes each
_LOSSES_AT_ONCE = 256


class FairWins:
    """How one side wins a battle, for every count that it may start with.

    A side that ends with a full hand was never short of dice, so the chance of that ending
    depends only on the loss. Only the few smaller endings need a column each.
    """

    def __init__(self, ending_with: Chances, most: int) -> None:
        """Keep the wins for 0 … `most`. `ending_with[start, left - 1]` goes up to a full hand."""
        self.size, self._dice = most + 1, ending_with.shape[1]
        self._short = ending_with[: self.size, :-1].copy()
        by_loss = ending_with[self._dice :, -1]
        tail = by_loss[::-1].cumsum()  # the heaviest losses are left off, up to 1e-17 of the wins
        self._by_loss = by_loss[: len(by_loss) - tail.searchsorted(1e-17 * tail[-1])].copy()

    def before(self, after: Chances) -> Chances:
        """The curve before the battle, from that after it: `swept`, in one convolution."""
        if self.size <= self._dice:
            return self._short[:, : self.size - 1] @ after[1:]
        curve = self._short @ after[1 : self._dice]
        curve[self._dice :] += _convolved(after[self._dice :], self._by_loss)
        return np.minimum(curve, NEARLY_SURE, out=curve)

    def left(self, start: int) -> Chances:
        """[n]: the chance that so many win with n left, for n up to `start`."""
        full_hands = Spread(0, self._by_loss).taken_from(start).at_least(self._dice)
        return (Spread(1, self._short[start, :start]) + full_hands).dense(start)

    def by_loss(self, starts: range, losses: range | None = None) -> Chances:
        """[i, j]: the chance that the ith start wins with the jth of these losses, or of all."""
        losses = losses or range(len(self._by_loss) + self._dice)
        lost = np.arange(losses.start, losses.stop)
        full_hands = np.concatenate([self._by_loss, np.zeros(losses.stop)])[lost]
        spare = np.arange(starts.start, starts.stop)[:, None] - self._dice
        wins = np.where(lost <= spare, full_hands, 0)
        for left, column in enumerate(self._short.T, 1):
            least, end = (
                max(starts.start, losses.start + left),
                min(starts.stop, losses.stop + left),
            )
            within = np.arange(least, end)
            wins[within - starts.start, within - left - losses.start] = column[within]
        return wins

    def with_loss_under(self, loss: int) -> float:
        """The chance that the largest stacks win with a smaller loss than this."""
        return float(self._by_loss[:loss].sum())

    def usual_losses(self, low: float, high: float) -> range:
        """Losses that leave out less than `low` of the largest stacks' chance, and reach `high`."""
        least, most = self._by_loss.cumsum().searchsorted([low, high])
        return range(least, most + self._dice + 1)


def fair_wins(full: Round, side: int, enemies: int, most: int) -> FairWins:
    """The wins of `side` against that many enemies, for 0 … `most` of its own."""
    return FairWins(swept(full, side, enemies, _endings(full, side, most)), most)


def fair_wins_up_to(full: Round, defenders: int, most: int) -> list[FairWins]:
    """The attacker's wins against 1, 2 … `defenders`, which one sweep gives together."""
    rows = _sweep(full, ATTACKER, defenders, _endings(full, ATTACKER, most))
    return [FairWins(row, most) for row in rows]


def fair_battles(full: Round, side: int, enemies: int, most: int) -> tuple[FairWins, Chances]:
    """The wins of 0 … `most` of `side`, and their defeats as [start, enemies left].

    Both come from one sweep, with a column for each side's wins with 1 up to a full hand left.
    """
    ours, theirs = _as_seen_by(side, full.attack_dice, full.defence_dice)
    endings = np.eye(ours + theirs)
    row = np.zeros((max(most, ours) + 1, ours + theirs))
    row[1 : ours + 1] = endings[:ours]
    defeats = np.zeros((enemies + 1, most + 1))
    rows = _sweep(full, side, enemies, row, beaten=endings[ours:])
    for count, row in enumerate(rows, 1):
        if count >= theirs:  # the enemies lost count − theirs
            defeats[enemies - count + theirs] = row[: most + 1, -1]
    short = min(theirs - 1, enemies)
    defeats[1 : short + 1] = row[: most + 1, ours : ours + short].T
    return FairWins(row[:, :ours], most), defeats.T


def swept(
    full: Round, side: int, enemies: int, after: Chances, beaten: Chances | None = None
) -> Chances:
    """[n]: the chance of success for n of `side`, before a battle with that many enemies.

    `after[n]` is that chance once it has won with n left, and `after[0]` must be 0. Losing to e
    enemies is worth `beaten[e - 1]`, or else 0. Several curves may stand side by side, as columns.
    """
    size = len(after)
    quicker = enemies > 16 + size / 20  # the rows that take as long as the table of visits
    if quicker and size > MAX_DICE and size * enemies <= _MOST_VISITS:
        return _from_the_borders(full, side, enemies, after, beaten)
    (last,) = deque(_sweep(full, side, enemies, after, beaten), maxlen=1)
    return last


def _endings(full: Round, side: int, most: int) -> Chances:
    """A column for each win with 1 up to a full hand left."""
    dice, _ = _as_seen_by(side, full.attack_dice, full.defence_dice)
    return np.eye(max(most, dice) + 1, dice, k=-1)


def _from_the_borders(
    full: Round, side: int, enemies: int, after: Chances, beaten: Chances | None
) -> Chances:
    """`swept`, with only the states in which a side is short of dice worked out one by one.

    A start with full dice is worth each way out of the bulk, times the visits to where it begins.
    """
    our_dice, their_dice = _as_seen_by(side, full.attack_dice, full.defence_dice)
    lost = np.zeros((enemies + 1, *after.shape[1:]))
    if beaten is not None:
        lost[1:] = beaten
    # rows[e][n] and columns[n][e] are both the worth of n of ours against e enemies.
    rows = [after, *_sweep(full, side, their_dice - 1, after, beaten)]
    columns = [lost, *_sweep(full, 1 - side, our_dice - 1, lost, after[1:])]

    chances, k = round_tables(full)[side].chances, full.pairs
    starts, spare = len(after) - our_dice, enemies - their_dice
    visited = visits(chances, starts, spare + 1)
    curve = np.zeros_like(after)
    curve[:our_dice] = [column[-1] for column in columns]
    for j in range(k):  # from the states in which one side has j armies to spare
        to_rows, to_columns = np.zeros_like(after[our_dice:]), np.zeros_like(lost[their_dice:])
        for over in range(1, k - j + 1):  # the step takes that side so far under a full hand
            other = k - j - over  # the other side's loss
            row, column = rows[their_dice - over], columns[our_dice - over]
            to_rows += chances[other] * row[our_dice - other : len(row) - other]
            # A step that leaves both sides short is counted with the rows.
            to_columns[other:] += chances[j + over] * column[their_dice : len(column) - other]
        line = visited[:, spare - j]
        curve[our_dice:] += np.apply_along_axis(_convolved, 0, to_rows, line)
        curve[our_dice + j :] += visited[: max(0, starts - j)] @ to_columns[::-1].copy()
    return curve


def _sweep(
    full: Round, side: int, enemies: int, after: Chances, beaten: Chances | None = None
) -> Iterator[Chances]:
    """The curve against 1, 2 … enemies. Losing to e of them is worth `beaten[e - 1]`, or else 0."""
    our_dice, their_dice = _as_seen_by(side, full.attack_dice, full.defence_dice)
    rows = deque([after], maxlen=full.pairs)  # rows[j] faces j + 1 enemies fewer than the next
    for facing in range(1, enemies + 1):
        if facing <= their_dice:
            hands = (_as_seen_by(side, dice, facing) for dice in range(1, our_dice + 1))
            tables = [round_tables(full.limited_to(*hand))[side].chances for hand in hands]
        worth = beaten[facing - 1] if beaten is not None and facing <= len(beaten) else 0
        rows.appendleft(_next_row(rows, tables, worth))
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


def _convolved(values: Chances, by_loss: Chances) -> Chances:
    """[n]: Σ by_loss[loss] · values[n − loss]. Stretches skip most of what lies past the end."""
    size = len(values)
    total = np.convolve(values, by_loss[:_LOSSES_AT_ONCE])[:size]
    for first in range(_LOSSES_AT_ONCE, min(size, len(by_loss)), _LOSSES_AT_ONCE):
        stretch = by_loss[first : first + _LOSSES_AT_ONCE]
        total[first:] += np.convolve(values[:-first], stretch)[: size - first]
    return total


def _as_seen_by(side: int, ours: int, theirs: int) -> tuple[int, int]:
    return (ours, theirs) if side == ATTACKER else (theirs, ours)
