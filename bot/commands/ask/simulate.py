"""`/simulate`: many random rounds, beside the exact means."""

import secrets
from dataclasses import replace

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import has_few_dice
from bot.views.ask.models import simulation
from engine import Dice, Rules
from engine.battle import simulate
from engine.dice import SEED_BYTES
from engine.grammar.questions import USUAL_SIMULATED, parse_simulation
from engine.rules import Round


async def read(line: str, context: Context) -> tuple[Round, int]:
    return parse_simulation(line, await context.rules())


async def run(asked: tuple[Round, int], context: Context) -> Reply:
    round_, rounds = asked
    dice = Dice(secrets.token_bytes(SEED_BYTES), 0)
    everyday = has_few_dice(round_) and rounds <= USUAL_SIMULATED
    reply = await context.work.compute(
        lambda: simulation(round_, simulate(round_, dice, rounds)), everyday
    )
    return replace(reply, buttons=context.share(spell(asked, None)))


def spell(asked: tuple[Round, int], rules: Rules | None) -> str:
    round_, rounds = asked
    return f"{round_} rounds {rounds}"


COMMAND = Command(
    "simulate",
    Group.ASK,
    "try many rounds",
    "Throw 100 to 1,000,000 rounds, and compare them with the exact means.",
    {"3v2": "10,000 rounds", "3v2 100000": "as many as you say"},
    Action(read, run, spell),
    needs_line=False,
    recent="dice",
)
