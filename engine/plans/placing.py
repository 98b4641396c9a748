"""Where to place reinforcements: a knapsack over the fronts' curves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import prod

import numpy as np

from engine.odds.curves import Curve
from engine.plans.advice import PlanOdds, check_fighters, front_odds
from engine.plans.branches import Policy
from engine.plans.sharing import best, best_share, shared
from engine.plans.stacks import holding
from engine.plans.values import Plan, Reinforcement
from engine.rules.checks import of_type


@dataclass(frozen=True)
class Split:
    """One way to place the armies."""

    place: tuple[int, ...]  # the armies for each front
    chances: tuple[float, ...]  # that each front then succeeds, or holds

    @property
    def win(self) -> float:
        return prod(self.chances)


@dataclass(frozen=True, eq=False)
class Placing:
    """The best split, and the simple ones to set it against."""

    reinforcement: Reinforcement
    best: Split
    even: Split  # with any odd armies where they do most good
    all_on_one: Split  # on the front where that is best
    unplaced: Split  # with no reinforcements at all
    by_armies: Curve  # [n]: the best chance with only n of the armies to place
    advice: PlanOdds | None  # how to attack then; None to hold, or if a stack is left unable to

    @property
    def win(self) -> float:
        return self.best.win

    @property
    def place(self) -> tuple[int, ...]:
        return self.best.place

    @property
    def certain(self) -> bool:
        return self.reinforcement.plan.balanced and self.win == 1

    @property
    def plan(self) -> Plan:
        """The fronts as they stand after the best split."""
        return self.reinforcement.placed(self.place)


def best_placing(reinforcement: Reinforcement) -> Placing:
    """The split with the best chance that every front succeeds, or that every one holds."""
    of_type(reinforcement, Reinforcement, "A reinforcement")
    return _to_hold(reinforcement) if reinforcement.hold else _to_attack(reinforcement)


def knapsack(curves: Sequence[Curve]) -> tuple[tuple[int, ...], Curve]:
    """The best shares of all the armies, and the best chance for each smaller number of them.

    `curves[i][n]` is front i's chance when it is given n. All run from 0 to the armies in hand.
    """
    onwards = [curves[-1]]  # [i]: the curve of front i and all after it, together
    for curve in reversed(curves[:-1]):
        onwards.insert(0, shared(curve, onwards[0]))
    armies, place = len(curves[0]) - 1, []
    for done, (curve, rest) in enumerate(zip(curves, onwards[1:], strict=False)):
        place.append(best_share(curve, rest, armies, ways=len(curves) - done))
        armies -= place[-1]
    return (*place, armies), onwards[0]


def _to_hold(reinforcement: Reinforcement) -> Placing:
    plan = reinforcement.plan
    check_fighters(plan)
    curves = [
        holding(plan, front, front.defenders + reinforcement.armies)[front.defenders :]
        for front in plan.fronts
    ]
    return _placing(reinforcement, curves)


def _to_attack(reinforcement: Reinforcement) -> Placing:
    plan, policies, curves = reinforcement.plan, [], []
    for front in plan.fronts:
        fighters = np.maximum(front.armies - plan.keep + np.arange(reinforcement.armies + 1), 0)
        policy = Policy(int(fighters[-1]), plan.rules, front.stacks[0].gear, plan.balanced)
        curves.append(policy.curve(front.targets)[fighters])
        policy.forget_battles()
        policies.append(policy)
    placing = _placing(reinforcement, curves)
    placed = placing.plan
    if any(front.armies <= plan.keep for front in placed.fronts):
        return placing
    # A policy with far more room than its stack needs is cheap to replace, and large to keep.
    fronts = (
        front_odds(placed, front, policy if 2 * front.armies > policy.most else None)
        for front, policy in zip(placed.fronts, policies, strict=True)
    )
    return replace(placing, advice=PlanOdds(placed, tuple(fronts)))


def _placing(reinforcement: Reinforcement, curves: list[Curve]) -> Placing:
    def split(place: Iterable[int]) -> Split:
        shares = tuple(place)
        return Split(shares, tuple(float(one[n]) for one, n in zip(curves, shares, strict=True)))

    def best_of(splits: list[Split]) -> Split:
        return splits[best(np.array([one.win for one in splits]))[0]]

    armies, fronts = reinforcement.armies, range(len(curves))
    each, odd = divmod(armies, len(fronts))
    even = [split(each + (n in lucky) for n in fronts) for lucky in combinations(fronts, odd)]
    on_one = [split(armies * (n == chosen) for n in fronts) for chosen in fronts]
    place, by_armies = knapsack(curves)
    unplaced = split(0 for _ in fronts)
    return Placing(
        reinforcement, split(place), best_of(even), best_of(on_one), unplaced, by_armies, None
    )
