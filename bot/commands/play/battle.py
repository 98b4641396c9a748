"""`/battle`: an opening entry, then steps that each follow the one before."""

from dataclasses import replace
from functools import partial

from bot.commands.board import BATTLE
from bot.commands.play._beside import dice_or_move
from bot.commands.play._rolling import (
    TypedOrders,
    announce,
    lone_attack,
    read_order,
    record_order,
    spell_order,
)
from bot.log.entries import Entry
from bot.log.events import Opened, Retreated, Roll, Stepped, standing_after
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.numbers import entry_number
from bot.pipeline.recording import Draft, recall, record
from bot.views.board.beside import ASIDE
from bot.views.lines import attack_line
from bot.views.markup import who
from bot.views.rolls import STEPS, moved_on, report
from engine import Attack
from engine.errors import Mendable
from engine.plans import Plan
from engine.text import spaced


async def read(line: str, context: Context) -> TypedOrders | Plan:
    order = await read_order(line, context)
    if isinstance(order, Plan):
        return order
    first, *others = order.orders.each
    if others or first.rounds:
        what = "several orders" if others else "so many rounds at once"
        raise Refusal(f"A battle goes a round at a time. `/attack` rolls {what}.")
    if len(first.attack.path) > 1:
        battle = replace(first.attack, path=first.attack.path[:1])
        behalf = f"for {first.beneficiary}" if first.beneficiary else ""
        cause = "A battle is for one territory. `/attack` rolls a whole path."
        raise Mendable(cause, spaced(behalf, attack_line(battle, await context.dice_rules())))
    return order


async def open_battle(order: TypedOrders | Plan, context: Context) -> Reply:
    return await record_order(order, Opened, context)


async def read_step(line: str, context: Context) -> Entry:
    """Read `12 at 1700000000000`: the entry to go on from, and when it was logged."""
    number, _, time = line.lower().partition(" at ")
    before = await context.entry(entry_number(number))
    if time and time != str(before.time):
        raise Refusal("That battle has been erased.")
    return before


async def step(word: str, before: Entry, context: Context) -> Reply:
    request, entries, event = context.request, context.store.entries, before.event
    if not isinstance(event, Opened | Stepped | Retreated):
        raise Refusal(f"#{before.number} is not a round-by-round battle.")
    if before.player.key != request.player.key:
        raise Refusal(f"Only {who(before.player)}, who opened this battle, can do that.")

    with context.work.claim((context.place, before.number)):
        if made := await entries.made_under(context.place, request.once):
            await request.acknowledge()
            return report(await recall(context, made))
        latest = await entries.latest_step(context.place, before.number) or before
        standing = _still_open(latest)
        if latest.number != before.number:
            return moved_on(latest, standing)
        await _check_game(before, standing, context)

        where = str(standing), event.defenders, before.root, before.number
        taken = Retreated(*where) if word == "retreat" else Stepped(*where, word == "blitz", Roll())
        opening = await context.entry(before.root)
        (replay,) = await record(context, Draft(taken, opening.note, opening.beneficiary))
        return await announce(replay, context)


def _still_open(latest: Entry) -> Attack:
    if latest.voided_by:
        raise Refusal(f"That battle was struck out by #{latest.voided_by}.")
    if standing := standing_after(latest.event):
        return standing
    raise Refusal(f"That battle is over. `/log {latest.number}` shows how it ended.")


async def _check_game(before: Entry, standing: Attack, context: Context) -> None:
    game = await context.dice_game()
    if before.game != (game.id if game else None):
        since = "its game has ended" if before.game else "a game has started"
        raise Refusal(f"Since that battle began, {since}. Go on with `/battle {standing.line()}`.")


_STEPS = {word: Action(read_step, partial(step, word)) for word in STEPS}

COMMAND = Command(
    "battle",
    Group.PLAY,
    "round by round",
    "Fight round by round, with Roll, Blitz and Retreat buttons for you alone.",
    {"12 10": "12 armies against 10", "12 10 wall @Ann # Siam": "as for `/attack`"},
    Action(read, open_battle, spell_order),
    {**_STEPS, ASIDE: Action(read, open_battle)},
    public=True,
    recent="armies",
    on_board=dice_or_move(Action(read, open_battle), BATTLE, lone_attack),
)
