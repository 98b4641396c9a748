"""Quick routes by rule of thumb: cheapest paths, and a greedy way to take a set of territories.

The computers play these routes as they are. The exact search takes them as its first guesses.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import inf, sqrt
from typing import Generic, TypeVar

T = TypeVar("T", bound=str | int)  # a territory: its name or, where speed matters, its number
Steps = list[tuple[T, T]]  # (source, target), each source ours by the time that it is used

WIDEST_FORK = 7  # the exact odds try every order of a fork's branches, so each doubles the work
_FORK = 1.5  # what splitting a stack is reckoned to cost, in armies
_AWKWARD = 4  # in armies: past this, a longer way to the next target is looked for
_LAST_RESORT = 1e6


@dataclass(frozen=True)
class Terrain(Generic[T]):
    """The board as one player must cross it in a turn.

    Spare armies are those still to place, or those who may either move in or stay behind.
    """

    neighbours: Mapping[T, Sequence[T]]
    approaches: Mapping[T, Sequence[T]]
    tolls: Mapping[T, float]  # roughly the armies that each enemy territory uses up
    stacks: Mapping[T, float]  # the fighters on each of ours that could attack
    spare: int
    receivers: Collection[T]  # those that may be given spare armies

    def most(self, stack: T) -> float:
        """Its fighters, if it is given all that it may be."""
        return self.stacks[stack] + self.spare * (stack in self.receivers)

    def cost(self, targets: Iterable[T]) -> float:
        return sum(map(self.tolls.__getitem__, targets))

    def conceivable(self, targets: Collection[T]) -> bool:
        """Whether the stacks beside the targets and the largest other are worth a search."""
        beside = {each for target in targets for each in self.approaches[target]}
        near = sum(fighters for each, fighters in self.stacks.items() if each in beside)
        far = max(
            (fighters for each, fighters in self.stacks.items() if each not in beside), default=0
        )
        return near + far + self.spare >= 0.75 * self.cost(targets)

    def paths(
        self, starts: Iterable[T], through: Collection[T], backwards: bool = False
    ) -> Iterator[tuple[float, tuple[T, ...]]]:
        """The cheapest path from the starts to each of `through`, the nearest first.

        Each start comes first, as a path by itself. `backwards`, each path is one that could be
        fought from its end to its start.
        """
        onwards = self.approaches if backwards else self.neighbours
        queue: list[tuple[float, tuple[T, ...]]] = [(0.0, (each,)) for each in starts]
        heapify(queue)
        reached = {path[0] for _, path in queue}
        while queue:
            cost, path = heappop(queue)
            yield cost, path
            for each in onwards[path[-1]]:
                if each in through and each not in reached:
                    reached.add(each)
                    heappush(queue, (cost + self.tolls[each], (*path, each)))

    def routes(self, targets: Collection[T], most: int, alone: bool = False) -> Iterator[Steps[T]]:
        """Routes that take as many of the targets as can be reached, each led by another stack.

        The other stacks join in where they are better placed or, if it is `alone`, where they must.
        """
        for lead in self._leads(targets, most):
            yield _Growth(self, targets, lead[0], alone).from_path(lead)

    def ways_in(
        self, targets: Iterable[T], sources: Collection[T], through: Collection[T]
    ) -> Iterator[tuple[float, tuple[T, ...]]]:
        """Each source's path to its nearest target, and the tolls on the way, nearest first."""
        seen: set[T] = set()
        for cost, path in self.paths(targets, through, backwards=True):
            for source in self.approaches[path[-1]]:
                if source in sources and source not in seen:
                    seen.add(source)
                    yield cost, (source, *reversed(path))

    def _leads(self, targets: Collection[T], most: int) -> list[tuple[T, ...]]:
        """The paths of the stacks that would have most left on reaching the targets."""
        largest = max(map(self.most, self.stacks), default=0)
        found: list[tuple[float, tuple[T, ...]]] = []
        for cost, path in self.ways_in(targets, self.stacks, self.tolls):
            found = sorted([*found, (cost - self.most(path[0]), path)])[:most]
            if len(found) == most and cost - largest >= found[-1][0]:
                break
        return [path for _, path in found]


class _Growth(Generic[T]):
    """One route, as the cheapest next conquest is added to it again and again."""

    def __init__(self, terrain: Terrain[T], targets: Collection[T], lead: T, alone: bool) -> None:
        self._terrain: Terrain[T] = terrain
        self._lead: T | None = lead if alone else None
        self._left: set[T] = set(targets)
        self._stack_of: dict[T, T] = {each: each for each in terrain.stacks}
        self._slack: dict[T, float] = dict(terrain.stacks)
        self._slack[lead] = (terrain.stacks[lead] + terrain.most(lead)) / 2
        self._branches: Counter[T] = Counter()
        # The borders from what is ours by now to the targets that are left.
        self._edges: Steps[T] = [
            (near, each)
            for each in targets
            for near in terrain.approaches[each]
            if near in self._slack
        ]

    def from_path(self, path: Sequence[T]) -> Steps[T]:
        route: Steps[T] = []
        while path:
            for source, target in pairwise(path):
                route.append((source, target))
                self._take(source, target)
            path = self._next_path() if self._left else ()
        return route

    def _take(self, source: T, target: T) -> None:
        stack = self._stack_of[target] = self._stack_of[source]
        self._slack[stack] -= self._terrain.tolls[target]
        self._branches[source] += 1
        self._left.discard(target)
        self._edges = [edge for edge in self._edges if edge[1] != target]
        self._edges += [
            (target, each) for each in self._terrain.neighbours[target] if each in self._left
        ]

    def _next_path(self) -> Sequence[T]:
        """Corners go first, so that the stack need not come back for them."""
        terrain, left = self._terrain, self._left
        ways_on = {
            each: len(left.intersection(terrain.neighbours[each])) for _, each in self._edges
        }
        steps = (
            (self._strain(source, terrain.tolls[each]) + 0.2 * ways_on[each], (source, each))
            for source, each in self._edges
        )
        best: tuple[float, Sequence[T]] = min(steps, default=(inf, ()))
        if best[0] > _AWKWARD:
            untaken = terrain.tolls.keys() - self._stack_of.keys()
            for cost, path in terrain.ways_in(left, self._stack_of, untaken):
                if cost > best[0]:
                    break
                best = min(
                    best, (cost + self._strain(path[0], cost + terrain.tolls[path[-1]]), path)
                )
        return best[1]

    def _strain(self, source: T, toll: float) -> float:
        """What it costs, beyond the toll itself, to pay it from there."""
        stack, branches = self._stack_of[source], self._branches.get(source, 0)
        spare = self._slack[stack]
        if branches >= WIDEST_FORK:
            return 2 * _LAST_RESORT
        if self._lead is not None and stack != self._lead:
            return _LAST_RESORT - spare
        short = max(0.0, toll + sqrt(toll) - max(spare, 0))
        return short + _FORK * (branches > 0) + 0.7 * (source == stack) - 0.01 * spare
