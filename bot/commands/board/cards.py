"""`/cards`: a player's hand, and trading a set from it."""

from bot.commands.board._turn import make, on_turn
from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.board.hands import hand
from bot.views.board.lines import typed_as
from engine import RiskError
from engine.board import Position, parse_trade, trades
from engine.text import split_note


async def read(line: str, context: Context) -> Board:
    board = await board_here(context, or_last=True)
    if split_note(line)[0].lower() not in ("", "hand"):
        raise RiskError("You can look at your own hand, or trade from it.", "", "trade")
    return board


async def show(board: Board, context: Context) -> Reply:
    return hand(board, board.seat_of(context.request.player))


async def offers(typed: str, context: Context) -> list[str]:
    """Enter picks the first, so that one changes nothing."""
    return [word for word in ("hand", "trade") if word.startswith(typed.lower())]


def sets(typed: str, position: Position) -> list[str]:
    return [line for move in trades(position) if typed in (line := typed_as(move).line)]


COMMAND = Command(
    "cards",
    Group.BOARD,
    "your hand",
    "See your cards and how many each rival holds, or trade a set.",
    {
        "": "your hand, and each rival's chance of a set",
        "trade": "your best set",
        "trade peru, siam, wild": "three that you name",
    },
    Action(read, show, offers=offers),
    {"trade": on_turn(parse_trade, make, sets, "trade")},
    needs_line=False,
)
