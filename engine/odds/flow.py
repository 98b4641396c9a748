"""Chance flowing through the states of one battle with fair dice, from the start to every end.

A battle leaves the bulk (see `bulk`), runs along strips where one side is short of dice, and may
end in the corner where both are. A stopping rule moves the bulk's borders, and makes ends of some
strips and cells. docs/maths.md, "Any size", has the picture.
"""

from collections import defaultdict
from math import ceil, exp, log

from engine.odds import bulk
from engine.odds.endings import Endings
from engine.odds.rounds import round_tables
from engine.odds.spread import NOTHING, TAIL, Spread
from engine.rules import TO_THE_END, Round, Stop

_ATTACKER, _DEFENDER = 0, 1


def fought_out(full: Round, fighters: Spread, defenders: int) -> tuple[Spread, Spread]:
    """The fighters left in wins, and the defenders left in defeats."""
    flow = _Flow(full, TO_THE_END)
    flow.run(fighters, defenders)
    won, lost = flow.strips[_DEFENDER][0], flow.strips[_ATTACKER][0]
    for (ours, theirs), chance in flow.corner.items():
        if ours:
            won += Spread.point(ours, chance)
        else:
            lost += Spread.point(theirs, chance)
    return won.trimmed(), lost.trimmed()


def stopped(full: Round, stop: Stop, fighters: int, defenders: int) -> Endings:
    """Every way in which a battle under a stopping rule can end."""
    flow = _Flow(full, stop)
    flow.run(Spread.point(fighters), defenders)
    by_defenders = list(flow.strips[_DEFENDER].items())
    for (ours, theirs), chance in flow.corner.items():
        by_defenders.append((theirs, Spread.point(ours, chance)))
    return Endings.of(
        [(count, others.trimmed()) for count, others in flow.strips[_ATTACKER].items()],
        [(count, others.trimmed()) for count, others in by_defenders],
        stop.down_to,
    )


class _Flow:
    """The chance of reaching each state of one battle.

    After `run`, the strips and the corner hold only the states in which the battle is over.
    """

    def __init__(self, full: Round, stop: Stop) -> None:
        self.full, self.stop = full, stop
        self.dice = (full.attack_dice, full.defence_dice)
        # The fewest armies of each side in the bulk.
        self.floors = tuple(map(max, self.dice, stop.fewest))
        # strips[side][n]: arrivals where that side has n armies, by the other side's armies.
        self.strips = [defaultdict[int, Spread](lambda: NOTHING) for _ in self.dice]
        self.corner = defaultdict[tuple[int, int], float](float)  # by (fighters, defenders)

    def run(self, fighters: Spread, defenders: int) -> None:
        our_floor, their_floor = self.floors
        if defenders < their_floor:
            self._arrive(_DEFENDER, defenders, fighters)
        else:
            for count, chance in enumerate(fighters.below(our_floor).chances, fighters.first):
                self._arrive(_ATTACKER, count, Spread.point(defenders, chance))
            self._cross_bulk(fighters.at_least(our_floor), defenders)
        for side in (_ATTACKER, _DEFENDER):
            for count in range(self.dice[side] - 1, 0, -1):
                self._run_strip(side, count)
        self._finish_corner()

    def _arrive(self, side: int, count: int, others: Spread) -> None:
        """Reach states where `side` has `count` armies, fewer than its floor."""
        floor = self.floors[1 - side]
        self.strips[side][count] += others.at_least(floor)
        if others.first < floor:
            for other, chance in enumerate(others.below(floor).chances.tolist(), others.first):
                self.corner[_state(side, count, other)] += chance

    def _cross_bulk(self, fighters: Spread, defenders: int) -> None:
        """Find the visits to the bulk's last rows and columns, and take the step out of each."""
        if not fighters:
            return
        our_floor, their_floor = self.floors
        ours, theirs = round_tables(self.full)
        k = self.full.pairs
        spare, spare_defenders = fighters.shifted(-our_floor), defenders - their_floor
        for j, lost in enumerate(bulk.rim(theirs, Spread.point(spare_defenders), spare.last)):
            row = fighters.plus(lost.trimmed().taken_from(0)).at_least(our_floor)
            for loss in range(j + 1, k + 1):
                step = row.shifted(loss - k, theirs.chances[loss])
                self._arrive(_DEFENDER, their_floor + j - loss, step)
        for j, lost in enumerate(bulk.rim(ours, spare, spare_defenders)):
            column = lost.trimmed().taken_from(defenders)
            for loss in range(j + 1, k + 1):
                # A step that takes both sides out of the bulk was counted with the rows.
                step = column.shifted(loss - k, ours.chances[loss]).at_least(their_floor)
                self._arrive(_ATTACKER, our_floor + j - loss, step)

    def _run_strip(self, side: int, count: int) -> None:
        """Fight on from the states where `side` has `count` armies, until the battle leaves them.

        While `side` loses nothing, visits obey v[n] = arrivals[n] + q·v[n + k].
        """
        floor = self.floors[1 - side]
        armies = _state(side, count, floor)
        if not self.strips[side][count] or self.stop.ends(self.full, *armies):
            return
        arrivals = self.strips[side].pop(count)
        table = round_tables(self.full.limited_to(*armies))[side]
        k, log_q = table.pairs, log(table.chances[0])
        longest = k * ceil(TAIL / -log_q)
        visits = arrivals + Spread.point(max(floor, arrivals.first - longest), 0)
        chances, steps = visits.chances, 1
        while steps * k < min(longest, len(chances)):  # doubling sums the geometric series
            chances[: -steps * k] += exp(steps * log_q) * chances[steps * k :]
            steps *= 2
        self._arrive(side, count, visits.shifted(-k, table.chances[0]).below(floor))
        for loss in range(1, k + 1):
            self._arrive(side, count - loss, visits.shifted(loss - k, table.chances[loss]))

    def _finish_corner(self) -> None:
        for fighters in range(self.dice[_ATTACKER] - 1, 0, -1):
            for defenders in range(self.dice[_DEFENDER] - 1, 0, -1):
                state = fighters, defenders
                if state not in self.corner or self.stop.ends(self.full, *state):
                    continue
                here = self.corner.pop(state)
                table = round_tables(self.full.limited_to(*state))[_ATTACKER]
                for loss, chance in enumerate(table.chances):
                    self.corner[fighters - loss, defenders - table.pairs + loss] += here * chance


def _state(side: int, own: int, other: int) -> tuple[int, int]:
    """(fighters, defenders), from one side's point of view."""
    return (own, other) if side == _ATTACKER else (other, own)
