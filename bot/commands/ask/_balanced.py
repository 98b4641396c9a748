"""Fair dice and Balanced Blitz: which battles the online game has, and the way between the two."""

from collections.abc import Callable, Iterable

from bot.messages import Button, Show
from bot.pipeline.context import Context
from engine import Attack, RiskError, Rules, Territory
from engine.grammar.board.questions import needs_a_board
from engine.plans import Plan, walk
from engine.rules import CLASSIC

SWITCH_TO = {False: "Fair dice", True: "Balanced Blitz"}  # by whether the other dice are balanced
_ONLINE_TERRAIN = {"capital", "wall", "zombies"}
_MOST_COMPARED = 400  # armies in a path or plan. Past that, a second answer is left to the button


def about_the_board(context: Context) -> bool:
    """Is the question about the bot's own board? A bystander's numbers are not."""
    if (board := context.board) is None:
        return False
    seated = board.seat_of(context.request.player) is not None
    return seated or needs_a_board(context.request.line, board.position.map)


def switch(
    context: Context, line: str, balanced: bool, parse: Callable[[str], object]
) -> list[Button]:
    """The button for `line`, which asks with the other dice, unless that is past their limits."""
    if not balanced and about_the_board(context):
        return []
    try:
        parse(line)
    except RiskError:
        return []
    return [Button(SWITCH_TO[not balanced], context.request.command, line, Show.REPLACE)]


def worth_comparing(asked: Attack | Plan, context: Context) -> bool:
    """Is this a question about fair dice that a player of Global Domination could be asking?"""
    if asked.balanced or about_the_board(context):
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
