"""The three levels of computer player."""

from collections.abc import Callable
from dataclasses import replace

from engine.board import Move, Position
from engine.errors import RiskError
from engine.players.beginner import beginner
from engine.players.planner import Planner, Style
from engine.players.value import Network, trained

Strategy = Callable[[Position], Move]

LEVELS = ("easy", "normal", "hard")
HARD = Style(first=2000, later=600, turn=8000, patience=36)
NORMAL = Style(first=0, later=0, turn=0, patience=12, greed=0.04)

# `normal` puts a rival out when it can, but sees no elimination coming, and grabs too much land.
_UNSEEN = {"danger", "later_danger", "pressed", "kill", "profit", "later_profit", "spoils"}


def computer(level: str) -> Strategy:
    """A player for one seat. Give it `position.seen_by(seat)` whenever that seat is to move."""
    if level not in LEVELS:
        raise RiskError(f"A computer is easy, normal or hard, not `{level}`.")
    if level == "easy":
        return beginner
    weights = trained()
    if level == "hard":
        return Planner(weights, HARD)
    return Planner({title: _blinkered(each) for title, each in weights.items()}, NORMAL)


def _blinkered(network: Network) -> Network:
    return replace(network, names=tuple("" if name in _UNSEEN else name for name in network.names))
