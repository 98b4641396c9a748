"""Making a move."""

from collections.abc import Callable
from dataclasses import replace
from reprlib import repr as brief
from typing import Any

from engine.board.fighting import attack_of, invade
from engine.board.marching import MOST_MOVE_INS, fortify, may_move_in, move_in, place
from engine.board.moves import Done, Fortify, Invade, Move, MoveIn, Place, Resign, Skip, Trade, Undo
from engine.board.outcome import Outcome
from engine.board.position import Position, Undoable
from engine.board.trading import trade
from engine.board.turns import (
    check_placed,
    check_playing,
    check_turn,
    done,
    end_game,
    end_turn,
    resign,
    skip,
)
from engine.board.victory import victory
from engine.dice import Dice
from engine.errors import RiskError
from engine.rules.checks import of_type


def apply(position: Position, move: Move, dice: Dice | None = None) -> tuple[Position, Outcome]:
    """The position after a move, and what happened. Only an attack needs dice.

    An illegal move raises RiskError, and uses none of them.
    """
    _check_mover(position, move)
    if isinstance(move, Invade):
        after, outcome = invade(position, move, dice)
    else:
        after, outcome = _WITHOUT_DICE[type(move)](position, move)
    turn_ends = isinstance(move, Fortify | Done | Skip) or outcome.left == position.turn.seat
    mover = None if isinstance(move, Skip | Resign) else move.seat
    if result := victory(after, mover, turn_ends):
        return end_game(after, result), replace(outcome, winner=result.winner)
    if turn_ends:
        skips = after.seats[move.seat].skips if isinstance(move, Skip) else 0
        after, ended = end_turn(after, skips)
        return after, replace(ended, left=outcome.left)
    if isinstance(move, Place | Trade | MoveIn):
        depth = position.previous.depth + 1 if position.previous else 1
        after = replace(after, previous=Undoable(position, move, depth))
    return after, outcome


def check(position: Position, move: Move) -> None:
    """Refuse a move that may not be made now, with no need of dice.

    It raises all that `apply` would. It also bounds the chain of moves to undo, which `apply`
    can't: a stored game must replay however long its chain grew.
    """
    if isinstance(move, Invade):
        _check_mover(position, move)
        check_placed(position)
        attack_of(position, move)
    else:
        apply(position, move)
    if isinstance(move, MoveIn) and not may_move_in(position):
        raise RiskError(
            f"You have changed how many move in {MOST_MOVE_INS} times, which is the limit. "
            "Undo the last change, or play on."
        )


def _check_mover(position: Position, move: Move) -> None:
    of_type(position, Position, "A position")
    if not isinstance(move, Move):
        raise RiskError(f"{brief(move)} is not a move.")
    if isinstance(move, Resign):
        check_playing(position, move.seat)
    else:
        check_turn(position, move.seat)


def _undo(position: Position, move: Undo) -> tuple[Position, Outcome]:
    if position.previous is None:
        raise RiskError(
            "There is nothing to take back. A move stands once dice have been thrown, "
            "the turn has ended or a player has left."
        )
    return position.previous.position, Outcome(undone=position.previous.move)


_WITHOUT_DICE: dict[type, Callable[[Position, Any], tuple[Position, Outcome]]] = {
    Place: place,
    Trade: trade,
    MoveIn: move_in,
    Fortify: fortify,
    Done: done,
    Undo: _undo,
    Skip: skip,
    Resign: resign,
}
