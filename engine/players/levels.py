"""The three levels of computer player."""

from collections.abc import Callable

from engine.board import Move, Position
from engine.errors import RiskError
from engine.players.beginner import beginner
from engine.players.planner import Effort, Planner
from engine.players.value import trained

Player = Callable[[Position], Move]

LEVELS = ("easy", "normal", "hard")
HARD = Effort(first=2000, later=600, turn=8000)
NORMAL = Effort(first=0, later=0, turn=0)


def computer(level: str) -> Player:
    """A player for one seat. Give it `position.seen_by(seat)` whenever that seat is to move."""
    if level not in LEVELS:
        raise RiskError(f"A computer is easy, normal or hard, not `{level}`.")
    if level == "easy":
        return beginner
    return Planner(trained(), HARD if level == "hard" else NORMAL)
