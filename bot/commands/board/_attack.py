"""`/attack` and `/battle` on a board, which knows the armies."""

from dataclasses import replace
from functools import partial

from bot.commands.board._mentions import one_word_names, players_at
from bot.commands.board._turn import Order, at_the_table, finishing, play
from bot.log.boards import Board
from bot.log.store import StoreError
from bot.messages import Reply
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.pipeline.recording import LogChanged
from bot.table.play import Played, Table
from bot.views.board.attacks import attack_made, battle_opens
from bot.views.board.chances import ranked
from bot.views.board.choices import how_far_to_attack
from bot.views.board.endings import armies_chart
from bot.views.board.lines import typed_as
from engine import RiskError, attack_odds
from engine.board import Invade, MoveIn, Position, attack_of, attacks
from engine.errors import Mendable
from engine.grammar.board.amounts import Amount, moving_in
from engine.grammar.board.attack_lines import AttackOrder, parse_invade, parse_order
from engine.grammar.board.names import names_of

_ASK_BELOW = 0.75


def parse_attack(line: str, board: Board, pinned: bool) -> AttackOrder:
    position = board.position
    return parse_order(one_word_names(line, board), position, position.turn.seat, players_at(board))


async def attack_and_move_in(order: Order[AttackOrder], context: Context) -> Reply:
    invasion = Order(order.board, order.asked.move, order.note, order.pinned)
    return await attack(invasion, context, order.asked.moving_in)


async def attack(order: Order[Invade], context: Context, then: Amount | None = None) -> Reply:
    """Roll an attack, and `then` move so many in. A risky one from a turn's menu asks first."""
    board, move = order.board, order.asked
    if context.request.origin.picked and move == Invade(move.seat, move.source, move.targets[:1]):
        ((_, chance),) = ranked(board.position, [move])
        if chance < _ASK_BELOW:
            return how_far_to_attack(board, move, chance)
    played = await play(order, context)
    after, said = await _move_in(played, move, then, context)
    reply = attack_made(after, played.replay, played.outcome)
    if played.outcome.winner is not None:
        return replace(reply, chart=armies_chart(played.board))  # the ending's picture is the map
    return replace(reply, body=[*reply.body, *said])


async def _move_in(
    played: Played, invasion: Invade, amount: Amount | None, context: Context
) -> tuple[Board, list[str]]:
    """The board after so many have moved in, and what to say. The attack stands in any case."""
    board, advance = played.board, played.board.position.turn.advance
    if amount is None or not board.in_play or not advance or advance.target != invasion.path[-1]:
        return board, []
    move = MoveIn(invasion.seat, moving_in(amount, advance))
    if move.armies != board.position.armies[advance.target]:
        table, by = Table(context.store, context.work), played.replay.entry.player
        try:
            board = (await table.play(board, move, by)).board
        except (RiskError, LogChanged, StoreError):
            return board, [f"I could not change how many moved in. Try `/move {move.armies}`."]
    bounded = isinstance(amount, int) and amount != move.armies
    nearest = ", the nearest that the rules allow" if bounded else ""
    behind = board.position.armies[advance.source]
    said = f"Then **{move.armies:,} move in**{nearest}, leaving {behind:,} in {advance.source}."
    return board, [said]


def parse_battle(line: str, board: Board, pinned: bool) -> Invade:
    position = board.position
    named = one_word_names(line, board)
    move = parse_invade(named, position, position.turn.seat, players_at(board))
    if len(move.targets) > 1:
        first = typed_as(replace(move, targets=move.targets[:1])).line
        raise Mendable("A battle is for one territory. `/attack` rolls a whole path.", first)
    return replace(move, rounds=1)


async def battle(order: Order[Invade], context: Context) -> Reply:
    """Typed, it shows the chance and waits. Its Roll button throws one round."""
    if order.pinned:
        return await attack(order, context)
    fought = attack_of(order.board.position, order.asked)
    odds = await context.work.compute(partial(attack_odds, fought), is_everyday(fought))
    return battle_opens(order.board, order.asked, odds, order.note)


def single(typed: str, position: Position) -> list[str]:
    """The likeliest first. Each line shows its armies, and is refused once they have changed."""
    armies, found = position.armies, []
    for move, _ in ranked(position, attacks(position)):
        source, target = move.path
        line = f"{source} {armies[source]} > {target} {armies[target]}".lower()
        if f" {typed}" in f" {source} {target} {line} {source} > {target}".lower():
            found.append(line)
    return found


def with_paths(typed: str, position: Position) -> list[str]:
    """Also a path made one longer."""
    named = names_of(position.map).in_line(typed)
    whole = [
        each
        for each in named
        if names_of(position.map).whole_territory(typed[each.start : each.end])
    ]
    if len(whole) < 2:
        return single(typed, position)
    onward = position.map.neighbours[whole[-1].territory()]
    return finishing(typed if len(whole) < len(named) else f"{typed} >", onward)


ATTACK = at_the_table(parse_attack, attack_and_move_in, with_paths)
BATTLE = at_the_table(parse_battle, battle, single)
