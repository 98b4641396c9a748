"""`/attack` and `/battle` on a board, which knows the armies."""

from dataclasses import replace
from functools import partial

from bot.commands.board._mentions import seats_called
from bot.commands.board._turn import Order, finishing, on_turn, play
from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.board.attacks import attack_made, battle_opens
from bot.views.board.chances import ranked
from bot.views.board.choices import how_far_to_attack
from bot.views.board.endings import armies_chart
from bot.views.board.lines import typed_as
from bot.views.board.words import listed, seat_name
from engine import attack_odds
from engine.board import Invade, Position, attack_of, attacks, parse_invade
from engine.errors import Mendable
from engine.grammar.mentions import MENTION
from engine.text import split_note, with_note

_ASK_BELOW = 0.75


async def attack(order: Order[Invade], context: Context) -> Reply:
    """Roll an attack. A risky one that was picked from a turn's menu asks first."""
    board, move = order.board, order.asked
    if context.request.origin.picked and move == Invade(move.seat, move.source, move.targets[:1]):
        ((_, chance),) = ranked(board.position, [move])
        if chance < _ASK_BELOW:
            return how_far_to_attack(board, move, chance)
    played = await play(order, context)
    reply = attack_made(played.board, played.replay, played.outcome)
    if played.outcome.winner is not None and not board.at_one_screen:
        return replace(reply, chart=armies_chart(played.board))  # the ending's picture is the map
    return reply


def parse_battle(line: str, position: Position, seat: int) -> Invade:
    move = parse_invade(line, position, seat)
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


def check_defenders(line: str, board: Board, move: Invade) -> None:
    """Whoever names the wrong player has mistaken the board, and dice can't be taken back."""
    owners = {name: board.position.owners[name] for name in move.targets}
    body, note = split_note(line)
    for mention in MENTION.findall(body):
        seats = seats_called(mention, board)
        if seats and not set(seats) & set(owners.values()):
            held = listed([f"{name} is {seat_name(board, by)}'s" for name, by in owners.items()])
            mended = with_note(typed_as(move).line, note)
            raise Mendable(f"{held}, not {seat_name(board, seats[0])}'s.", mended)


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
    named = position.map.names_in(typed)
    whole = [
        each for each in named if position.map.names.whole_territory(typed[each.start : each.end])
    ]
    if len(whole) < 2:
        return single(typed, position)
    onward = position.map.neighbours[whole[-1].territory()]
    return finishing(typed if len(whole) < len(named) else f"{typed} >", onward)


ATTACK = on_turn(parse_invade, attack, with_paths, also_check=check_defenders)
BATTLE = on_turn(parse_battle, battle, single, also_check=check_defenders)
