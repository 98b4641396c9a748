"""`/need`: how many armies it takes to win."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.commands.ask import _searches as searches
from bot.commands.ask._balanced import switch
from bot.commands.board import need_on_board, without_board
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.needs import aims, to_reach, to_win
from bot.views.ask.remarks import remarked
from bot.views.ask.totals import need_from_totals
from bot.views.lines import chance_word
from engine import Defence, Rules
from engine.grammar.questions import parse_need
from engine.grammar.remarks import Remark, need_remarks
from engine.odds.totals import Totals, need_range
from engine.plans import Goal, goal_odds
from engine.text import spaced


class Need(NamedTuple):
    against: Defence | Goal | Totals
    chance: float | None
    remarks: Sequence[Remark] = ()

    @property
    def terms(self) -> Defence | Goal:
        """What has the rules and the kind of dice."""
        return self.against.defence if isinstance(self.against, Totals) else self.against

    def line(self, assumed: Rules | None = None) -> str:
        against = self.against.line(assumed=assumed)
        return spaced(against, chance_word(self.chance, self.terms.balanced))


def parse(line: str, rules: Rules) -> Need:
    against, chance = parse_need(line, rules)
    if isinstance(against, Goal):
        return Need(against.campaign or against, chance)
    return Need(against, chance, need_remarks(line, rules))


async def read(line: str, context: Context) -> Need:
    return parse(line, await context.rules())


async def run(need: Need, context: Context) -> Reply:
    against, terms = need.against, need.terms
    everyday = not isinstance(against, Totals) and is_everyday(against)
    reply = await context.work.compute(lambda: _answer(need), everyday)
    other_dice = replace(terms, balanced=not terms.balanced)
    other = Need(other_dice, need.chance).line()
    if isinstance(against, Totals):
        other = spaced(
            against.line().removesuffix(" balanced"),
            "" if terms.balanced else "balanced",
            chance_word(need.chance, not terms.balanced),
        )
    buttons = switch("need", other, terms.balanced, partial(parse, rules=terms.rules))
    reply = replace(reply, buttons=context.share(need.line(), *buttons))
    return remarked(reply, need.remarks, context.request)


def _answer(need: Need) -> Reply:
    against = need.against
    chances = aims(need.chance, need.terms.balanced)
    if isinstance(against, Totals):
        return need_from_totals(against, chances, need_range(against, list(chances)))
    if isinstance(against, Defence):
        return to_win(against, searches.to_win(against, chances))
    odds = goal_odds(against)
    needs = searches.to_reach(odds, chances)
    front = odds.advice(needs.found[needs.lead]).fronts[0] if needs.lead else None
    return to_reach(against, needs, front)


WITH_NUMBERS = Action(read, run, Need.line)

COMMAND = Command(
    "need",
    Group.ASK,
    "armies to bring",
    "The fewest armies that take a territory, a path or several branches.",
    {
        "40": "for 50, 80, 95 and 99%",
        "20 balanced": "to be certain with Balanced Blitz",
        "5,3,1 90%": "a path, at the chance given",
        "21 on 9 territories": "to put a player out, from totals",
        "4,3,(2,5),(1,1)": "with branches",
        "5,3,2 end 6": "and stand there with 6 or more",
        "indonesia": "on a board, for its defenders",
    },
    without_board(WITH_NUMBERS),
    on_board=need_on_board(WITH_NUMBERS),
)
