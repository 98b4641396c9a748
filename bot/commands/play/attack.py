"""`/attack`: a whole battle or a path, rolled at once."""

from bot.log.events import Fought, Roll
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.recording import once_a_message, record
from bot.views.lines import attack_line
from bot.views.rolls import report
from engine import Attack, parse_attack


async def read(line: str, context: Context) -> Attack:
    return parse_attack(line, await context.rules())


async def run(attack: Attack, context: Context) -> Reply:
    async with once_a_message(context):
        named = await context.defenders(attack.mentions)
        fought = Fought(str(attack.bare), named.defenders, Roll())
        return report(await record(context, fought, attack.note))


COMMAND = Command(
    "attack",
    Group.PLAY,
    "roll it all",
    "Roll a whole attack, in public, and log it.",
    {
        "100 40": "100 armies (99 fight) against 40",
        "20 10 keep 5": "stop with 5 armies left",
        "20 5,3 capital,2": "along a path of territories",
        "12 10 @Ann # Siam": "name the defender, add a note",
    },
    Action(read, run, attack_line),
    public=True,
    recent="armies",
)
