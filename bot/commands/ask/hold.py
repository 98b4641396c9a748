"""`/hold`: how many defenders it takes to hold."""

from dataclasses import replace
from functools import partial

from bot.commands.ask import _searches as searches
from bot.commands.ask._balanced import switch
from bot.commands.board import hold_on_board
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.needs import aims, to_hold
from bot.views.lines import chance_word
from engine import Attack
from engine.grammar.questions import parse_hold
from engine.text import spaced

Hold = tuple[Attack, float | None]


async def read(line: str, context: Context) -> Hold:
    return parse_hold(line, await context.rules())


async def run(hold: Hold, context: Context) -> Reply:
    attack, chance = hold
    reply = await context.work.compute(
        lambda: to_hold(attack, searches.to_hold(attack, aims(chance, attack.balanced))),
        is_everyday(attack, more_armies=attack.armies),
    )
    other = _line(replace(attack, balanced=not attack.balanced), chance)
    buttons = switch("hold", other, attack.balanced, partial(parse_hold, rules=attack.rules))
    return replace(reply, buttons=context.share(_line(attack, chance), *buttons))


def _line(attack: Attack, chance: float | None) -> str:
    """The `v` says whose a `d8` or a `leader` is."""
    terrain = attack.path[0].terrain
    return spaced(
        str(attack.armies),
        *attack.gear,
        "v" if terrain else "",
        *terrain,
        str(attack.rules),
        f"keep {attack.keep}" if attack.keep != 1 else "",
        "balanced" if attack.balanced else "",
        chance_word(chance, attack.balanced),
    )


COMMAND = Command(
    "hold",
    Group.ASK,
    "defenders to leave",
    "The fewest defenders that hold against a stack.",
    {
        "30": "against 30 armies",
        "30 balanced": "to be certain with Balanced Blitz",
        "30 capital 90%": "on a capital, at the chance given",
        "30 leader v d8": "their leader against your d8s",
    },
    Action(read, run),
    on_board=hold_on_board(Action(read, run)),
)
