"""`/roll`: the dice of one round, or plain dice."""

from dataclasses import dataclass, field

from bot.commands.play._rolling import announce
from bot.log.events import Roll, Threw, Tossed
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.recording import Draft, once_a_message, record
from bot.views.misreadings import with_remarks
from engine import Rules
from engine.grammar.remarks import roll_remarks
from engine.grammar.rolls import Call, parse_roll
from engine.rules import PlainDice
from engine.text import spaced, with_note


@dataclass(frozen=True)
class DiceRequest:
    """The dice called for, with the line as it was typed."""

    call: Call
    typed: str = field(compare=False)


async def read(line: str, context: Context) -> DiceRequest:
    return DiceRequest(parse_roll(line, await context.dice_rules()), line)


async def run(asked: DiceRequest, context: Context) -> Reply:
    call, remarks = (
        asked.call,
        roll_remarks(asked.typed, await context.dice_rules()),
    )
    async with once_a_message(context) as once:
        named = await context.defenders([call.mention])
        line, plain = str(call.round), isinstance(call.round, PlainDice)
        event = Tossed(line, Roll()) if plain else Threw(line, named.defenders, Roll())
        (replay,) = await record(context, Draft(event, call.note), once=once)
        reply = await announce(replay, context)
    return with_remarks(reply, remarks, named.oneself)


def spell(asked: DiceRequest, rules: Rules) -> str:
    call = asked.call
    return with_note(spaced(call.round, call.mention), call.note)


COMMAND = Command(
    "roll",
    Group.PLAY,
    "one throw",
    "Throw the dice of one round, or plain dice, in public, and log it.",
    {
        "3v2": "3 dice against 2",
        "": "the most dice that the rules allow",
        "2v1 bunker": "with terrain",
        "1d6": "a plain die, for who goes first; up to `20d6`",
    },
    Action(read, run, spell),
    public=True,
    needs_line=False,
    recent="dice",
)
