"""`/rule`: the rules of thumb, beside what they really give."""

from dataclasses import replace

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.thumb import rules_of_thumb
from engine import Defence
from engine.grammar.questions import parse_rule
from engine.text import spaced

_EXAMPLE_DEFENDERS = 20


async def read(line: str, context: Context) -> tuple[Defence, bool]:
    return parse_rule(line, await context.rules(), _EXAMPLE_DEFENDERS)


async def run(asked: tuple[Defence, bool], context: Context) -> Reply:
    defence, given = asked
    (held,) = defence.path
    reply = await context.work.compute(lambda: rules_of_thumb(defence, given), is_everyday(defence))
    attacker = spaced(*defence.gear, "v") if defence.gear else ""
    line = spaced(attacker, str(held.armies) if given else "", *held.terrain, str(defence.rules))
    return replace(reply, buttons=context.share(line))


COMMAND = Command(
    "rule",
    Group.ASK,
    "rule of thumb",
    "The rules of thumb, and the chances that they really give.",
    {"": "the rules to remember", "40": "against 40 defenders", "40 risiko": "for a variant"},
    Action(read, run),
    needs_line=False,
)
