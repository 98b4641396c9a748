"""`/hold`: how many defenders it takes to hold."""

from dataclasses import replace

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.formatting import aim
from bot.views.lines import spaced
from bot.views.needs import USUAL_CHANCES, to_hold
from engine import Attack, attack_odds
from engine.planning import defended_by, defenders_needed
from engine.questions import parse_hold

Hold = tuple[Attack, float | None]


async def read(line: str, context: Context) -> Hold:
    return parse_hold(line, await context.rules())


async def run(hold: Hold, context: Context) -> Reply:
    attack, chance = hold
    chances = [chance] if chance else USUAL_CHANCES

    def holds(defenders: int) -> float:
        return 1 - attack_odds(defended_by(attack, defenders)).win

    def search() -> Reply:
        return to_hold(attack, chances, [defenders_needed(attack, one) for one in chances], holds)

    reply = await context.work.compute(search)
    words = [*attack.path[0].terrain, str(attack.rules), f"keep {attack.keep}"]
    line = spaced(str(attack.armies), *words, aim(chance) if chance else "")
    return replace(reply, buttons=context.share(line))


COMMAND = Command(
    "hold",
    Group.ASK,
    "defenders to leave",
    "The fewest defenders that hold against a stack.",
    {"30": "against 30 armies", "30 capital 90%": "on a capital, at the chance given"},
    Action(read, run),
)
