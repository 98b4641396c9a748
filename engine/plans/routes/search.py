"""The search for a forest: all of them for a few targets, and hill climbing beyond that."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.plans.routes.exhaustive import best_of_all
from engine.plans.routes.field import Field
from engine.plans.routes.forests import Forest, along, grown, rewirings
from engine.plans.routes.judging import ForestScorer, OutOfWork, possible
from engine.plans.values import MAX_PLAN_ARMIES

MOST_PROVEN = 6  # targets
_LEADS = 4  # the stacks that are each tried at the head of a first guess
_LEAST_WORK = 200_000  # to try every forest: enough, unless the stacks run to hundreds
_GAIN = 1e-9  # less is no reason to climb on


class BestForest(NamedTuple):
    forest: Forest  # empty if nothing that was tried has any chance
    proven: bool


def search(
    judge: ForestScorer, targets: Sequence[str], work: int, hints: Iterable[Forest] = ()
) -> BestForest:
    """The best forest found for these targets, climbing from first guesses and the hints.

    Climbing stops once it has done that much work.
    """
    field = judge.field
    reached = {path[-1] for _, path in field.paths(dict.fromkeys(field.stacks, 0), field.defenders)}
    if sum(field.stacks.values()) + field.spare < len(targets) or not reached.issuperset(targets):
        return BestForest({}, proven=True)

    limit, at_the_outside = judge.work + work, judge.work + max(2 * work, _LEAST_WORK)
    direct, tried_all = None, False
    if len(targets) <= MOST_PROVEN and max(map(field.most, field.stacks)) <= MAX_PLAN_ARMIES:
        with suppress(OutOfWork):
            direct, tried_all = best_of_all(judge, targets, at_the_outside), True
    guesses = [
        grown(field, targets, lead, alone)
        for lead in _leads(field, targets)
        for alone in (False, True)
    ]
    climber = _Climber(judge, frozenset(targets), limit)
    starts: list[Forest] = []
    for start in filter(None, [direct, *hints, *guesses]):
        if len(starts) < 2 or judge.work < at_the_outside:
            climber.score(start)
            starts.append(start)
    starts.sort(key=climber.score, reverse=True)
    best = max(map(climber.climb, starts), key=climber.score)
    if not possible(climber.score(best)):
        return BestForest({}, proven=False)
    return BestForest(best, proven=tried_all and len(best) == len(targets))


def easiest(judge: ForestScorer, choices: Collection[str]) -> str | None:
    """Which of these territories one stack has the best chance to take."""
    field, scored = judge.field, []
    for stack in field.stacks:
        paths = field.paths({stack: 0}, field.defenders)
        path = next((path for _, path in paths if path[-1] in choices), None)
        if path:
            scored.append((judge.score(along(path), choices), path[-1]))
    return max(scored, key=lambda each: each[0], default=(0, None))[1]


def _leads(field: Field, targets: Collection[str]) -> list[str]:
    """The stacks that would have most left on reaching the targets."""
    distance = dict.fromkeys(targets, 0.0)
    distance |= {path[-1]: cost for cost, path in field.paths(dict(distance), field.defenders)}
    left = {
        stack: field.most(stack) - min(ways)
        for stack in field.stacks
        if (ways := [distance[name] for name in field.neighbours[stack] if name in distance])
    }
    return sorted(left, key=lambda stack: -left[stack])[:_LEADS]


class _Climber:
    def __init__(self, judge: ForestScorer, targets: frozenset[str], limit: int) -> None:
        self._judge, self._targets, self._limit = judge, targets, limit
        self._scores: dict[frozenset[tuple[str, str]], float] = {}
        self._climbed: set[frozenset[tuple[str, str]]] = set()

    def score(self, forest: Forest) -> float:
        self._judge.work += 10 + len(forest)
        key = frozenset(forest.items())
        if key not in self._scores:
            self._scores[key] = self._judge.score(forest, self._targets)
        return self._scores[key]

    def climb(self, forest: Forest) -> Forest:
        """Rewire each branch in turn in its best way, until a whole round gains nothing."""
        judge, score = self._judge, self.score(forest)
        while (key := frozenset(forest.items())) not in self._climbed:
            self._climbed.add(key)
            for cut in sorted(forest):
                if cut in forest and judge.work < self._limit:
                    judge.work += 80
                    for other in rewirings(judge.field, self._targets, forest, cut):
                        if (gained := self.score(other)) > score + _GAIN:
                            forest, score = other, gained
                        if judge.work > self._limit + _LEAST_WORK:
                            break
        return forest
