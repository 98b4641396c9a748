"""`/plan`: where to place reinforcements, to attack or to hold."""

from dataclasses import replace

from bot.commands.ask._balanced import switch, worth_comparing
from bot.commands.ask._usual_dice import with_usual_dice
from bot.commands.board import GO, plan_on_board, without_board
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.placing import TO_ATTACK, TO_HOLD, how_to_ask, of_placing
from engine import Rules
from engine.grammar.plans.notation import parse_reinforcement
from engine.plans import Reinforcement, best_placing


async def read(line: str, context: Context) -> Reinforcement | None:
    return parse_reinforcement(line, await context.rules()) if line.strip() else None


async def run(asked: Reinforcement | None, context: Context) -> Reply:
    if asked is None:
        return how_to_ask()
    plan = asked.plan
    other_dice = replace(asked, plan=replace(plan, balanced=not plan.balanced))

    def answer() -> Reply:
        placing = best_placing(asked)
        balanced = best_placing(other_dice) if worth_comparing(placing.plan, context) else None
        return of_placing(placing, balanced)

    reply = await context.work.compute(answer, is_everyday(plan, asked.armies))
    buttons = switch(context, other_dice.line(), plan.balanced, parse_reinforcement)
    return replace(reply, buttons=context.share(asked.line(), *buttons))


def spell(asked: Reinforcement | None, rules: Rules) -> str:
    return asked.line(rules) if asked else ""


WITH_NUMBERS = with_usual_dice(Action(read, run, spell))

COMMAND = Command(
    "plan",
    Group.ASK,
    "where to place",
    "Where to place your reinforcements, for the best chance to attack or to hold.",
    {
        TO_ATTACK: "share 12 between your 8 and your 3, which have those paths to take",
        TO_HOLD: "share 10 among your 4, 2 and 12, which face those stacks",
        "": "what to do this turn, if the bot keeps the board",
        "australia": "on a board, how to place, trade and attack for it",
        "break asia": "on a board, the best way to take one of its territories",
        "defend": "on a board, what you could lose, and where to place",
        "mission": "on a board, the chance of winning this turn; or `capitals`",
    },
    without_board(WITH_NUMBERS),
    needs_line=False,
    on_board=plan_on_board(WITH_NUMBERS),
    subcommands_on_board={"go": GO},
)
