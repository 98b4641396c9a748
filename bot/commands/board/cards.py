"""`/cards`: a player's hand, and trading a set from it."""

from bot.commands.board._turn import Declined, Order, make, on_turn
from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.board.hands import hand
from bot.views.board.lines import typed_as
from engine.board import Move, Position, Symbol, trades
from engine.errors import Mendable
from engine.grammar.board.scanning import read_names
from engine.grammar.board.trade_lines import parse_trade
from engine.grammar.words import Role
from engine.text import near_misses, spaced, split_note


async def read(line: str, context: Context) -> Board | Order[Move] | Declined:
    """`cash in` is a trade too. Any question, such as `can i trade?`, only shows the hand."""
    board = await board_here(context, or_last=True)
    typed = read_names(line, board.position.map)
    words = {token.word for token in typed.tokens}
    if words & {"odds", "can"} or "?" in split_note(line)[0]:
        return board
    names_cards = words & set(Symbol) or sum(t.role is Role.LABEL for t in typed.tokens) > 1
    if "trade" in words or (names_cards and "with" in words):
        return await _TRADE.read(line, context)
    slips = [token for token in typed.tokens if near_misses(token.word, ["trade"])]
    if names_cards or slips:
        offer = typed.without(slips[:1])
        await _TRADE.read(offer, context)
        raise Mendable("To trade cards, start with `trade`.", spaced("trade", offer))
    return board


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
