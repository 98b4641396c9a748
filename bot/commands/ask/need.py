"""`/need`: how many armies it takes to win."""

from dataclasses import replace

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.work import is_everyday
from bot.views.formatting import aim
from bot.views.lines import spaced
from bot.views.needs import USUAL_CHANCES, to_win
from engine import Defence, Rules
from engine.planning import stacks_needed, win_by_stack
from engine.questions import parse_need

Need = tuple[Defence, float | None]


async def read(line: str, context: Context) -> Need:
    return parse_need(line, await context.rules())


async def run(need: Need, context: Context) -> Reply:
    defence, chance = need
    chances = [chance] if chance else USUAL_CHANCES

    def search() -> Reply:
        win = win_by_stack(defence)
        return to_win(defence, chances, stacks_needed(defence, chances, win), win)

    like = defence.against(defence.keep + sum(held.armies for held in defence.path))
    reply = await context.work.compute(search, is_everyday(like) and len(defence.path) == 1)
    return replace(reply, buttons=context.share(spell(need, None)))


def spell(need: Need, rules: Rules | None) -> str:
    defence, chance = need
    return spaced(defence.line(rules), aim(chance) if chance else "")


COMMAND = Command(
    "need",
    Group.ASK,
    "armies to bring",
    "The fewest armies that take a territory or a path.",
    {"40": "for 50, 80, 95 and 99%", "5,3,1 90%": "a path, at the chance given"},
    Action(read, run, spell),
)
