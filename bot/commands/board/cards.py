"""`/cards`: a player's hand, and trading a set from it."""

from bot.commands.board._turn import Declined, Order, make, on_turn
from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.board.hands import hand
from bot.views.board.lines import typed_as
from engine.board import Move, Position, trades
from engine.grammar.board.trade_lines import asks_to_trade, parse_trade


async def read(line: str, context: Context) -> Board | Order[Move] | Declined:
    """`cash in` is a trade too. Any question, such as `can i trade?`, only shows the hand."""
    board = await board_here(context, or_last=True)
    return await _TRADE.read(line, context) if asks_to_trade(line, board.position.map) else board


async def run(asked: Board | Order[Move] | Declined, context: Context) -> Reply:
    if isinstance(asked, Board):
        return hand(asked, asked.seat_of(context.request.player))
    return await _TRADE.run(asked, context)


async def offers(typed: str, context: Context) -> list[str]:
    """Enter picks the first, so that one changes nothing."""
    return [word for word in ("hand", "trade") if word.startswith(typed.lower())]


def sets(typed: str, position: Position) -> list[str]:
    return [line for move in trades(position) if typed in (line := typed_as(move).line)]


_TRADE = on_turn(parse_trade, make, sets, "trade")
COMMAND = Command(
    "cards",
    Group.BOARD,
    "your hand",
    "See your cards and how many each rival holds, or trade a set.",
    {
        "": "your hand, and each rival's chance of a set",
        "trade": "your best set",
        "trade no wild": "the best that keeps your wild",
        "trade peru, siam, wild": "three that you name",
    },
    Action(read, run, offers=offers),
    {"trade": _TRADE},
    needs_line=False,
)
