"""Players who follow advice: `/plan` by its Go, one route, and `outlook`, the yardstick."""

from collections.abc import Callable, Sequence

from bench.outlook import outlook
from engine import Dice
from engine.board import Move, Options, Position, apply
from engine.plans.routes import best_route
from engine.players.counsel import counsel
from tests import scripted


def advised() -> Callable[[Position], Move]:
    """It makes the first moves that `outlook` gives, and then asks again."""
    waiting: list[Move] = []

    def next_move(position: Position) -> Move:
        if not waiting:
            waiting.extend(outlook(position, position.turn.seat).moves)
        return waiting.pop(0)

    return next_move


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


def wins(number: int, seat: int, seats: int = 2, options: Options | None = None) -> bool:
    """Whether the follower of `outlook` wins that seeded game from that seat."""
    follow = advised()

    def player(position: Position) -> Move:
        return follow(position) if position.turn.seat == seat else scripted.next_move(position)

    *_, last = scripted.game(seats, number, options, player)
    return last.after.winner == seat
