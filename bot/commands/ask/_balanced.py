"""Fair dice and Balanced Blitz: which battles the online game has, and the way between the two."""

from collections.abc import Callable, Iterable

from bot.messages import Button, Show
from engine import Attack, RiskError, Rules, Territory
from engine.plans import Plan, walk
from engine.rules import CLASSIC

SWITCH_TO = {False: "Fair dice", True: "Balanced Blitz"}  # by whether the other dice are balanced
_ONLINE_TERRAIN = {"capital", "wall", "zombies"}
_MOST_COMPARED = 400  # armies in a path or plan. Past that, a second answer is left to the button


def switch(command: str, line: str, balanced: bool, parse: Callable[[str], object]) -> list[Button]:
    """The button for `line`, which asks with the other dice, unless that is past their limits."""
    try:
        parse(line)
    except RiskError:
        return []
    return [Button(SWITCH_TO[not balanced], command, line, Show.REPLACE)]


def worth_comparing(asked: Attack | Plan) -> bool:
    """Is this a question about fair dice that a player of Global Domination could be asking?"""
    if asked.balanced:
        return False
    if isinstance(asked, Attack):
        small = len(asked.path) == 1 or asked.armies + asked.defenders <= _MOST_COMPARED
        return small and not asked.gear and not asked.stop and _is_online(asked.rules, asked.path)
    small = sum(front.armies + front.defenders for front in asked.fronts) <= _MOST_COMPARED
    gear = any(stack.gear for front in asked.fronts for stack in front.stacks)
    held = (target.territory for front in asked.fronts for target in walk(front.targets))
    return small and not gear and _is_online(asked.rules, held)


def _is_online(rules: Rules, territories: Iterable[Territory]) -> bool:
    return rules == CLASSIC and all(set(one.terrain) <= _ONLINE_TERRAIN for one in territories)
