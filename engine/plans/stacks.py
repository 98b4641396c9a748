"""Several stacks on one territory. Each is blitzed in turn, in an order chosen beforehand."""

from collections.abc import Iterator

import numpy as np

from engine.curves import Curve, wins_of
from engine.every_stack import DEFENDER, NEARLY_SURE
from engine.plans.sharing import best
from engine.plans.values import Front, Plan, Stack

Order = tuple[Stack, ...]


def best_order(plan: Plan, front: Front) -> tuple[Order, float]:
    """The order with the best chance to take the territory, and that chance."""
    orders = [(order, float(curve[-1])) for order, curve in _orders(plan, front, front.defenders)]
    wins = np.array([min(1 - hold, NEARLY_SURE) if hold else 1.0 for _, hold in orders])
    place = best(wins)[-1]  # of equals, the one that leads with the largest stack
    return orders[place][0], float(wins[place])


def holding(plan: Plan, front: Front, most: int) -> Curve:
    """[d]: the chance that d defenders hold the territory against the order that is worst for d."""
    worst = np.ones(most + 1)
    for _, curve in _orders(plan, front, most):
        worst = np.minimum(worst, curve)
    return worst


def _orders(plan: Plan, front: Front, most: int) -> Iterator[tuple[Order, Curve]]:
    """Every order, with the defender's curve against it. Orders that end alike share the work."""
    (target,) = front.targets
    stacks = sorted(front.stacks, key=lambda stack: -stack.armies)
    battles = [
        wins_of(
            plan.rules.full_round(target.territory.terrain, stack.gear),
            DEFENDER,
            stack.armies - plan.keep,
            most,
            plan.balanced,
        )
        for stack in stacks
    ]

    def ending_with(last: Order, curve: Curve, waiting: list[int]) -> Iterator[tuple[Order, Curve]]:
        if not waiting:
            yield last, curve
        for one in waiting:
            earlier = [other for other in waiting if other != one]
            yield from ending_with((stacks[one], *last), battles[one].before(curve), earlier)

    anybody_left = np.minimum(np.arange(most + 1.0), 1)
    return ending_with((), anybody_left, list(range(len(stacks))))
