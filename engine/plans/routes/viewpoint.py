"""The position that advice starts from: what one seat can see, on its own turn."""

from collections.abc import Collection
from dataclasses import replace

from engine.board import Card, Position, Seat, Symbol, Trade, Turn, apply, sets
from engine.board.turns import check_playing, with_seat
from engine.errors import RiskError

MOST_ARMIES = 5_000


def in_turn(position: Position, seat: int) -> Position:
    """The position as a seat sees it. Out of turn, it is as if the seat's next turn began now."""
    check_playing(position, seat)
    seen = position.seen_by(seat)
    if seen.turn.seat == seat:
        return seen
    due, round_ = seen.reinforcements(seat), next_round(seen, seat)
    turn = Turn(seen.turn.number + 1, seat, due, due.total, seen.armies)
    return replace(seen, turn=turn, round=min(round_, seen.options.rounds or round_))


def next_round(position: Position, seat: int) -> int:
    """The round in which a seat is next to move, which may be past the game's limit."""
    return position.round + (position.order.index(seat) < position.order.index(position.turn.seat))


def own_turn(position: Position, seat: int) -> Position:
    """`in_turn` for a route: with no hidden card in the hand, and no mission to end it early."""
    seen = in_turn(position, seat)
    if sum(seen.armies.values()) > MOST_ARMIES:
        raise RiskError(f"Routes are for boards of up to {MOST_ARMIES:,} armies in all.")
    hand = tuple(card for card in seen.hand(seat) if card.symbol != Symbol.HIDDEN)
    return replace(seen, seats=with_seat(seen.seats, seat, Seat(hand)))


def after_trading(
    position: Position, bonus_for: Collection[str] = ()
) -> tuple[tuple[Trade, ...], Position]:
    """Trade every set that may be. A territory bonus goes to one of `bonus_for` if it can."""
    seat, made = position.turn.seat, []
    while position.may_trade and (found := sets(position, seat)):
        best = [
            sorted((card.name for card in each.cards), key=lambda name: name not in bonus_for)
            for each in found
            if each.armies == found[0].armies and _wilds(each.cards) == _wilds(found[0].cards)
        ]
        made.append(Trade(seat, tuple(min(best, key=lambda names: names[0] not in bonus_for))))
        position, _ = apply(position, made[-1])
    return tuple(made), position


def _wilds(cards: Collection[Card]) -> int:
    return sum(card.symbol == Symbol.WILD for card in cards)
