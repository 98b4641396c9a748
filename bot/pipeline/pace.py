"""Which work is everyday: it takes only milliseconds, and so need not queue behind the heavy."""

from engine import Attack, Defence
from engine.odds.keeping import Counterattack
from engine.plans import Goal, Plan, walk
from engine.rules import Round

_BATTLE_ARMIES = 400  # both sides together
_PLAN_ARMIES, _PLAN_TERRITORIES, _PLAN_STACKS, _PLAN_BRANCHES = 200, 10, 3, 5
_SHORT_SPAN = 300  # entries


def is_everyday(
    asked: Attack | Defence | Plan | Goal | Counterattack, more_armies: int = 0
) -> bool:
    """To roll or to ask about. With no stack, it is priced with one to match the defenders."""
    if isinstance(asked, Counterattack):
        return is_everyday(asked.defence, more_armies + 2 * asked.armies)
    if isinstance(asked, Defence):
        asked = asked.against(asked.keep + sum(held.armies for held in asked.path))
    if isinstance(asked, Goal):
        to_match = sum(one.territory.armies + one.end for one in walk(asked.targets))
        asked = asked.against(asked.keep + to_match)
    if isinstance(asked, Plan):
        return _is_everyday_plan(asked, more_armies)
    most = _BATTLE_ARMIES if len(asked.path) == 1 else _PLAN_ARMIES
    return (
        asked.armies + asked.defenders + asked.stop.retreat + more_armies <= most
        and len(asked.path) <= _PLAN_TERRITORIES
        and all(has_few_dice(asked.full_round(place)) for place in range(len(asked.path)))
    )


def is_short(first: int, last: int) -> bool:
    """Are these entries few enough to be summed in milliseconds?"""
    return last - first < _SHORT_SPAN


def has_few_dice(full: Round) -> bool:
    """The first table of a round with more hands than this takes long to work out."""
    return max(full.attack_dice, full.defence_dice) <= 3


def _is_everyday_plan(plan: Plan, more_armies: int) -> bool:
    targets = [target for front in plan.fronts for target in walk(front.targets)]
    forks = [*(front.targets for front in plan.fronts), *(target.beyond for target in targets)]
    armies = sum(front.armies + front.defenders for front in plan.fronts) + more_armies
    return (
        armies <= _PLAN_ARMIES
        and len(targets) <= _PLAN_TERRITORIES
        and sum(len(fork) for fork in forks if len(fork) > 1) <= _PLAN_BRANCHES
        and all(len(front.stacks) <= _PLAN_STACKS for front in plan.fronts)
        and all(has_few_dice(plan.rules.full_round(one.territory.terrain)) for one in targets)
    )
