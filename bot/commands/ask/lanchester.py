"""`/lanchester`: the continuous laws of combat, beside the exact answer."""

from dataclasses import replace

from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.models import laws_of_combat
from engine import Attack
from engine.grammar.questions import parse_lanchester
from engine.lanchester import Law


async def read(line: str, context: Context) -> tuple[Attack, Law]:
    return parse_lanchester(line, await context.rules())


async def run(asked: tuple[Attack, Law], context: Context) -> Reply:
    attack, law = asked
    reply = await context.work.compute(lambda: laws_of_combat(attack, law), is_everyday(attack))
    line = f"{attack.line()} exponent {law.exponent}"
    if law != parse_lanchester(line, attack.rules)[1]:
        line += f" firepower {law.attack_power} {law.defence_power}"
    return replace(reply, buttons=context.share(line))


COMMAND = Command(
    "lanchester",
    Group.ASK,
    "theory",
    "What Lanchester's laws of combat predict, beside Risk's exact answer.",
    {
        "100 40": "with Risk's firepower",
        "100 40 exponent 1.2": "a law between linear (1) and square (2)",
        "100 40 firepower 2 1": "the attacker's kills, then the defender's",
    },
    Action(read, run),
    recent="armies",
)
