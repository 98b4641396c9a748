"""`/roll`: the dice of a round, plain dice, a shuffle or a pick."""

from dataclasses import dataclass, field

from bot.commands.play._rolling import announce
from bot.log.events import Defenders, Drew, Event, Roll, Threw, Tossed
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.recording import Draft, once_a_message, record
from bot.views.misreadings import with_remarks
from engine import Rules
from engine.grammar.remarks import roll_remarks
from engine.grammar.rolls import Call, parse_roll
from engine.rules import Draw, PlainDice
from engine.stored import with_rounds


@dataclass(frozen=True)
class DiceRequest:
    """The dice called for, with the line as it was typed."""

    call: Call
    typed: str = field(compare=False)


async def read(line: str, context: Context) -> DiceRequest:
    return DiceRequest(parse_roll(line, await context.dice_rules()), line)


async def run(asked: DiceRequest, context: Context) -> Reply:
    call, remarks = asked.call, roll_remarks(asked.typed, await context.dice_rules())
    async with once_a_message(context) as once:
        beneficiary = await context.beneficiary(call.beneficiary)
        named = await context.defenders([call.mention], beneficiary)
        draft = Draft(_event(call, named.defenders), call.note, beneficiary, call.items)
        (replay,) = await record(context, draft, once=once)
        reply = await announce(replay, context)
    return with_remarks(reply, remarks, named.oneself)


def _event(call: Call, defenders: Defenders) -> Event:
    line = str(call.thrown)
    if isinstance(call.thrown, PlainDice):
        return Tossed(line, Roll())
    if isinstance(call.thrown, Draw):
        return Drew(line, Roll())
    return Threw(with_rounds(line, call.rounds if call.rounds > 1 else None), defenders, Roll())


def spell(asked: DiceRequest, rules: Rules) -> str:
    """A list stays as it was typed."""
    return "" if asked.call.items else str(asked.call)


COMMAND = Command(
    "roll",
    Group.PLAY,
    "one throw",
    "Throw the dice of one round, or plain dice, in public, and log it.",
    {
        "3v2": "3 dice against 2",
        "": "the most dice that the rules allow",
        "2v1 bunker": "with terrain",
        "1d6": "a plain die; `/help master` has any others",
    },
    Action(read, run, spell),
    public=True,
    needs_line=False,
    recent="dice",
)
