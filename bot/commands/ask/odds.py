"""`/odds`: of a battle or a campaign, or else of dice."""

from dataclasses import replace

from bot.messages import Button, Reply, Show
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.work import is_everyday
from bot.views.lines import attack_line, spaced
from bot.views.odds import both_readings, chances
from bot.views.rounds import many_rounds, one_round
from engine import Rules, attack_odds
from engine.questions import Readings, parse_odds

_EVERYDAY_ROUNDS = 2_000


async def read(line: str, context: Context) -> Readings:
    return parse_odds(line, await context.rules())


async def run(asked: Readings, context: Context) -> Reply:
    attack, round_, rounds = asked.attack, asked.round, asked.rounds
    if attack:
        reply = await context.work.compute(
            lambda: chances(attack_odds(attack)), is_everyday(attack)
        )
        if round_:
            reply = both_readings(reply, one_round(round_), attack, asked.dice_first)
        roll = Button("Attack", "attack", attack.line(), Show.PUBLIC, "primary")
        return replace(reply, buttons=context.share(roll.line, roll))
    assert round_
    if rounds is None:
        return replace(one_round(round_), buttons=context.share(str(round_)))
    everyday = rounds < _EVERYDAY_ROUNDS
    reply = await context.work.compute(lambda: many_rounds(round_, rounds), everyday)
    return replace(reply, buttons=context.share(f"{round_} rounds {rounds}"))


def spell(asked: Readings, rules: Rules) -> str:
    if asked.attack:
        return "" if asked.round else attack_line(asked.attack, rules)
    return spaced(str(asked.round), f"rounds {asked.rounds}" if asked.rounds else "")


COMMAND = Command(
    "odds",
    Group.ASK,
    "exact chance",
    "The exact chance of a battle, a path or one round of dice.",
    {
        "20 15": "the chance to win, and what is left",
        "20 5,3,1,4": "the chance at each territory",
        "3v2": "one round of dice",
        "3v2 rounds 10": "the losses over ten rounds",
    },
    Action(read, run, spell),
    recent="armies",
)
