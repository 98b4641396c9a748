"""The best of all forests over a few targets, by dynamic programming over their subsets."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import inf

import numpy as np

from engine.plans.routes.forests import Forest
from engine.plans.routes.judging import ForestScorer, Scores, Shape, best_split

Subset = int  # a bit for each target
Trees = dict[Shape, Forest]  # one tree of each shape


def best_of_all(judge: ForestScorer, targets: Sequence[str], limit: int) -> Forest | None:
    """The best forest that passes through nothing but targets, or None if there is none.

    It raises OutOfWork past the limit.
    """
    trees = _Trees(judge, targets, limit)
    everything = (1 << len(targets)) - 1
    # tables[i][subset]: the best scores with which the first i stacks take that subset
    tables: list[dict[Subset, Scores]] = [{0: 0.0}]
    stacks = [(stack, trees.of_stack(stack)) for stack in judge.field.stacks]
    for stack, shares in stacks:
        table = dict(tables[-1])
        for share, options in shares.items():
            judge.check_work(limit)
            own = reduce(_better, (judge.scores(stack, shape) for shape in options))
            for taken, scores in tables[-1].items():
                if not taken & share:
                    both = judge.together(scores, own)
                    table[taken | share] = _better(table.get(taken | share, -inf), both)
        tables.append(table)
    if everything not in tables[-1]:
        return None

    forest: Forest = {}
    left, spare = everything, judge.field.spare
    for (stack, shares), table in reversed(list(zip(stacks, tables, strict=False))):
        unused, _ = best_split(0.0, table.get(left, -inf), spare)
        choices: list[tuple[float, Subset, int, Forest]] = [(unused, 0, 0, {})]
        for share, options in shares.items():
            if share & left == share and left ^ share in table:
                for shape, tree in options.items():
                    own = judge.scores(stack, shape)
                    score, given = best_split(own, table[left ^ share], spare)
                    choices.append((score, share, given, tree))
        _, share, given, tree = max(choices, key=lambda choice: choice[0])
        forest, left, spare = forest | tree, left ^ share, spare - given
    return forest


class _Trees:
    def __init__(self, judge: ForestScorer, targets: Sequence[str], limit: int) -> None:
        self._judge, self._limit = judge, limit
        self._bits = {name: 1 << place for place, name in enumerate(targets)}
        self._all: dict[tuple[str, Subset], Trees] = {}
        self._unbeaten: dict[tuple[str, Subset], Trees] = {}

    def of_stack(self, stack: str) -> dict[Subset, Trees]:
        """Each subset that it has a way to take, and an army for each territory."""
        field = self._judge.field
        if self._bits.keys().isdisjoint(field.neighbours[stack]):
            return {}
        subsets = (s for s in range(1, 1 << len(self._bits)) if s.bit_count() <= field.most(stack))
        return {subset: trees for subset in subsets if (trees := self._spanning(stack, subset))}

    def _spanning(self, source: str, subset: Subset) -> Trees:
        """Every tree that takes a subset from `source`, one of each shape.

        Each is a branch that holds the subset's first target, with a way to take the rest.
        """
        if not subset:
            return {(): {}}
        if (trees := self._all.get((source, subset))) is None:
            trees = self._all[source, subset] = {}
            for name in self._judge.field.neighbours[source]:
                if not (bit := self._bits.get(name, 0) & subset):
                    continue
                defenders, needed = self._judge.field.defenders[name], bit | subset & -subset
                for more in _subsets(subset ^ needed):
                    others = self._spanning(source, subset ^ needed ^ more)
                    onwards = self._best(name, needed ^ more ^ bit) if others else {}
                    for beyond, branch in onwards.items():
                        for shape, rest in others.items():
                            whole = tuple(sorted([*shape, (defenders, beyond)]))
                            trees[whole] = {name: source} | branch | rest
        return trees

    def _best(self, source: str, subset: Subset) -> Trees:
        """The trees worth keeping: those that no other matches with every number of fighters."""
        if (kept := self._unbeaten.get((source, subset))) is None:
            self._judge.check_work(self._limit)
            kept = self._unbeaten[source, subset] = {}
            trees, curve = self._spanning(source, subset), self._judge.curve
            for shape in sorted(trees, key=lambda shape: -curve(shape).sum()):
                if not any((curve(other) >= curve(shape) * (1 - 1e-13)).all() for other in kept):
                    kept[shape] = trees[shape]
        return kept


def _subsets(whole: Subset) -> Iterator[Subset]:
    subset = whole
    while subset:
        yield subset
        subset = (subset - 1) & whole
    yield 0


def _better(first: Scores, second: Scores) -> Scores:
    if isinstance(first, float) and isinstance(second, float):
        return max(first, second)
    return np.maximum(first, second)
