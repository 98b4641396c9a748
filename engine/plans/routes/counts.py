"""Forests that take so many territories, where any will do."""

from collections import Counter
from collections.abc import Iterator

from engine.plans.routes.field import Field
from engine.plans.routes.forests import Forest
from engine.plans.routes.judging import ForestScorer, possible
from engine.plans.routes.terrain import WIDEST_FORK

_WIDTH, _STEPS = 4, 30  # the forests that are grown, and the next steps that are tried for each
_STEPS_IN_A_HURRY = 8
_THRIFT = 0.05  # what each army used up is reckoned to cost the conquests that are yet to come
_A_WAY_ON = 0.01


def any_of(judge: ForestScorer, count: int, work: int, forks: bool = True) -> list[Forest]:
    """The best few forests of `count` territories that a beam search finds, the best first.

    Once it has done that much work, it grows only one, and after twice as much it takes each next
    step by a rule of thumb. Without `forks`, each tree is a path.
    """
    field, limit = judge.field, judge.work + work
    if sum(field.stacks.values()) + field.spare < count * field.garrison:
        return []

    def score(forest: Forest) -> float:
        return judge.score(forest, forest)

    def promise(forest: Forest) -> float:
        ways_on = set(field.neighbours[next(reversed(forest))]) & field.defenders.keys()
        used_up = field.cost(forest)
        return score(forest) - _THRIFT * used_up + _A_WAY_ON * len(ways_on - forest.keys())

    beam: list[Forest] = [{}]
    for _ in range(count):
        if judge.work > limit + work:
            beam = [each for forest in beam[:1] for each in _longer(field, forest, forks, 1)]
            continue
        width, steps = (_WIDTH, _STEPS) if judge.work < limit else (1, _STEPS_IN_A_HURRY)
        grown = [each for forest in beam[:width] for each in _longer(field, forest, forks, steps)]
        by_territories: dict[frozenset[str], Forest] = {}
        for forest in sorted(grown, key=promise, reverse=True):
            by_territories.setdefault(frozenset(forest), forest)
        beam = list(by_territories.values())[:_WIDTH]
    return sorted((each for each in beam if possible(score(each))), key=score, reverse=True)


def _longer(field: Field, forest: Forest, forks: bool, most: int) -> Iterator[Forest]:
    """The forest with one territory more: the weakest, from the stacks with most left."""
    stack_of = {stack: stack for stack in field.stacks}
    left: dict[str, float] = dict(field.stacks)
    for name, source in forest.items():
        stack_of[name] = stack_of[source]
        left[stack_of[name]] -= field.tolls[name] + field.garrison - 1
    branches, widest = Counter(forest.values()), WIDEST_FORK if forks else 1
    steps = [
        (source, name)
        for source in stack_of
        if branches[source] < widest
        for name in field.neighbours[source]
        if name in field.defenders and name not in forest
    ]
    steps.sort(key=lambda step: 2 * field.tolls[step[1]] - left[stack_of[step[0]]])
    return (forest | {name: source} for source, name in steps[:most])
