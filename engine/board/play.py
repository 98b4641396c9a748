"""Making a move."""

from collections.abc import Callable
from dataclasses import replace
from reprlib import repr as brief
from typing import Any

from engine.board.fighting import attack_of, invade
from engine.board.marching import fortify, move_in, place
from engine.board.moves import Done, Fortify, Invade, Move, MoveIn, Place, Resign, Skip, Trade, Undo
from engine.board.outcome import Outcome
from engine.board.position import Position, Undoable
from engine.board.trading import trade
from engine.board.turns import check_placed, check_playing, check_turn, done, resign, skip
from engine.dice import Dice
from engine.errors import RiskError
from engine.rules.checks import of_type


def apply(position: Position, move: Move, dice: Dice | None = None) -> tuple[Position, Outcome]:
    """The position after a move, and what happened. Only an attack needs dice.

    An illegal move raises RiskError, and uses none of them.
    """
    _check_mover(position, move)
    if isinstance(move, Invade):
        return invade(position, move, dice)
    after, outcome = _WITHOUT_DICE[type(move)](position, move)
    if isinstance(move, Place | Trade | MoveIn):
        after = replace(after, previous=Undoable(position, move))
    return after, outcome


def check(position: Position, move: Move) -> None:
    """Raise what `apply` would, with no need of dice."""
    if isinstance(move, Invade):
        _check_mover(position, move)
        check_placed(position)
        attack_of(position, move)
    else:
        apply(position, move)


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
