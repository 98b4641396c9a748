"""`/place`: a turn's new armies."""

from bot.commands.board._turn import Order, finishing, make, on_turn
from bot.messages import Reply
from bot.pipeline.command import Command, Group
from bot.pipeline.context import Context
from bot.views.board.choices import how_many_to_place
from engine.board import Place, Position, placements
from engine.grammar.board.place_lines import parse_place


async def choose(order: Order[Place], context: Context) -> Reply:
    return how_many_to_place(order.board, order.asked.armies[0][0])


def lines(typed: str, position: Position) -> list[str]:
    return finishing(typed, (move.armies[0][0] for move in placements(position)))


COMMAND = Command(
    "place",
    Group.BOARD,
    "place your armies",
    "Place your turn's new armies on the board.",
    {"siam": "all of them", "3 siam, 2 india": "some here, some there"},
    on_turn(parse_place, make, lines),
    {"choose": on_turn(parse_place, choose, word="choose")},
)
