"""Several stacks on one territory. Each is blitzed in turn, in an order chosen beforehand.

The one that takes it moves in, and goes on alone to whatever lies beyond.
"""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.odds.attack import attack_odds
from engine.odds.curves import Curve, after_falling, anybody_left, wins_of
from engine.odds.every_stack import DEFENDER, NEARLY_SURE
from engine.plans.branches import Policy
from engine.plans.sharing import best
from engine.plans.values import MAX_PLAN_ARMIES, Front, Plan, Stack
from engine.rules import Attack, Stop


def best_order(plan: Plan, front: Front) -> tuple[tuple[Stack, ...], float]:
    """The order with the best chance to take every target, and that chance."""
    orders = _orders(plan, front, front.targets[0].territory.armies)
    holds = np.array([curve[-1] for curve in orders.values()])
    wins = np.where(holds > 0, np.clip(1 - holds, 0, NEARLY_SURE), 1)
    every_order = list(orders)
    # Of orders that are equally good, the one that leads with the largest stacks.
    chosen = max(best(wins), key=lambda at: [front.stacks[n].armies for n in every_order[at]])
    return tuple(front.stacks[n] for n in every_order[chosen]), float(wins[chosen])


class WearingDown(NamedTuple):
    """The second largest stack attacks only while it can't win, and the largest does the rest."""

    first: Attack
    then: Stack
    win: float


def wearing_down(plan: Plan, front: Front) -> WearingDown | None:
    """That way to keep the largest stack for the path beyond. A balanced blitz can't be stopped."""
    territory = front.targets[0].territory
    if len(front.stacks) < 2 or front.is_one_battle or plan.balanced:
        return None
    *_, helper, largest = sorted(front.stacks, key=lambda stack: stack.armies)
    attack = plan.attack(helper, territory)
    first = replace(attack, stop=Stop(down_to=attack.full_round().pairs))
    if first.finished:
        return None
    left = attack_odds(first).endings.defenders_left.dense(territory.armies)
    holds = holding(plan, Front((largest,), front.targets), territory.armies)
    return WearingDown(first, largest, float(left @ (1 - holds)))


def holding(plan: Plan, front: Front, most: int) -> Curve:
    """[d]: the chance that d defenders hold the territory against the order that is worst for d."""
    worst: Curve = np.minimum.reduce(list(_orders(plan, front, most).values()))
    return worst


def holding_curve(plan: Plan, chance: float) -> Curve:
    """`holding` for a plan of one front, as far as that chance or else a plan's limit."""
    (front,) = plan.fronts
    most = front.armies
    while True:
        most = min(2 * most, MAX_PLAN_ARMIES)
        curve = holding(plan, front, most)
        if curve[-1] >= chance or most == MAX_PLAN_ARMIES:
            return curve


def _orders(plan: Plan, front: Front, most: int) -> dict[tuple[int, ...], Curve]:
    """The defender's curve against each order of the stacks. Orders that end alike share work."""
    (target,) = front.targets
    largest = max(stack.armies for stack in front.stacks) - plan.keep
    policy = cache(lambda gear: Policy(largest, plan.rules, gear, plan.balanced))
    battles, failing_later = [], []
    for stack in front.stacks:
        full = plan.rules.full_round(target.territory.terrain, stack.gear)
        fighters = stack.armies - plan.keep
        battles.append(wins_of(full, DEFENDER, fighters, most, plan.balanced))
        if front.is_one_battle:
            failing_later.append(np.zeros(most + 1))
        else:
            stopped = 1 - policy(stack.gear).onwards(target)[: fighters + 1]
            failing_later.append(after_falling(full, stopped, most, plan.balanced))
    curves: dict[tuple[int, ...], Curve] = {(): anybody_left(most)}
    for _ in battles:
        curves = {
            (stack, *later): battle.before(curve) + failing_later[stack]
            for later, curve in curves.items()
            for stack, battle in enumerate(battles)
            if stack not in later
        }
    return curves
