"""`/void`: striking a roll out. It stays in the log."""

import re
from typing import NamedTuple

from bot.log.entries import Entry
from bot.log.events import BoardEvent, Voided
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.numbers import entry_number
from bot.pipeline.recording import Draft, record
from bot.views.markup import who
from bot.views.voids import struck_out
from engine import RiskError
from engine.errors import Mendable
from engine.text import MAX_NOTE, near_misses, printable, split_note

_WHICH = "Give one roll's number, or `last`, and then the reason."
_NUMBER = r"\d+(?:,\d{3})*"
_LAST = r"(?:(?:my|the)\s+)?(?:last|latest)(?:\s+(?:roll|one|attack))?\b"


class Void(NamedTuple):
    number: int | None  # None: the player's own latest roll
    reason: str


async def read(line: str, context: Context) -> Void:
    """The number may have a `#` of its own, and the reason may come without one."""
    typed = re.fullmatch(rf"(?is)\s*(?:((?:roll\s*)?[#＃]?\s*{_NUMBER})|{_LAST})(.*)", line)
    if not typed:
        raise _mended(line)
    if re.match(r"(?i)[\s,.&-]*(and\s*)?(\d|#\d+\s*$)", typed[2]):
        raise _one_at_a_time(line, last=not typed[1])
    _, reason = split_note("#" + re.sub(r"^[\s,:]*[#＃]?", "", typed[2]))
    return Void(entry_number(typed[1]) if typed[1] else None, reason)


def _mended(line: str) -> RiskError:
    """The number may have come after the reason, or not at all."""
    words = printable(re.sub("[#＃]", " ", line)).split()
    if not words:
        return RiskError(_WHICH, "last", "12 # wrong stack")
    which = "last"
    if near_misses(words[0].lower(), [which]):
        words = words[1:]
    elif re.fullmatch(r"\d{1,15}", words[-1]):
        which = words.pop()
    return Mendable(_WHICH, _line(which, " ".join(words)))


def _one_at_a_time(line: str, last: bool) -> RiskError:
    cause = "Give one roll's number: each void strikes out one."
    if last:  # `last 2` does not mean roll #2
        return Mendable(cause, "last")
    typed = re.fullmatch(r"(?is)((?:[\s\d,.&#＃-]|and\b|roll\b)*)(.*)", line)
    assert typed
    numbers = list(dict.fromkeys(re.findall(_NUMBER, typed[1])))[:3]
    return Mendable(cause, *(_line(number, printable(typed[2])) for number in numbers))


def _line(which: str, reason: str) -> str:
    return f"{which} # {reason[:MAX_NOTE]}" if reason else which


async def run(void: Void, context: Context) -> Reply:
    request = context.request
    sent_before = await context.store.entries.made_under(context.place, request.once)
    if sent_before and isinstance(sent_before.event, Voided):
        await request.acknowledge()
        return struck_out(sent_before, await context.entry(sent_before.event.number))
    target = await (_latest(context) if void.number is None else context.entry(void.number))
    if isinstance(target.event, Voided):
        raise Refusal(f"#{target.number} is a void, which can't be taken back.")
    if isinstance(target.event, BoardEvent):
        raise Refusal(
            f"#{target.number} is a move on the board, and the rest of its game rests on it. "
            "`/game undo` takes back a move that threw no dice."
        )
    if target.player.key != request.player.key and not request.rights.moderator:
        raise Refusal(f"Only its author ({who(target.player)}) or a moderator can strike that out.")
    if target.voided_by:
        raise Refusal(f"#{target.number} was struck out already, by #{target.voided_by}.")
    (logged,) = await record(context, Draft(Voided(target.root), void.reason))
    return struck_out(logged.entry, target)


async def _latest(context: Context) -> Entry:
    """Even if it is void, so that sending `last` twice can't take a second roll with it."""
    for entry in await context.store.entries.newest(context.place, 1, context.request.player.key):
        return entry
    raise Refusal("You have no roll here to strike out.")


COMMAND = Command(
    "void",
    Group.HISTORY,
    "strike a roll out",
    "Strike out a roll of yours (or anybody's, for a moderator). It stays in the log.",
    {"12": "strike out #12", "12 # wrong stack": "with a reason", "last": "your latest roll"},
    Action(read, run),
    public=True,
    recent="numbers",
)
