"""`/hold`: how many defenders it takes to hold, or whether so many will."""

from dataclasses import replace
from functools import partial

from bot.commands.ask import _searches as searches
from bot.commands.ask._balanced import switch, worth_comparing
from bot.commands.ask._usual_dice import with_usual_dice
from bot.commands.board import hold_on_board
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.ask.glances import at_a_glance, needs_at_a_glance
from bot.views.ask.keeping import of_holding, of_holding_a_chain, of_holding_against_stacks
from bot.views.ask.needs import aims, lead_aim, to_hold
from bot.views.ask.plans import is_exact
from bot.views.lines import chance_word
from engine import Attack, attack_odds
from engine.grammar.glances import TO_STAY_YOURS
from engine.grammar.keeping import HeldBattle
from engine.grammar.questions import parse_hold
from engine.plans import Plan, plan_odds
from engine.text import spaced

Hold = tuple[Attack | Plan | HeldBattle, float | None]


async def read(line: str, context: Context) -> Hold:
    return parse_hold(line, await context.rules())


async def run(hold: Hold, context: Context) -> Reply:
    attack, chance = hold
    if isinstance(attack, HeldBattle):
        return await _of_battle(attack.attack, context)
    reply = await context.work.compute(
        lambda: to_hold(_attacks(attack), searches.to_hold(attack, aims(chance, attack.balanced))),
        _is_everyday(attack),
    )
    other = _line(replace(attack, balanced=not attack.balanced), chance)
    buttons = switch(context, other, attack.balanced, partial(parse_hold, rules=attack.rules))
    return replace(reply, buttons=context.share(_line(attack, chance), *buttons))


async def _of_battle(attack: Attack | Plan, context: Context) -> Reply:
    other_dice = replace(attack, balanced=not attack.balanced)
    compare = worth_comparing(attack, context)
    reply = await context.work.compute(lambda: _answer(attack, compare), _is_everyday(attack))
    parse = partial(parse_hold, rules=attack.rules)
    buttons = switch(context, HeldBattle(other_dice).line(), attack.balanced, parse)
    return replace(reply, buttons=context.share(HeldBattle(attack).line(), *buttons))


def _answer(attack: Attack | Plan, compare: bool) -> Reply:
    """With `compare`, it has the chance with Balanced Blitz too."""
    if isinstance(attack, Plan):
        online = plan_odds(replace(attack, balanced=True)) if compare else None
        return of_holding_against_stacks(plan_odds(attack), online)
    balanced = attack_odds(replace(attack, balanced=True)) if compare else None
    if len(attack.path) > 1:
        return of_holding_a_chain(attack_odds(attack), balanced)
    needs = searches.to_hold(attack, [lead_aim(None, attack.balanced)])
    return of_holding(attack_odds(attack), needs, balanced)


def _is_everyday(attack: Attack | Plan) -> bool:
    return is_everyday(attack, more_armies=sum(each.armies for each in _attacks(attack)))


def glance(hold: Hold) -> str:
    asked, chance = hold
    if not _is_everyday(asked.attack if isinstance(asked, HeldBattle) else asked):
        return ""
    if not isinstance(asked, HeldBattle):
        return needs_at_a_glance(searches.to_hold(asked, [lead_aim(chance, asked.balanced)]))
    if isinstance(asked.attack, Plan):
        return at_a_glance(1 - plan_odds(asked.attack).win, is_exact(asked.attack), TO_STAY_YOURS)
    odds = attack_odds(asked.attack)
    return at_a_glance(1 - odds.win, odds.certain or odds.hopeless, TO_STAY_YOURS)


def _attacks(asked: Attack | Plan) -> list[Attack]:
    """Each stack's attack on the territory that is to be held."""
    if isinstance(asked, Attack):
        return [asked]
    (front,) = asked.fronts
    return [asked.attack(stack, front.targets[0].territory) for stack in front.stacks]


def _line(asked: Attack | Plan, chance: float | None) -> str:
    """The `v` says whose a `d8` or a `leader` is."""
    attack, *others = _attacks(asked)
    terrain = attack.path[0].terrain
    return spaced(
        "+".join(spaced(str(each.armies), *each.gear) for each in [attack, *others]),
        "v" if terrain and not others else "",
        *terrain,
        str(attack.rules),
        f"keep {attack.keep}" if attack.keep != 1 else "",
        "balanced" if attack.balanced else "",
        chance_word(chance, attack.balanced),
    )


WITH_NUMBERS = with_usual_dice(Action(read, run, glance=glance))

COMMAND = Command(
    "hold",
    Group.ASK,
    "defenders to leave",
    "The fewest defenders that hold against a stack, or the chance that yours will.",
    {
        "30": "against 30 armies",
        "11+8": "against two stacks",
        "15 against 25": "will my 15 hold against his 25?",
        "12 against 9+7": "will my 12 hold against both?",
        "3,3,10 against 25": "will he get through all three?",
        "30 balanced": "to be certain with Balanced Blitz",
        "30 capital 90%": "on a capital, at the chance given",
        "30 leader v d8": "their leader against your d8s",
    },
    WITH_NUMBERS,
    on_board=hold_on_board(WITH_NUMBERS),
)
