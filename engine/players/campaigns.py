"""Campaigns: whole routes, over a continent or a rival's land, followed battle by battle.

A search that adds one battle at a time would give up halfway to a continent or an elimination,
where the board looks worse than it did at the start.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import sqrt

from engine.plans.routes.terrain import Steps, Terrain
from engine.players.boards import NOBODY, Setting
from engine.players.lines import Candidate, Shares, at_front, fought, given, held_back, may_stay

AttackSequence = Steps[int]

_SAFE = 1.8  # a stack with this many standard deviations to spare needs no more help
HOPELESS = 0.08  # a campaign is followed no further once its chance is less


class Campaigns:
    """The lines that grow from one line. Routes that start alike share their first lines."""

    def __init__(self, line: Candidate, setting: Setting) -> None:
        self.line, self.setting = line, setting
        self.terrain = _terrain_of(line, setting)
        self._starts: dict[Shares, Candidate] = {(): line}
        self._battles: dict[tuple[Candidate, int, int], Candidate] = {}
        self._lines: dict[tuple[Candidate, int], Candidate] = {}

    def strongest(self) -> list[int]:
        """The stacks, by what each would have with the whole reserve."""
        return sorted(self.terrain.stacks, key=self.terrain.most, reverse=True)

    def cheapest(self, count: int) -> tuple[int, ...]:
        """So many territories, each the cheapest that is next to a stack or to one before it."""
        terrain, taken = self.terrain, list[int]()
        beside = {other for each in terrain.stacks for other in terrain.neighbours[each]}
        while len(taken) < count and (choices := beside.intersection(terrain.tolls) - {*taken}):
            taken.append(min(sorted(choices), key=terrain.tolls.__getitem__))
            beside.update(terrain.neighbours[taken[-1]])
        return tuple(taken)

    def sweep(self, stack: int, prized: Sequence[Collection[int]]) -> AttackSequence:
        """One stack's path for as long as it lasts.

        It goes into each of these continents if it can, and otherwise through rivals' weakest land.
        """
        terrain, untaken = self.terrain, set(self.terrain.tolls)
        left, path = terrain.most(stack), [stack]

        def onward(start: int) -> list[int]:
            free = (each for each in terrain.neighbours[start] if each in untaken)
            return [each for each in free if self.line.owners[each] != NOBODY]

        def dearness(each: int) -> float:
            ways_on = len(onward(each))
            return terrain.tolls[each] + (0.1 * ways_on if ways_on else left / 2)

        def into_a_continent() -> Sequence[int]:
            unbroken = {each for lands in prized if untaken.issuperset(lands) for each in lands}
            for cost, leg in terrain.paths(path[-1:], untaken if unbroken else ()):
                if cost > left or leg[-1] in unbroken:
                    return leg[1:] if cost <= left else ()
            return ()

        while left >= 1 and (
            leg := into_a_continent() or sorted(onward(path[-1]), key=dearness)[:1]
        ):
            path += leg
            untaken.difference_update(leg)
            left -= terrain.cost(leg)
        return list(pairwise(path))

    def followed(self, route: Sequence[tuple[int, int]]) -> Iterator[Candidate]:
        """The line after each battle of the route: with all the reserve, and with just enough.

        A line that an earlier route has given is not given again.
        """
        tolls = self.terrain.tolls
        needs: dict[int, float] = {}  # what must stand on each territory, for all beyond it
        ahead: dict[int, list[int]] = {}
        for source, target in reversed(route):
            needs[source] = needs.get(source, 0) + tolls[target] + needs.get(target, 0)
            ahead.setdefault(source, []).insert(0, target)
        stacks = {each: need for each, need in needs.items() if each not in tolls}
        ordered = [step for each in stacks for step in _in_order(each, ahead, needs)]
        for shares in dict.fromkeys([self._shares(stacks, _SAFE), self._shares(stacks, 1e9)]):
            if shares not in self._starts:
                self._starts[shares] = given(self.line, shares)
            yield from self._marching(self._starts[shares], ordered, dict(needs))

    def _shares(self, needs: dict[int, float], enough: float) -> Shares:
        """Give the reserve, bit by bit, to whichever stack is least sure of its task."""
        reserve, variance = self.line.reserve, self.setting.battles.variance
        shares = {each: 0 for each in needs if each in reserve.receivers}
        spreads = {each: sqrt(variance * needs[each]) for each in shares}
        sureness = {
            each: (self.line.fighters(each) + 0.5 - needs[each]) / spreads[each] for each in shares
        }
        left, size = reserve.armies, 1 + reserve.armies // 16
        while (
            left and shares and sureness[neediest := min(shares, key=sureness.__getitem__)] < enough
        ):
            bit = min(size, left)
            shares[neediest] += bit
            sureness[neediest] += bit / spreads[neediest]
            left -= bit
        return tuple((each, share) for each, share in shares.items() if share)

    def _marching(
        self, start: Candidate, route: AttackSequence, needs: dict[int, float]
    ) -> Iterator[Candidate]:
        line = start
        for source, target in route:
            if line.armies[source] < 1.5 or line.chance < HOPELESS * self.line.chance:
                return
            if (won := self._battles.get((line, source, target))) is None:
                won = self._battles[line, source, target] = fought(
                    line, source, target, self.setting
                )
                won.before = self.line if line is start else line
            beyond = needs.get(target, 0)
            needs[source] -= self.terrain.tolls[target] + beyond
            staying = self._staying(won, needs[source], beyond)
            key = won, round(staying)
            if key not in self._lines:
                self._lines[key] = held_back(won, staying) if staying else won
                yield self._lines[key]
            line = self._lines[key]

    def _staying(self, won: Candidate, behind: float, beyond: float) -> float:
        """How many stay behind after a conquest, given what is needed from there and ahead."""
        most, target = may_stay(won, self.setting), won.steps[-1].target
        if most <= 0:
            return 0
        if not beyond and not at_front(won, target, self.setting):
            return most
        if behind > 0.5:
            spare = won.fighters(target) - beyond - behind
            share = sqrt(behind) / (sqrt(behind) + sqrt(beyond))
            return min(most, max(0, behind + share * spare))
        return int(self.setting.goal.garrison > 1 and most >= 1)


def _terrain_of(line: Candidate, setting: Setting) -> Terrain[int]:
    me, layout, toll = len(setting.seats) - 1, setting.layout, setting.battles.toll
    tolls = {
        each: toll(line.armies[each])
        for each, owner in enumerate(line.owners)
        if owner not in setting.friends
    }
    stacks = {
        each: line.fighters(each)
        for each, owner in enumerate(line.owners)
        if owner == me
        and line.fighters(each) + line.help_for(each) >= 1
        and not tolls.keys().isdisjoint(layout.neighbours[each])
    }
    reserve = line.reserve
    return Terrain(
        layout.neighbours, layout.approaches, tolls, stacks, reserve.armies, reserve.receivers
    )


def _in_order(source: int, ahead: dict[int, list[int]], needs: dict[int, float]) -> AttackSequence:
    """The steps beyond a territory. At a fork the short branch goes first."""
    steps = AttackSequence()
    for target in sorted(ahead.get(source, ()), key=lambda each: needs.get(each, 0)):
        steps += [(source, target), *_in_order(target, ahead, needs)]
    return steps
