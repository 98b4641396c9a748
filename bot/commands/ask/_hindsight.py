"""`/luck` for a battle that was rolled elsewhere. Nothing is logged."""

from dataclasses import replace
from functools import partial

from bot.commands.ask._balanced import switch
from bot.commands.ask._usual_dice import with_usual_dice
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.hindsight import of_hindsight
from engine.errors import Mendable
from engine.grammar.hindsight import parse_aftermath
from engine.odds.hindsight import Aftermath, hindsight


async def read(line: str, context: Context) -> Aftermath:
    return parse_aftermath(line, await context.rules())


async def run(aftermath: Aftermath, context: Context) -> Reply:
    attack = aftermath.attack
    other_dice = replace(aftermath, attack=replace(attack, balanced=not attack.balanced))
    found = await context.work.compute(lambda: hindsight(aftermath), is_everyday(attack))
    if not found.possible and attack.balanced:
        raise Mendable(
            "Balanced Blitz never gives that ending: it cuts off the luckiest and the unluckiest.",
            f"{other_dice} fair",
        )
    if not found.possible:
        raise Refusal(
            f"No run of these dice ends there with `{attack.stop}`. Check the counts: "
            f"a round with full dice removes {attack.full_round().pairs} in all."
        )
    parse = partial(parse_aftermath, rules=attack.rules)
    buttons = switch(context, other_dice.line(), attack.balanced, parse)
    return replace(of_hindsight(found), buttons=context.share(aftermath.line(), *buttons))


OF_A_BATTLE = with_usual_dice(Action(read, run))
