"""Several stacks on one territory. Each is blitzed in turn, in an order chosen beforehand.

The one that takes it moves in, and goes on alone to whatever lies beyond.
"""

from functools import cache

import numpy as np

from engine.odds.curves import Curve, after_falling, anybody_left, wins_of
from engine.odds.every_stack import DEFENDER, NEARLY_SURE
from engine.plans.branches import Policy
from engine.plans.sharing import best
from engine.plans.values import Front, Plan, Stack


def best_order(plan: Plan, front: Front) -> tuple[tuple[Stack, ...], float]:
    """The order with the best chance to take every target, and that chance."""
    orders = _orders(plan, front, front.targets[0].territory.armies)
    holds = np.array([curve[-1] for curve in orders.values()])
    wins = np.where(holds > 0, np.clip(1 - holds, 0, NEARLY_SURE), 1)
    every_order = list(orders)
    # Of orders that are equally good, the one that leads with the largest stacks.
    chosen = max(best(wins), key=lambda at: [front.stacks[n].armies for n in every_order[at]])
    return tuple(front.stacks[n] for n in every_order[chosen]), float(wins[chosen])


def holding(plan: Plan, front: Front, most: int) -> Curve:
    """[d]: the chance that d defenders hold the territory against the order that is worst for d."""
    worst: Curve = np.minimum.reduce(list(_orders(plan, front, most).values()))
    return worst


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
