"""`/roll`: the dice of one round."""

from bot.log.events import Roll, Threw
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.recording import once_a_message, record
from bot.views.lines import spaced
from bot.views.rolls import report
from engine import Rules
from engine.questions import Throw, parse_roll


async def read(line: str, context: Context) -> Throw:
    return parse_roll(line, await context.rules())


async def run(throw: Throw, context: Context) -> Reply:
    async with once_a_message(context):
        named = await context.defenders([throw.mention])
        threw = Threw(str(throw.round), named.defenders, Roll())
        return report(await record(context, threw, throw.note))


def spell(throw: Throw, rules: Rules) -> str:
    return spaced(str(throw.round), throw.mention, throw.note and f"# {throw.note}")


COMMAND = Command(
    "roll",
    Group.PLAY,
    "one throw",
    "Throw the dice of one round, in public, and log it.",
    {
        "3v2": "3 dice against 2",
        "": "the most dice that the rules allow",
        "2v1 bunker": "with terrain",
    },
    Action(read, run, spell),
    public=True,
    needs_line=False,
    recent="dice",
)
