"""Campaigns: a quick, greedy way to take a whole set of territories, with one stack or several.

A search that adds one battle at a time would give up halfway to a continent or an elimination,
where the board looks worse than it did at the start.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import sqrt

from engine.players.boards import NOBODY, Setting
from engine.players.lines import Candidate, Shares, at_front, fought, given, held_back, may_stay

# (source, target), each source ours by the time that it is used
AttackSequence = list[tuple[int, int]]

_FORK = 1.5  # what splitting a stack is reckoned to cost, in armies
_SAFE = 1.8  # a stack with this many standard deviations to spare needs no more help
HOPELESS = 0.08  # a campaign is followed no further once its chance is less


class Terrain:
    """One line's board, as the player to move must cross it."""

    def __init__(self, line: Candidate, setting: Setting) -> None:
        me = len(setting.seats) - 1
        self.line, self.setting, self.borders = line, setting, setting.layout.neighbours
        self.approaches = setting.layout.approaches
        self.tolls = {
            each: setting.battles.toll(line.armies[each])
            for each, owner in enumerate(line.owners)
            if owner not in setting.friends
        }
        self.stacks = {
            each: line.fighters(each)
            for each, owner in enumerate(line.owners)
            if owner == me
            and line.fighters(each) + line.help_for(each) >= 1
            and not self.tolls.keys().isdisjoint(self.borders[each])
        }

    def strongest(self) -> list[int]:
        """The stacks, by what each would have with the whole reserve."""
        return sorted(self.stacks, key=lambda each: -self.stacks[each] - self.line.help_for(each))

    def cost(self, targets: Iterable[int]) -> float:
        return sum(self.tolls[each] for each in targets)

    def force(self, targets: Collection[int]) -> float:
        """The most that could be set on them: the stacks beside them, one more, and the reserve."""
        beside = {other for each in targets for other in self.approaches[each]}
        near = sum(fighters for each, fighters in self.stacks.items() if each in beside)
        far = (fighters for each, fighters in self.stacks.items() if each not in beside)
        return near + max(far, default=0) + self.line.reserve.armies

    def cheapest(self, count: int) -> tuple[int, ...]:
        """So many territories, each the cheapest that is next to a stack or to one before it."""
        taken: list[int] = []
        beside = {other for each in self.stacks for other in self.borders[each]}
        while len(taken) < count and (choices := beside.intersection(self.tolls) - {*taken}):
            taken.append(min(sorted(choices), key=self.tolls.__getitem__))
            beside.update(self.borders[taken[-1]])
        return tuple(taken)

    def routes(self, targets: Collection[int], most: int) -> Iterator[AttackSequence]:
        """Routes that take the targets, each led by another of the best placed stacks."""
        approaches = self._approaches(targets, ())
        leads = sorted(
            (each for each in self.stacks if each in approaches),
            key=lambda each: approaches[each][0] - self.stacks[each] - self.line.help_for(each),
        )
        found: list[AttackSequence] = []
        for lead in leads[:most]:
            route = self._grown(targets, _path(lead, approaches))
            if route not in found:
                found.append(route)
                yield route

    def sweep(self, stack: int, prized: Sequence[Collection[int]]) -> AttackSequence:
        """One stack's path for as long as it lasts: into each of these continents if it can, and
        otherwise through rivals' weakest land."""
        left, here, route = self.stacks[stack] + self.line.help_for(stack), stack, AttackSequence()
        taken: set[int] = set()

        def onward(start: int) -> list[int]:
            free = (
                each for each in self.borders[start] if each in self.tolls and each not in taken
            )
            return [each for each in free if self.line.owners[each] != NOBODY]

        def dearness(each: int) -> float:
            ways_on = len(onward(each))
            return self.tolls[each] + (0.1 * ways_on if ways_on else left / 2)

        while left >= 1:
            unbroken = [each for lands in prized if taken.isdisjoint(lands) for each in lands]
            ways = self._approaches(unbroken, taken)
            leg = _path(here, ways) if here in ways else []
            if not leg or self.cost(target for _, target in leg) > left:
                leg = [(here, min(choices, key=dearness))] if (choices := onward(here)) else []
            if not leg:
                break
            route += leg
            taken.update(target for _, target in leg)
            left -= self.cost(target for _, target in leg)
            here = route[-1][1]
        return route

    def _approaches(
        self, targets: Iterable[int], taken: Collection[int]
    ) -> dict[int, tuple[float, int]]:
        """For each territory: the tolls between it and the nearest target, and the step to take."""
        queue = [(0.0, each) for each in targets]
        heapify(queue)
        ways = {each: (0.0, each) for _, each in queue}
        while queue:
            cost, here = heappop(queue)
            for other in self.approaches[here]:
                if other not in ways:
                    ways[other] = cost, here
                    if other in self.tolls and other not in taken:
                        heappush(queue, (cost + self.tolls[other], other))
        return ways

    def _grown(self, targets: Collection[int], start: AttackSequence) -> AttackSequence:
        """Add the cheapest next conquest until no target is left, or none can be reached."""
        left, route = set(targets), AttackSequence()
        roots = {each: each for each in self.stacks}
        slack = dict(self.stacks)
        slack[start[0][0]] += self.line.help_for(start[0][0]) / 2
        used: set[int] = set()

        def strain(source: int, toll: float) -> float:
            """What it costs, beyond the toll itself, to pay it from there."""
            spare = slack[roots[source]]
            short = max(0.0, toll + sqrt(toll) - max(spare, 0))
            return short + _FORK * (source in used) + 0.7 * (source in self.stacks) - 0.01 * spare

        def awkwardness(edge: tuple[int, int]) -> float:
            """Corners go first, so that the stack need not come back for them."""
            onward = len(left.intersection(self.borders[edge[1]]))
            return strain(edge[0], self.tolls[edge[1]]) + 0.2 * onward

        leg = start
        while leg:
            for source, target in leg:
                roots[target] = roots[source]
                slack[roots[source]] -= self.tolls[target]
                used.add(source)
                left.discard(target)
            route += leg
            edges = [
                (near, each) for each in left for near in self.approaches[each] if near in roots
            ]
            leg = [min(edges, key=awkwardness)] if edges else []
            if left and (not leg or awkwardness(leg[0]) > 4):
                ways = self._approaches(left, roots)
                costs = {
                    each: ways[each][0] + strain(each, ways[each][0] + self._end_toll(each, ways))
                    for each in roots
                    if each in ways
                }
                leg = _path(min(costs, key=costs.__getitem__), ways) if costs else []
        return route

    def _end_toll(self, here: int, ways: dict[int, tuple[float, int]]) -> float:
        return self.tolls[_path(here, ways)[-1][1]]

    def followed(self, route: Sequence[tuple[int, int]]) -> Iterator[Candidate]:
        """The line after each battle of the route: with all the reserve, and with just enough."""
        needs: dict[int, float] = {}  # what must stand on each territory, for all beyond it
        for source, target in reversed(route):
            needs[source] = needs.get(source, 0) + self.tolls[target] + needs.get(target, 0)
        stacks = {each: need for each, need in needs.items() if each not in self.tolls}
        ordered = [step for each in stacks for step in _in_order(each, route, needs)]
        for shares in dict.fromkeys([self._shares(stacks, _SAFE), self._shares(stacks, 1e9)]):
            start = given(self.line, shares) if shares else self.line
            yield from self._marching(start, ordered, dict(needs))

    def _shares(self, needs: dict[int, float], enough: float) -> Shares:
        """Give the reserve, bit by bit, to whichever stack is least sure of its task."""
        reserve, variance = self.line.reserve, self.setting.battles.variance
        shares = {each: 0 for each in needs if each in reserve.receivers}

        def sureness(each: int) -> float:
            spare = self.line.fighters(each) + shares[each] + 0.5 - needs[each]
            return spare / sqrt(variance * needs[each])

        left, bit = reserve.armies, 1 + reserve.armies // 16
        while left and shares and sureness(neediest := min(shares, key=sureness)) < enough:
            shares[neediest] += min(bit, left)
            left -= min(bit, left)
        return tuple((each, share) for each, share in shares.items() if share)

    def _marching(
        self, start: Candidate, route: AttackSequence, needs: dict[int, float]
    ) -> Iterator[Candidate]:
        line, previous = start, self.line
        for source, target in route:
            if line.armies[source] < 1.5 or line.chance < HOPELESS * self.line.chance:
                return
            line = fought(line, source, target, self.setting)
            line.before = previous
            beyond = needs.get(target, 0)
            needs[source] -= self.tolls[target] + beyond
            most = may_stay(line, self.setting)
            if most > 0 and not beyond and not at_front(line, target, self.setting):
                line = held_back(line, most)
            elif most > 0 and needs[source] > 0.5:
                spare = line.fighters(target) - beyond - needs[source]
                share = sqrt(needs[source]) / (sqrt(needs[source]) + sqrt(beyond))
                line = held_back(line, min(most, max(0, needs[source] + share * spare)))
            elif self.setting.goal.garrison > 1 and most >= 1:
                line = held_back(line, 1)
            yield line
            previous = line


def _path(start: int, ways: dict[int, tuple[float, int]]) -> AttackSequence:
    route = AttackSequence()
    while (ahead := ways[start][1]) != start:
        route.append((start, ahead))
        start = ahead
    return route


def _in_order(
    source: int, route: Sequence[tuple[int, int]], needs: dict[int, float]
) -> AttackSequence:
    """The steps beyond a territory. At a fork the short branch goes first."""
    ahead = sorted(
        (target for start, target in route if start == source), key=lambda each: needs.get(each, 0)
    )
    return [step for each in ahead for step in [(source, each), *_in_order(each, route, needs)]]
