"""The search for a forest: all of them for a few targets, and hill climbing beyond that."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from math import inf
from typing import NamedTuple

from engine.plans.routes.exhaustive import best_of_all
from engine.plans.routes.forests import Forest, rewirings
from engine.plans.routes.judging import ForestScorer, OutOfWork, possible
from engine.plans.values import MAX_PLAN_ARMIES

MOST_PROVEN = 6  # targets
_LEADS = 4  # the stacks that are each tried at the head of a first guess
_LEAST_WORK = 200_000  # to try every forest: enough, unless the stacks run to hundreds
_GAIN = 1e-9  # less is no reason to climb on
_SURE = -1e-4  # a score that is not worth bettering: a chance of 99.99%, with no detour
_HOPELESS = -9.0  # a chance of about 0.01%. Below it, climbing gets a third of its work


class BestForest(NamedTuple):
    forest: Forest  # empty if nothing that was tried has any chance
    proven: bool


def search(
    judge: ForestScorer, targets: Sequence[str], work: int, hints: Iterable[Forest] = ()
) -> BestForest:
    """The best forest found for these targets, climbing from first guesses and the hints.

    Climbing stops once it has done that much work, or the forest is as good as sure.
    """
    field = judge.field
    reached = {path[-1] for _, path in field.paths(field.stacks, field.defenders)}
    if sum(field.stacks.values()) + field.spare < len(targets) or not reached.issuperset(targets):
        return BestForest({}, proven=True)

    limit, at_the_outside = judge.work + work, judge.work + max(work, _LEAST_WORK)
    direct, tried_all = None, False
    if len(targets) <= MOST_PROVEN and max(map(field.most, field.stacks)) <= MAX_PLAN_ARMIES:
        with suppress(OutOfWork):
            direct, tried_all = best_of_all(judge, targets, at_the_outside), True
    climber = _Climber(judge, frozenset(targets), limit)
    starts: list[Forest] = []
    for start in filter(None, chain([direct], hints, _guesses(judge, targets))):
        starts.append(start)
        if climber.score(start) > _SURE or judge.work > at_the_outside:
            break
    starts.sort(key=climber.score, reverse=True)
    best = max(map(climber.climb, starts), key=climber.score)
    if not possible(climber.score(best)):
        return BestForest({}, proven=False)
    return BestForest(best, proven=tried_all and len(best) == len(targets))


def climbed(judge: ForestScorer, targets: Sequence[str], start: Forest, work: int) -> Forest:
    """The best forest that so much climbing finds from this one."""
    return _Climber(judge, frozenset(targets), judge.work + work).climb(start)


def _guesses(judge: ForestScorer, targets: Sequence[str]) -> Iterator[Forest]:
    field = judge.field
    together, alone = field.routes(targets, _LEADS), field.routes(targets, _LEADS, alone=True)
    for route in chain.from_iterable(zip(together, alone, strict=True)):
        judge.work += len(targets) * (30 + len(field.defenders) // 2)
        yield {name: source for source, name in route}


class _Climber:
    def __init__(self, judge: ForestScorer, targets: frozenset[str], limit: int) -> None:
        self._judge, self._targets, self._limit = judge, targets, limit
        self._hopeless_limit = (2 * judge.work + limit) // 3
        self._best = -inf
        self._scores: dict[frozenset[tuple[str, str]], float] = {}
        self._climbed: set[frozenset[tuple[str, str]]] = set()

    def score(self, forest: Forest) -> float:
        self._judge.work += 10 + len(forest)
        key = frozenset(forest.items())
        if key not in self._scores:
            self._scores[key] = self._judge.score(forest, self._targets)
            self._best = max(self._best, self._scores[key])
        return self._scores[key]

    def _goes_on(self) -> bool:
        limit = self._limit if self._best > _HOPELESS else self._hopeless_limit
        return self._best < _SURE and self._judge.work < limit

    def climb(self, forest: Forest) -> Forest:
        """Rewire each branch in turn in its best way, until a whole round gains nothing."""
        judge, score = self._judge, self.score(forest)
        while (key := frozenset(forest.items())) not in self._climbed:
            self._climbed.add(key)
            for cut in sorted(forest):
                if cut in forest and self._goes_on():
                    judge.work += 30 + 3 * len(judge.field.defenders)
                    for other in rewirings(judge.field, self._targets, forest, cut):
                        if (gained := self.score(other)) > score + _GAIN:
                            forest, score = other, gained
                        if not self._goes_on():
                            break
        return forest
