"""What `/attack`, `/battle` and `/roll` share: reading an attack's line, and announcing a roll."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from bot.log.events import Defended, Defenders, Event
from bot.log.replay import Replay
from bot.messages import Reply, alias
from bot.pipeline.context import Context
from bot.pipeline.labels import territory_named
from bot.pipeline.pace import is_everyday
from bot.pipeline.recording import Draft, once_a_message, record
from bot.views.formatting import dotted
from bot.views.lines import attack_line
from bot.views.misreadings import not_a_roll, with_remarks
from bot.views.pings import notification
from bot.views.rolls import report
from engine import Attack, RiskError, Rules, parse_attack
from engine.errors import Mendable, PlanLine
from engine.grammar.mending import mended, working
from engine.grammar.plans.marks import is_plan
from engine.grammar.plans.notation import parse_plan
from engine.grammar.remarks import attack_remarks
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.plans import Plan, plan_odds

FAIR_DICE_ONLY = "I throw only fair dice. Balanced Blitz is for `/odds`, `/need` and `/hold`."


@dataclass(frozen=True)
class TypedAttack:
    """An attack to roll, with the line as it was typed."""

    attack: Attack
    typed: str = field(compare=False)


async def read_order(line: str, context: Context) -> TypedAttack | Plan:
    """Each line that a refusal offers is read in its turn, so none of them says `balanced`."""
    read = partial(_read, rules=await context.dice_rules())
    try:
        return mended(read, line)
    except Mendable as error:
        offers = working(read, *await _with_defender_named(line, context))
        raise Mendable(error.cause, *dict.fromkeys([*offers, *error.examples])) from None


def _read(line: str, rules: Rules) -> TypedAttack | Plan:
    if is_plan(line):
        return parse_plan(line, rules)
    try:
        attack = parse_attack(line, rules, territory_named)
    except PlanLine as hint:
        return parse_plan(hint.question or line, rules)
    except RiskError:
        _check_not_only_names(line)
        raise
    if attack.balanced:
        raise Mendable(FAIR_DICE_ONLY, without_balanced(line))
    return TypedAttack(attack, line)


def _check_not_only_names(line: str) -> None:
    roles = {token.role for token in read_line(line, territory_named).tokens}
    if Role.LABEL in roles and Role.NUMBER not in roles:
        raise RiskError("There is no board here, so give the armies too.", "Siam 10 -> India 5")


async def _with_defender_named(text: str, context: Context) -> list[str]:
    """`7 2 bob` as `7 2 @bob`, where Bob is another player here."""
    line, asker = read_line(text, territory_named), context.request.player
    others = {alias(one.name) for one in await context.known_players() if one.key != asker.key}
    return [
        line.replaced(token, token, f"@{line.typed(token)}")
        for token in line.tokens
        if token.role is Role.UNKNOWN and alias(line.typed(token).removesuffix("'s")) in others
    ][:1]


def without_balanced(text: str) -> str:
    line = read_line(text)
    return line.without(token for token in line.tokens if token.word == "balanced")


def lone_attack(order: TypedAttack | Plan) -> Attack | None:
    return order.attack if isinstance(order, TypedAttack) else None


def spell_order(order: TypedAttack | Plan, rules: Rules) -> str:
    return order.line(rules) if isinstance(order, Plan) else attack_line(order.attack, rules)


async def record_order(
    order: TypedAttack | Plan, event: Callable[[str, Defenders], Event], context: Context
) -> Reply:
    """`event` is given the attack's line and its defenders. A plan is not rolled."""
    if isinstance(order, Plan):
        return await _offer_first_battle(order, context)
    attack = order.attack
    remarks = attack_remarks(order.typed, await context.dice_rules(), territory_named)
    async with once_a_message(context) as once:
        named = await context.defenders(attack.mentions)
        draft = Draft(event(str(attack.bare), named.defenders), attack.note)
        (replay,) = await record(context, draft, once=once)
        reply = await announce(replay, context)
    return with_remarks(reply, remarks, named.oneself)


async def _offer_first_battle(plan: Plan, context: Context) -> Reply:
    fair, rules = replace(plan, balanced=False), await context.dice_rules()
    first = await context.work.compute(lambda: plan_odds(fair).first_attack, is_everyday(fair))
    return not_a_roll(context.request.command, plan.line(rules), first, rules)


async def _placed(reply: Reply, context: Context) -> Reply:
    """Where there is a board, say that a roll was no move on it."""
    game = await context.game()
    beside = game and game.options
    return replace(reply, footer=dotted(reply.footer, "not on the board")) if beside else reply


async def announce(replay: Replay, context: Context) -> Reply:
    """The report of an entry just logged, and then a word to each defender who is due one."""
    entry, reply = replay.entry, await _placed(report(replay), context)
    if not isinstance(entry.event, Defended):
        return reply
    return replace(reply, then=notification(entry, entry.event, await context.pings_due(entry)))
