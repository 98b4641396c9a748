"""The cards of a player and their partners. Every reply here is private, whatever was asked."""

from collections.abc import Sequence

from bot.log.boards import Board
from bot.log.results import mission_record
from bot.messages import Button, Reply, Show
from bot.views.board.lines import move_button
from bot.views.board.words import listed, mission_in_words, plain_name, seat_name
from bot.views.formatting import counted, dotted, percent
from engine.board import (
    TERRITORY_BONUS,
    Card,
    Exchange,
    Mission,
    Position,
    Symbol,
    chance_of_set,
    mission_headway,
    rising_worth,
    sets,
    trades,
)

_EMOJI = {Symbol.INFANTRY: "💂", Symbol.CAVALRY: "🐎", Symbol.ARTILLERY: "💣", Symbol.WILD: "🃏"}
_MOST_SETS = 4
_FIXED = "Sets: infantry 4, cavalry 6, artillery 8, one of each 10."


def hand(board: Board, seat: int | None) -> Reply:
    """A seat's cards and mission. Somebody with no seat sees only what everybody knows."""
    position = board.position
    cards = () if seat is None else position.hand(seat)
    may_trade = board.in_play and seat == position.turn.seat and bool(trades(position))
    body = [card_line(card, position, seat) for card in _by_symbol(cards)]
    if board.in_play and seat is not None and (held := sets(position, seat)):
        when = "" if may_trade else ", when you next place"
        body.append(f"**You hold a set**, worth {worth(held[0])}{when}.")
    mission = None if seat is None or seat not in position.playing else position.seats[seat].mission
    if mission and seat is not None:
        body.append(
            f"**Your mission**: {mission_in_words(board, mission)}. {_headway(position, seat)}"
        )
    others = [each for each in position.playing if each != seat and position.options.cards]
    partners = [each for each in others if position.friends(seat, each)]
    rivals = [_rival(board, each, seat) for each in others if each not in partners]
    for part in [*(_partner(board, each) for each in partners), rivals]:
        body += ["", *part] if body and part else part
    return Reply(
        _headline(position, seat),
        body,
        _next_set(position),
        buttons=_trade_buttons(board) if may_trade else [],
        data={
            "hand": _hand_figures(cards),
            "partners": [
                {"name": plain_name(board, each), "hand": _hand_figures(position.hand(each))}
                for each in partners
            ],
            "can_trade": may_trade,
            "mission": mission and _mission_figures(board, mission),
        },
        private=True,
    )


def _headline(position: Position, seat: int | None) -> str:
    if not position.options.cards:
        return "This game is played with **no cards**"
    if seat is None:
        return "You have no seat in this game"
    return f"You hold {_count(len(position.hand(seat)))}"


def _next_set(position: Position) -> str:
    if not position.options.cards:
        return ""
    rising = f"The next set is worth {rising_worth(position.sets_traded)}."
    return _FIXED if position.options.fixed else rising


def _by_symbol(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.symbol)


def _hand_figures(cards: Sequence[Card]) -> list[dict[str, str | None]]:
    return [{"territory": card.territory, "symbol": card.symbol.value} for card in cards]


def _partner(board: Board, partner: int) -> list[str]:
    position, cards = board.position, board.position.hand(partner)
    held = sets(position, partner)
    heading = dotted(
        f"Your partner {seat_name(board, partner)}: {_count(len(cards))}",
        f"a set worth {worth(held[0])}" if held else "",
    )
    return [heading, *(card_line(card, position, partner, "theirs") for card in _by_symbol(cards))]


def _headway(position: Position, seat: int) -> str:
    headway, mission = mission_headway(position, seat), position.seats[seat].mission
    if mission and mission.put_out is not None:
        return f"They have {counted(headway.needed, 'territory')} left."
    return f"You have {headway.held} of the {headway.needed} territories."


def _mission_figures(board: Board, mission: Mission) -> dict[str, object]:
    target = None if mission.put_out is None else plain_name(board, mission.put_out)
    return {**mission_record(mission), "put_out": target}


def card_line(card: Card, position: Position, seat: int | None, held: str = "yours") -> str:
    """`held` marks a territory of the seat's own, which earns a bonus in a trade."""
    if card.territory is None:
        return f"{_EMOJI[card.symbol]} wild"
    mark = held if position.owners[card.territory] == seat else ""
    return dotted(f"{_EMOJI[card.symbol]} {card.symbol}", card.territory, mark)


def worth(exchange: Exchange) -> str:
    bonus = f", and {TERRITORY_BONUS} on {exchange.bonus_on}" if exchange.bonus_on else ""
    return f"{counted(exchange.armies, 'army')}{bonus}"


def _count(cards: int) -> str:
    return counted(cards, "card") if cards else "no cards"


def _rival(board: Board, rival: int, viewer: int | None) -> str:
    chance = chance_of_set(board.position, rival, viewer)
    odds = "a set for certain" if chance == 1 else f"{percent(chance, 0)} to hold a set"
    held = _count(len(board.position.hand(rival)))
    return dotted(f"{seat_name(board, rival)}: {held}", odds if chance else "")


def _trade_buttons(board: Board) -> list[Button]:
    return [
        move_button(
            board,
            move,
            f"Trade {listed(move.cards)}",
            "secondary" if place else "primary",
            Show.REPLACE,
        )
        for place, move in enumerate(trades(board.position)[:_MOST_SETS])
    ]
