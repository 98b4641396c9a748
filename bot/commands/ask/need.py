"""`/need`: how many armies it takes to win."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.commands.ask import _searches as searches
from bot.commands.ask._balanced import switch
from bot.commands.ask._usual_dice import with_usual_dice
from bot.commands.board import need_on_board, without_board
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.glances import needs_at_a_glance
from bot.views.ask.keeping import to_keep
from bot.views.ask.needs import aims, lead_aim, to_reach, to_win
from bot.views.ask.remarks import remarked
from bot.views.ask.totals import need_from_totals
from bot.views.lines import chance_word
from engine import Defence, Rules
from engine.grammar.questions import Opposition, parse_need
from engine.grammar.remarks import Remark, need_remarks
from engine.odds.keeping import Counterattack, keeping_odds
from engine.odds.totals import Totals, need_range
from engine.plans import Goal, goal_odds
from engine.text import spaced


class Need(NamedTuple):
    against: Opposition
    chance: float | None
    remarks: Sequence[Remark] = ()

    @property
    def balanced(self) -> bool:
        return self.terms.balanced

    @property
    def terms(self) -> Defence | Goal:
        """What has the rules and the kind of dice."""
        against = self.against
        return against.defence if isinstance(against, Totals | Counterattack) else against

    @property
    def everyday(self) -> bool:
        return not isinstance(self.against, Totals) and is_everyday(self.against)

    def line(self, assumed: Rules | None = None) -> str:
        against = self.against.line(assumed=assumed)
        return spaced(against, chance_word(self.chance, self.balanced))

    def line_for_other_dice(self) -> str:
        """It is made of text, since the other dice may be past their limits."""
        against = self.against.line().removesuffix(" balanced")
        dice = "" if self.balanced else "balanced"
        return spaced(against, dice, chance_word(self.chance, not self.balanced))


def parse(line: str, rules: Rules) -> Need:
    against, chance = parse_need(line, rules)
    if isinstance(against, Goal):
        return Need(against.campaign or against, chance)
    return Need(against, chance, need_remarks(line, rules))


async def read(line: str, context: Context) -> Need:
    return parse(line, await context.rules())


async def run(need: Need, context: Context) -> Reply:
    reply = await context.work.compute(lambda: _answer(need), need.everyday)
    other = need.line_for_other_dice()
    buttons = switch(context, other, need.balanced, partial(parse, rules=need.terms.rules))
    reply = replace(reply, buttons=context.share(need.line(), *buttons))
    return remarked(reply, need.remarks, context.request)


def _answer(need: Need) -> Reply:
    against = need.against
    chances = aims(need.chance, need.balanced)
    if isinstance(against, Totals):
        return need_from_totals(against, chances, need_range(against, list(chances)))
    if isinstance(against, Defence):
        return to_win(against, searches.to_win(against, chances))
    if isinstance(against, Counterattack):
        needs = searches.to_keep(against, chances)
        steps = keeping_odds(against, needs.found[needs.lead]) if needs.lead else None
        return to_keep(against, needs, steps)
    odds = goal_odds(against)
    needs = searches.to_reach(odds, chances)
    front = odds.advice(needs.found[needs.lead]).fronts[0] if needs.lead else None
    return to_reach(against, needs, front)


def glance(need: Need) -> str:
    against, chances = need.against, [lead_aim(need.chance, need.balanced)]
    if isinstance(against, Totals) or not need.everyday:
        return ""
    if isinstance(against, Defence):
        return needs_at_a_glance(searches.to_win(against, chances))
    if isinstance(against, Counterattack):
        return needs_at_a_glance(searches.to_keep(against, chances))
    return needs_at_a_glance(searches.to_reach(goal_odds(against), chances))


WITH_NUMBERS = with_usual_dice(Action(read, run, Need.line, glance=glance))

COMMAND = Command(
    "need",
    Group.ASK,
    "armies to bring",
    "The fewest armies that take a territory, a path or several branches.",
    {
        "40": "for 50, 80, 95 and 99%",
        "20 balanced": "to be certain with Balanced Blitz",
        "5,3,1 90%": "a path, at the chance given",
        "12 hold 20": "to take 12, and keep it against 20",
        "21 on 9 territories": "to put a player out, from totals",
        "4,3,(2,5),(1,1)": "with branches",
        "5,3,2 end 6": "and stand there with 6 or more",
        "indonesia": "on a board, for its defenders",
    },
    without_board(WITH_NUMBERS),
    on_board=need_on_board(WITH_NUMBERS),
)
