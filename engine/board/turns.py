"""Whose turn it is and what it allows; how it ends; and leaving the game."""

from dataclasses import replace

from engine.board.cards import FULL_HAND
from engine.board.moves import Done, Resign, Skip
from engine.board.outcome import Outcome
from engine.board.position import NEUTRAL, Phase, Position, Recap, Seat, Turn
from engine.errors import RiskError

MOST_SKIPS = 3  # running; the last of them puts a seat out


def check_playing(position: Position, seat: int) -> None:
    if position.turn.phase is Phase.OVER:
        raise RiskError("The game is over.")
    if seat not in position.order:
        raise RiskError(f"This game has no seat {seat}.")
    if position.seats[seat].out:
        raise RiskError("You are out of this game.")


def check_turn(position: Position, seat: int) -> None:
    check_playing(position, seat)
    if seat != position.turn.seat:
        raise RiskError("It isn't your turn.")


def check_traded(position: Position) -> None:
    if position.must_trade:
        held = len(position.hand(position.turn.seat))
        raise RiskError(
            f"Trade a set first: you hold {held} cards, and may keep at most {FULL_HAND - 1}."
        )


def check_placed(position: Position) -> None:
    check_traded(position)
    if position.turn.phase is Phase.PLACE:
        raise RiskError(f"You have {armies_in_words(position.turn.to_place)} to place first.")


def armies_in_words(count: int) -> str:
    return "1 army" if count == 1 else f"{count:,} armies"


def done(position: Position, move: Done) -> tuple[Position, Outcome]:
    check_placed(position)
    return end_turn(position)


def skip(position: Position, move: Skip) -> tuple[Position, Outcome]:
    skips = position.seats[move.seat].skips + 1
    return _leave(position, move.seat) if skips == MOST_SKIPS else end_turn(position, skips)


def resign(position: Position, move: Resign) -> tuple[Position, Outcome]:
    return _leave(position, move.seat)


def end_turn(position: Position, skips: int = 0) -> tuple[Position, Outcome]:
    """Draw the card that the turn has earned, and start the next."""
    seat = position.turn.seat
    deck, card = position.deck, None
    if position.turn.conquests:
        deck, card = deck.draw(position.map)
    hand = position.hand(seat) + ((card,) if card else ())
    seats = with_seat(position.seats, seat, Seat(hand, skips=skips))
    after = _next_turn(replace(position, seats=seats, deck=deck))
    return after, Outcome(drew_card=card is not None, started=after.turn)


def end_game(position: Position) -> Position:
    turn = replace(position.turn, phase=Phase.OVER, to_place=0, advance=None)
    return replace(position, turn=turn, last_turn=_recap(position), previous=None)


def with_seat(seats: tuple[Seat, ...], number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:number], seat, *seats[number + 1 :])


def _leave(position: Position, seat: int) -> tuple[Position, Outcome]:
    owners = {name: NEUTRAL if owner == seat else owner for name, owner in position.owners.items()}
    deck = replace(position.deck, discarded=position.deck.discarded + position.hand(seat))
    seats = with_seat(position.seats, seat, Seat(out=True))
    after = replace(position, owners=owners, seats=seats, deck=deck, previous=None)
    if len(after.playing) == 1:
        after = end_game(after)
        return after, Outcome(left=seat, winner=after.winner)
    if seat == position.turn.seat:
        after = _next_turn(after)
        return after, Outcome(left=seat, started=after.turn)
    return after, Outcome(left=seat)


def _next_turn(position: Position) -> Position:
    later = position.order.index(position.turn.seat) + 1
    waiting = position.order[later:] + position.order[:later]
    seat = next(seat for seat in waiting if not position.seats[seat].out)
    due = position.reinforcements(seat)
    turn = Turn(position.turn.number + 1, seat, due, due.total, position.armies)
    return replace(position, turn=turn, last_turn=_recap(position), previous=None)


def _recap(position: Position) -> Recap:
    turn = position.turn
    changes = {
        name: armies - turn.armies_before[name]
        for name, armies in position.armies.items()
        if armies != turn.armies_before[name]
    }
    return Recap(turn.number, turn.seat, turn.conquests, changes)
