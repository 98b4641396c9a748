"""Players who follow advice: `/plan` by its Go, and one route."""

from collections.abc import Sequence

from engine import Dice
from engine.board import Move, Position, apply
from engine.plans.routes import best_route
from engine.players.counsel import counsel


def by_go(position: Position) -> Move:
    """The move that the Go of `/plan` makes."""
    return counsel(position, position.turn.seat).moves[0]


def go(position: Position, targets: Sequence[str], seed: bytes) -> tuple[list[Move], Position]:
    """Press Go until there is no way on. It gives the moves made and the last position."""
    seat, made = position.turn.seat, []
    while position.winner is None and (moves := best_route(position, seat, targets).moves):
        position, _ = apply(position, moves[0], Dice(seed, len(made)))
        made.append(moves[0])
    return made, position
