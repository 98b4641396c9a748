"""`/cards`: a player's hand and trading a set from it, or the chances of any hand."""

from dataclasses import replace

from bot.commands.board._turn import Declined, Order, make, on_turn
from bot.log.boards import Board
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.ask.cards import cards_at_a_glance, of_cards
from bot.views.board.hands import hand
from bot.views.board.lines import typed_as
from engine import RiskError
from engine.board import Move, Position, trades
from engine.grammar.board.trade_lines import asks_to_trade, parse_trade
from engine.grammar.cards import NthSet, is_about_cards, parse_cards
from engine.odds.cards import Hand

CardsAsked = Hand | NthSet | Board | Order[Move] | Declined


async def read(line: str, context: Context) -> CardsAsked:
    """`cash in` is a trade too. Any question, such as `can i trade?`, only shows the hand."""
    if is_about_cards(line) and not await _could_trade(line, context):
        return parse_cards(line)
    try:
        board = await board_here(context, or_last=True)
    except Refusal as error:
        elsewhere = "For a game played elsewhere, give a hand."
        raise RiskError(f"{error.cause} {elsewhere}", "4", "inf inf cav") from None
    return await _TRADE.read(line, context) if asks_to_trade(line, board.position.map) else board


async def _could_trade(line: str, context: Context) -> bool:
    """Whoever names a set that they may trade now is not asking whether it is one."""
    try:
        return not isinstance(await _TRADE.read(line, context), Declined)
    except RiskError:
        return False


async def run(asked: CardsAsked, context: Context) -> Reply:
    if isinstance(asked, Hand | NthSet):
        return replace(of_cards(asked), buttons=context.share(str(asked)))
    if isinstance(asked, Board):
        return hand(asked, asked.seat_of(context.request.player))
    return await _TRADE.run(asked, context)


def glance(asked: CardsAsked) -> str:
    return cards_at_a_glance(asked) if isinstance(asked, Hand) else ""


async def offers(typed: str, context: Context) -> list[str]:
    """Enter picks the first, so that one changes nothing."""
    return [
        word
        for word in ("hand", "trade", "4", "inf inf cav + 3", "set 7")
        if word.startswith(typed.lower())
    ]


def sets(typed: str, position: Position) -> list[str]:
    return [line for move in trades(position) if typed in (line := typed_as(move).line)]


_TRADE = on_turn(parse_trade, make, sets, "trade")
COMMAND = Command(
    "cards",
    Group.BOARD,
    "your hand",
    "The chance that a hand holds a set. On a board, see your cards or trade a set.",
    {
        "4": "the chance that 4 hidden cards hold a set",
        "inf inf cav": "will my next card make a set?",
        "inf inf cav + 3": "with his 3, two sets?",
        "5 fixed no wilds": "what the hand is likely to be worth",
        "set 7": "what the seventh set is worth",
        "set after 25": "the next, if the last was worth 25",
        "": "on a board, your hand, and each rival's chance of a set",
        "trade": "your best set",
        "trade no wild": "the best that keeps your wild",
        "trade peru, siam, wild": "three that you name",
    },
    Action(read, run, offers=offers, glance=glance),
    {"trade": _TRADE},
    needs_line=False,
)
