"""A forest's score: the logarithm of its exact chance, with the spare armies at their best."""

from collections.abc import Collection
from functools import reduce

import numpy as np

from engine.odds.curves import Curve, moved_in
from engine.odds.every_stack import ATTACKER, FairWins, fair_wins
from engine.plans.placing import knapsack
from engine.plans.routes.field import Field
from engine.plans.routes.forests import Forest, branches
from engine.plans.routes.terrain import WIDEST_FORK
from engine.plans.sharing import shared

# The branches from one territory, in order: each one's defenders, and the shape beyond it.
# It has no names, so trees that differ only in those share their curves.
Shape = tuple[tuple[int, "Shape"], ...]
Scores = Curve | float  # by the spare armies given, or one score where they make no difference

_NO_CHANCE = -800.0  # below the logarithm of any float
_DETOUR = 1e-4  # for each defender fought on the way, so that no detour is made for nothing


class OutOfWork(Exception):
    """A search has used up its budget, which happens only with huge stacks."""


class ForestScorer:
    """Scores forests. It remembers every curve, and counts its work in about microseconds."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.work = 0
        self._size = max(map(field.most, field.stacks), default=0) + 1
        self._too_few = np.full(field.spare, -np.inf)
        self._battles: dict[int, FairWins] = {}
        self._curves: dict[Shape, Curve] = {(): np.ones(self._size)}
        self._scores: dict[tuple[str, Shape], Scores] = {}

    def score(self, forest: Forest, targets: Collection[str]) -> float:
        self.work += 25 + 4 * len(forest)
        trees = (self.scores(*tree) for tree in self.shapes(forest).items())
        last, *others = sorted(trees, key=lambda scores: isinstance(scores, float))
        score, _ = best_split(last, reduce(self.together, others or [0.0]), self.field.spare)
        detours = sum(self.field.defenders[name] for name in forest if name not in targets)
        return score - _DETOUR * detours

    def shares(self, forest: Forest) -> dict[str, int]:
        """The spare armies for each stack that gets some."""
        field = self.field
        curves = {
            stack: self.curve(shape)[field.stacks[stack] : field.most(stack) + 1]
            for stack, shape in self.shapes(forest).items()
            if stack in field.receivers
        }
        shares = knapsack(list(curves.values()))[0] if curves else ()
        return {stack: share for stack, share in zip(curves, shares, strict=True) if share}

    def check_work(self, limit: int) -> None:
        if self.work > limit:
            raise OutOfWork

    def shapes(self, forest: Forest) -> dict[str, Shape]:
        """The tree of each stack that has one."""
        beyond, defenders = branches(forest), self.field.defenders

        def shape(source: str) -> Shape:
            if source not in beyond:
                return ()
            return tuple(sorted([(defenders[name], shape(name)) for name in beyond[source]]))

        return {stack: shape(stack) for stack in self.field.stacks if stack in beyond}

    def scores(self, stack: str, shape: Shape) -> Scores:
        """The logarithm of a tree's chance, by the spare armies that its stack is given.

        With no chance, a tree scores worse the more armies it lacks: that leads a search out.
        """
        if (scores := self._scores.get((stack, shape))) is None:
            self.work += 15
            fighters = np.arange(self.field.stacks[stack], self.field.most(stack) + 1)
            chances = self.curve(shape)[fighters]
            if chances[0] > 0:
                logs = np.log(chances)
            else:
                logs = _NO_CHANCE * (1 + np.maximum(_territories(shape) - fighters, 0))
                np.log(chances, out=logs, where=chances > 0)
            scores = self._scores[stack, shape] = logs if len(logs) > 1 else float(logs[0])
        return scores

    def together(self, first: Scores, second: Scores) -> Scores:
        """[n]: the best score of both, when they share n spare armies."""
        if isinstance(first, float) or isinstance(second, float):
            return first + second
        self.work += 8 + len(first) ** 2 // 600
        padded = np.concatenate([second[::-1], self._too_few])
        # [n, m] is second[n - m]. `sliding_window_view` would spend longer on its checks.
        delayed = np.ndarray((len(first),) * 2, float, padded, 0, padded.strides * 2)[::-1]
        best: Curve = (first + delayed).max(axis=1)
        return best

    def curve(self, shape: Shape) -> Curve:
        """What `Policy.curve` gives for a tree of that shape."""
        if len(shape) > WIDEST_FORK:
            return np.zeros(self._size)
        if (curve := self._curves.get(shape)) is None:
            firsts = [self._attacking(shape, shape.index(branch)) for branch in set(shape)]
            curve = self._curves[shape] = reduce(np.maximum, firsts)
        return curve

    def _attacking(self, shape: Shape, place: int) -> Curve:
        defenders, beyond = shape[place]
        after = self.curve(beyond)
        for _ in range(self.field.garrison):
            after = moved_in(after)
        if others := shape[:place] + shape[place + 1 :]:
            self.work += 40 + self._size**2 // 700
            after[: self.field.rules.attack_dice] = 0
            after = shared(after, self.curve(others))
        if defenders not in self._battles:
            full = self.field.rules.full_round()
            self._battles[defenders] = fair_wins(full, ATTACKER, defenders, self._size - 1)
        self.work += 12 + self._size * (30 + defenders) // 2000
        return self._battles[defenders].before(after)


def best_split(own: Scores, others: Scores, spare: int) -> tuple[float, int]:
    """The best score of both with so many spare armies, and how many of them `own` gets."""
    if isinstance(own, float):
        return own + (others if isinstance(others, float) else float(others[spare])), 0
    if isinstance(others, float):
        return float(own[spare]) + others, spare
    sums = own[: spare + 1] + others[spare::-1]
    given = int(sums.argmax())
    return float(sums[given]), given


def possible(score: float) -> bool:
    return score > _NO_CHANCE


def _territories(shape: Shape) -> int:
    return sum(1 + _territories(beyond) for _, beyond in shape)
