"""`/move`: how many move into a conquest, or the one fortification that ends a turn."""

from string import digits
from typing import NamedTuple

from bot.commands.board._turn import Order, at_the_table, make, on_turn
from bot.commands.board._undo import UNDO
from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.command import Command, Group
from bot.pipeline.context import Context
from bot.views.board.choices import how_many_to_fortify, where_to_fortify
from bot.views.board.controls import counts
from bot.views.board.lines import fortify_word
from engine import RiskError
from engine.board import Fortify, MoveIn, Position, fortifications
from engine.errors import Mendable
from engine.grammar.board.move_lines import parse_move
from engine.grammar.board.names import names_of
from engine.text import spaced, split_note, with_note


class Picked(NamedTuple):
    source: str
    most: Fortify | None  # once the target has been picked too


def parse(line: str, board: Board, pinned: bool) -> MoveIn | Fortify:
    """A control's `6 siam > india` is always a fortification, so no offer may look like one."""
    position = board.position
    if pinned and " > " in split_note(line)[0]:
        line = f"fortify {line}"
    try:
        return parse_move(line, position, position.turn.seat)
    except Mendable as error:
        offers = (
            with_note(a.replace(" > ", " to "), b) for a, b in map(split_note, error.examples)
        )
        raise Mendable(error.cause, *offers) from None


def parse_picked(line: str, position: Position, seat: int) -> Picked:
    """From a menu: the territory that fortifies, or both territories."""
    names = [named.territory() for named in names_of(position.map).in_line(line)]
    for move in fortifications(position):
        if names == [move.source]:
            return Picked(move.source, None)
        if names == [move.source, move.target]:
            return Picked(move.source, move)
    raise RiskError("Those armies can't fortify. `/map` lists the ones that can.")


async def choose(order: Order[Picked], context: Context) -> Reply:
    if order.asked.most:
        return how_many_to_fortify(order.board, order.asked.most)
    return where_to_fortify(order.board, order.asked.source)


def lines(typed: str, position: Position) -> list[str]:
    rest = typed.lstrip(digits)
    count, begun = typed.removesuffix(rest), rest.strip()
    found = []
    if (advance := position.turn.advance) and not begun:
        largest = counts(advance.least, advance.most)[:3]
        found += [str(armies) for armies in dict.fromkeys([advance.least, *largest])]
    moves = sorted(fortifications(position), key=lambda move: not position.enemies(move.target))
    for move in moves:
        route = f"{move.source} {move.target}".lower()
        if f" {begun}" in f" {route}" and int(count[:9] or 0) <= move.armies:
            found.append(spaced(fortify_word(position, move), count or move.armies, route))
    return found


_CHOOSE = on_turn(parse_picked, choose, word="choose")
COMMAND = Command(
    "move",
    Group.BOARD,
    "move in, or fortify",
    "Change how many moved into a conquest, or fortify and end your turn.",
    {
        "3": "after a conquest, 3 move in",
        "leave 4": "or `half`, `min`, `3 back`",
        "5 siam india": "fortify with 5, which ends the turn",
        "siam india": "with all but one",
    },
    at_the_table(parse, make, lines),
    # Undo's button comes here, as `/game` would answer it in public.
    {"choose": _CHOOSE, "undo": UNDO},
)
