"""The exact outcome of an attack, at any size, to within 1e-12.

A battle leaves the bulk (see `bulk`), runs along strips where one side is short of dice, and may
end in the corner where both are. docs/maths.md, "Any size", has the picture.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, exp, log

import numpy as np

from engine import bulk
from engine.ready import ready_attack
from engine.rounds import round_tables
from engine.rules import Attack, Round
from engine.spread import NOTHING, TAIL, Chances, Spread

_ATTACKER, _DEFENDER = 0, 1


@dataclass(frozen=True, eq=False)
class Odds:
    """Every way in which an attack can end. A chance under about 1e-12 is only "less than"."""

    attack: Attack
    taken: tuple[float, ...]  # the chance of taking each territory of the path
    survivors: Spread  # wins, by the fighters left at the last territory
    holdouts: Spread  # defeats, by the defenders left along the whole path

    @property
    def win(self) -> float:
        return self.taken[-1]

    @cached_property
    def attacker_losses(self) -> Chances:
        """`[n]` is the chance of losing exactly n armies."""
        # Each territory that is taken and left behind holds one fighter, who is not lost.
        fighters = self.attack.fighters
        at_the_last = max(0, fighters - len(self.taken) + 1)
        losses = self.survivors.taken_from(at_the_last).dense(fighters)
        ahead = self.attack.defenders
        for place, territory in enumerate(self.attack.path[: fighters + 1]):
            stopped = self.holdouts.below(ahead + 1).at_least(ahead - territory.armies + 1)
            losses[fighters - place] += stopped.total
            ahead -= territory.armies
        return losses

    @cached_property
    def defender_losses(self) -> Chances:
        """`[n]` is the chance of losing exactly n armies."""
        losses = self.holdouts.taken_from(self.attack.defenders).dense(self.attack.defenders)
        losses[-1] = self.win
        return losses

    @property
    def outcomes(self) -> Spread:
        """All on one axis: fighters left after a win, less defenders left after a defeat."""
        return self.holdouts.taken_from(0) + self.survivors


def attack_odds(attack: Attack) -> Odds:
    """The whole distribution of a battle or a campaign."""
    ready_attack(attack)
    survivors, holdouts = Spread.point(attack.fighters + 1), NOTHING
    ahead = attack.defenders
    taken = []
    for territory in attack.path:
        ahead -= territory.armies
        battle = _Battle(attack.rules.full_round(territory.terrain, attack.gear))
        survivors, held = battle.solve(survivors.shifted(-1), territory.armies)
        holdouts += held.shifted(ahead)
        taken.append(min(1.0, survivors.total))
    return Odds(attack, tuple(taken), survivors, holdouts)


class _Battle:
    """Chance flowing through one battle's states, from the bulk down to the ends."""

    def __init__(self, full: Round) -> None:
        self.full = full
        self.dice = (full.attack_dice, full.defence_dice)
        # strips[side][n]: arrivals where that side has n armies, by the other side's armies.
        self.strips = [[NOTHING] * dice for dice in self.dice]
        self.corner = np.zeros(self.dice)  # [fighters, defenders]

    def solve(self, fighters: Spread, defenders: int) -> tuple[Spread, Spread]:
        """The fighters left in wins, and the defenders left in defeats."""
        attack_dice, defence_dice = self.dice
        if defenders < defence_dice:
            self._arrive(_DEFENDER, defenders, fighters)
        else:
            for count, chance in enumerate(fighters.below(attack_dice).chances, fighters.first):
                self._arrive(_ATTACKER, count, Spread.point(defenders, chance))
            self._cross_bulk(fighters.at_least(attack_dice), defenders)
        for side in (_ATTACKER, _DEFENDER):
            for count in range(self.dice[side] - 1, 0, -1):
                self._run_strip(side, count)
        self._finish_corner()
        won = self.strips[_DEFENDER][0] + Spread(1, self.corner[1:, 0])
        lost = self.strips[_ATTACKER][0] + Spread(1, self.corner[0, 1:])
        return won.trimmed(), lost.trimmed()

    def _arrive(self, side: int, count: int, others: Spread) -> None:
        """Reach states where `side` has `count` armies, fewer than its dice."""
        floor = self.dice[1 - side]
        self.strips[side][count] += others.at_least(floor)
        if others.first < floor and (short := others.below(floor)):
            corner = self.corner.T if side == _DEFENDER else self.corner
            corner[count, short.first : short.last + 1] += short.chances

    def _cross_bulk(self, fighters: Spread, defenders: int) -> None:
        """Find the visits to the bulk's last rows and columns, and take the step out of each."""
        if not fighters:
            return
        attack_dice, defence_dice = self.dice
        ours, theirs = round_tables(self.full)
        k = self.full.pairs
        spare, spare_defenders = fighters.shifted(-attack_dice), defenders - defence_dice
        for j, lost in enumerate(bulk.rim(theirs, Spread.point(spare_defenders), spare.last)):
            row = fighters.plus(lost.trimmed().taken_from(0)).at_least(attack_dice)
            for loss in range(j + 1, k + 1):
                step = row.shifted(loss - k, theirs.chances[loss])
                self._arrive(_DEFENDER, defence_dice + j - loss, step)
        for j, lost in enumerate(bulk.rim(ours, spare, spare_defenders)):
            column = lost.trimmed().taken_from(defenders)
            for loss in range(j + 1, k + 1):
                # A step that leaves both sides short was counted with the rows.
                step = column.shifted(loss - k, ours.chances[loss]).at_least(defence_dice)
                self._arrive(_ATTACKER, attack_dice + j - loss, step)

    def _run_strip(self, side: int, count: int) -> None:
        """While `side` loses nothing, visits obey v[n] = arrivals[n] + q·v[n + k]."""
        arrivals = self.strips[side][count]
        if not arrivals:
            return
        floor = self.dice[1 - side]
        armies = (count, floor) if side == _ATTACKER else (floor, count)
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
        if not self.corner.any():
            return
        for fighters in range(self.dice[_ATTACKER] - 1, 0, -1):
            for defenders in range(self.dice[_DEFENDER] - 1, 0, -1):
                here = self.corner[fighters, defenders]
                table = round_tables(self.full.limited_to(fighters, defenders))[_ATTACKER]
                for loss, chance in enumerate(table.chances):
                    self.corner[fighters - loss, defenders - table.pairs + loss] += here * chance
