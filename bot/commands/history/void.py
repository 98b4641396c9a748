"""`/void`: striking a roll out. It stays in the log."""

import re
from typing import NamedTuple

from bot.log.events import Voided
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.numbers import entry_number
from bot.pipeline.recording import record
from bot.views.markup import who
from bot.views.rolls import struck_out
from engine import RiskError
from engine.text import split_note


class Void(NamedTuple):
    number: int
    reason: str


async def read(line: str, context: Context) -> Void:
    """The number may have a `#` of its own, and the reason may come without one."""
    typed = re.fullmatch(r"(?s)\s*([#＃]?\s*\d+(?:,\d{3})*)(.*)", line)
    second_number = typed and re.match(r"(?i)[\s,.&-]*(and\s*)?(\d|#\d+\s*$)", typed[2])
    if not typed or second_number:
        raise RiskError("Give one roll's number, and then the reason.", "12 # wrong stack")
    _, reason = split_note("#" + re.sub(r"^[\s,:]*[#＃]?", "", typed[2]))
    return Void(entry_number(typed[1]), reason)


async def run(void: Void, context: Context) -> Reply:
    request, target = context.request, await context.entry(void.number)
    if isinstance(target.event, Voided):
        raise Refusal(f"#{target.number} is a void, which can't be taken back.")
    if target.player.key != request.player.key and not request.rights.moderator:
        raise Refusal(f"Only its author ({who(target.player)}) or a moderator can strike that out.")
    if target.voided_by and not await context.store.entries.made_under(context.place, request.once):
        raise Refusal(f"#{target.number} was struck out already, by #{target.voided_by}.")
    return struck_out(await record(context, Voided(target.root), void.reason), target)


COMMAND = Command(
    "void",
    Group.HISTORY,
    "strike a roll out",
    "Strike out a roll of yours (or anybody's, for a moderator). It stays in the log.",
    {"12": "strike out #12", "12 # wrong stack": "with a reason"},
    Action(read, run),
    public=True,
    recent="numbers",
)
