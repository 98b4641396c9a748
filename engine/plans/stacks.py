"""Several stacks on one territory. Each is blitzed in turn, in an order chosen beforehand."""

import numpy as np

from engine.odds.curves import Curve, wins_of
from engine.odds.every_stack import DEFENDER, NEARLY_SURE
from engine.plans.sharing import best
from engine.plans.values import Front, Plan, Stack


def best_order(plan: Plan, front: Front) -> tuple[tuple[Stack, ...], float]:
    """The order with the best chance to take the territory, and that chance."""
    orders = _orders(plan, front, front.defenders)
    holds = np.array([curve[-1] for curve in orders.values()])
    wins = np.where(holds > 0, np.minimum(1 - holds, NEARLY_SURE), 1)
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
    battles = [
        wins_of(
            plan.rules.full_round(target.territory.terrain, stack.gear),
            DEFENDER,
            stack.armies - plan.keep,
            most,
            plan.balanced,
        )
        for stack in front.stacks
    ]
    anybody_left = np.minimum(np.arange(most + 1.0), 1)
    curves: dict[tuple[int, ...], Curve] = {(): anybody_left}
    for _ in battles:
        curves = {
            (stack, *later): battle.before(curve)
            for later, curve in curves.items()
            for stack, battle in enumerate(battles)
            if stack not in later
        }
    return curves
