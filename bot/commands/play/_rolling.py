"""What `/attack`, `/battle` and `/roll` share: reading an attack's line, and announcing a roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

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
from bot.views.orders import orders_notification, orders_report
from bot.views.pings import notification
from bot.views.rolls import report
from engine import Attack, Rules
from engine.errors import Mendable
from engine.grammar.orders import Orders, parse_rolled, with_defender_named
from engine.grammar.remarks import attack_remarks
from engine.plans import Plan, plan_odds
from engine.stored import with_rounds


@dataclass(frozen=True)
class TypedOrders:
    """The attacks to roll, with the line as it was typed."""

    orders: Orders
    typed: str = field(compare=False)


async def read_order(line: str, context: Context) -> TypedOrders | Plan:
    rules = await context.dice_rules()
    try:
        order = parse_rolled(line, rules, territory_named)
    except Mendable as error:
        asker = context.request.player
        others = {alias(one.name) for one in await context.known_players() if one.key != asker.key}
        raise with_defender_named(error, line, rules, territory_named, others) from None
    return order if isinstance(order, Plan) else TypedOrders(order, line)


def lone_attack(order: TypedOrders | Plan) -> Attack | None:
    return order.orders.plain if isinstance(order, TypedOrders) else None


def spell_order(order: TypedOrders | Plan, rules: Rules) -> str:
    if isinstance(order, Plan):
        return order.line(rules)
    attack = order.orders.plain
    return attack_line(attack, rules) if attack else ""


async def record_order(
    asked: TypedOrders | Plan, event: Callable[[str, Defenders], Event], context: Context
) -> Reply:
    """`event` is given each attack's line and its defenders. A plan is not rolled."""
    if isinstance(asked, Plan):
        return await _offer_first_battle(asked, context)
    remarks = []
    if asked.orders.note or asked.orders.each[0].attack.path[1:]:  # no other line is in doubt
        remarks = attack_remarks(asked.typed, await context.dice_rules(), territory_named)
    drafts, oneself = [], False
    async with once_a_message(context) as once:
        for order in asked.orders.each:
            beneficiary = await context.beneficiary(order.beneficiary)
            named = await context.defenders(order.attack.mentions, beneficiary)
            line = with_rounds(str(order.attack.bare), order.rounds)
            drafts.append(Draft(event(line, named.defenders), order.attack.note, beneficiary))
            oneself |= named.oneself
        replays = await record(context, *drafts, once=once)
        if replays[1:]:
            reply = await _announce_orders(replays, asked.orders.note, context)
        else:
            reply = await announce(replays[0], context)
    return with_remarks(reply, remarks, oneself)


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


async def _announce_orders(replays: Sequence[Replay], note: str, context: Context) -> Reply:
    entries = [replay.entry for replay in replays]
    due = [player for entry in entries for player in await context.pings_due(entry)]
    reply = await _placed(orders_report(replays, note), context)
    return replace(reply, then=orders_notification(entries, due))
