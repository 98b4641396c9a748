"""Whose turn it is and what it allows; how it ends; and leaving the game."""

from dataclasses import replace

from engine.board.missions import fallback_mission
from engine.board.moves import Done, Resign, Skip
from engine.board.outcome import Outcome
from engine.board.position import NEUTRAL, Exit, Losses, Phase, Position, Recap, Seat, Turn, Victory
from engine.errors import RiskError
from engine.rules.cards import FULL_HAND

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
    """Check that the turn may end. `apply` then ends it, unless the game is over."""
    check_placed(position)
    return position, Outcome()


def skip(position: Position, move: Skip) -> tuple[Position, Outcome]:
    """Count a skip against a seat, and put it out at the third running."""
    skips = position.seats[move.seat].skips + 1
    if skips == MOST_SKIPS:
        return _leave(position, move.seat)
    seat = replace(position.seats[move.seat], skips=skips)
    return replace(position, seats=with_seat(position.seats, move.seat, seat)), Outcome()


def resign(position: Position, move: Resign) -> tuple[Position, Outcome]:
    return _leave(position, move.seat)


def concession(position: Position, seat: int) -> list[Resign]:
    """The moves by which a seat's side concedes: each of it that is still in resigns.

    The seat to move goes last, so that no turn or round ends while the side is half gone.
    """
    check_playing(position, seat)
    side = (each for each in position.playing if position.friends(seat, each))
    return [Resign(each) for each in sorted(side, key=lambda each: each == position.turn.seat)]


def end_turn(position: Position, skips: int = 0) -> tuple[Position, Outcome]:
    """Draw the card that the turn has earned, unless its seat has left, and start the next."""
    number = position.turn.seat
    seat, deck, card = position.seats[number], position.deck, None
    if position.turn.conquests and position.options.cards and not seat.out:
        deck, card = deck.draw(position.map)
    seat = replace(seat, hand=seat.hand + ((card,) if card else ()), skips=skips, losses=Losses())
    after = _next_turn(replace(position, seats=with_seat(position.seats, number, seat), deck=deck))
    return after, Outcome(drew_card=card is not None, started=after.turn)


def end_game(position: Position, result: Victory | None = None) -> Position:
    """The position with the game over, and nothing left to place or undo."""
    turn = replace(position.turn, phase=Phase.OVER, to_place=0, advance=None)
    return replace(_recapped(position), turn=turn, previous=None, result=result)


def put_out(position: Position, seat: int, by: int | None) -> Position:
    """Mark a seat as out, with no cards. Anybody but `by` who was hunting it gets a new mission."""
    seats = tuple(
        replace(each, mission=fallback_mission(position.map))
        if each.mission and each.mission.put_out == seat and number != by and not each.out
        else each
        for number, each in enumerate(position.seats)
    )
    seats = with_seat(seats, seat, replace(seats[seat], hand=(), out=True))
    exits = (*position.exits, Exit(seat, by, position.turn.number))
    return replace(position, seats=seats, exits=exits)


def with_seat(seats: tuple[Seat, ...], number: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:number], seat, *seats[number + 1 :])


def _leave(position: Position, seat: int) -> tuple[Position, Outcome]:
    """Take a seat out of the game: its armies turn neutral, and its cards are discarded."""
    owners = {name: NEUTRAL if owner == seat else owner for name, owner in position.owners.items()}
    deck = replace(position.deck, discarded=position.deck.discarded + position.hand(seat))
    cleared = replace(position.seats[seat], skips=0, losses=Losses())
    seats = with_seat(position.seats, seat, cleared)
    after = replace(position, owners=owners, seats=seats, deck=deck, previous=None)
    return put_out(after, seat, by=None), Outcome(left=seat)


def _next_turn(position: Position) -> Position:
    later = position.order.index(position.turn.seat) + 1
    waiting = position.order[later:] + position.order[:later]
    seat = next(seat for seat in waiting if not position.seats[seat].out)
    due = position.reinforcements(seat)
    turn = Turn(position.turn.number + 1, seat, due, due.total, position.armies)
    round_ = position.round + position.last_of_round
    return replace(_recapped(position), turn=turn, round=round_, previous=None)


def _recapped(position: Position) -> Position:
    """The position with what its turn has changed as the last turn."""
    turn = position.turn
    changes = {
        name: armies - turn.armies_before[name]
        for name, armies in position.armies.items()
        if armies != turn.armies_before[name]
    }
    recap = Recap(turn.number, turn.seat, turn.conquests, changes)
    return replace(
        position, last_turn=recap, earlier_turns=position.recaps[1 - len(position.seats) :]
    )
