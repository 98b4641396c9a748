"""The fewest armies for some chances, by the engine's quickest way for each kind of question."""

from collections.abc import Sequence

from bot.views.ask.needs import Needs
from engine import Attack, Defence
from engine.odds.keeping import Counterattack, keeping_curve
from engine.odds.needs import (
    first_to_reach,
    garrisons_needed,
    hold_by_defenders,
    stacks_needed,
    win_by_stack,
)
from engine.plans import Goal, GoalOdds, Plan, chain, goal_odds
from engine.plans.stacks import holding_curve
from engine.plans.values import MAX_PLAN_ARMIES
from engine.rules import MAX_ARMIES


def to_win(defence: Defence, aims: Sequence[float]) -> Needs:
    if defence.balanced and len(defence.path) > 1:  # a goal's curve stops where it is certain
        goal = Goal((chain(*defence.path),), defence.rules, defence.keep, defence.gear, True)
        return to_reach(goal_odds(goal), aims)
    win, most = win_by_stack(defence), defence.most_armies
    counts = dict(zip(aims, stacks_needed(defence, aims, win), strict=True))
    return Needs(counts, win, range(defence.keep + 1, most + 1), most, defence.balanced)


def to_reach(odds: GoalOdds, aims: Sequence[float]) -> Needs:
    counts = {aim: odds.needed(aim) for aim in aims}
    odds.policy.forget_battles()  # a chart that waits its turn needs only the curve
    return Needs(counts, odds.win, odds.stacks, MAX_PLAN_ARMIES, odds.goal.balanced)


def to_keep(counter: Counterattack, aims: Sequence[float]) -> Needs:
    curve, keep = keeping_curve(counter, max(aims)), counter.defence.keep
    fighters = {aim: first_to_reach(curve, aim, counter.defence.balanced) for aim in aims}
    return Needs(
        {aim: count and keep + count for aim, count in fighters.items()},
        lambda armies: float(curve[armies - keep]),
        range(keep + 1, keep + len(curve)),
        counter.most_armies,
        counter.defence.balanced,
    )


def to_hold(attack: Attack | Plan, aims: Sequence[float]) -> Needs:
    if isinstance(attack, Plan):
        curve = holding_curve(attack, max(aims))
        found = {aim: first_to_reach(curve, aim, attack.balanced) for aim in aims}
        return Needs(found, curve.item, range(1, len(curve)), MAX_PLAN_ARMIES, attack.balanced)
    hold = hold_by_defenders(attack)
    counts = dict(zip(aims, garrisons_needed(attack, aims, hold), strict=True))
    return Needs(counts, hold, range(1, MAX_ARMIES + 1), MAX_ARMIES, attack.balanced)
