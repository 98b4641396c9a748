"""A whole game of Risk on any map: positions, legal moves and `apply`."""

from engine.board.cards import Card, Symbol
from engine.board.classic import CLASSIC_MAP
from engine.board.dealing import deal
from engine.board.map import Continent, Map
from engine.board.position import NEUTRAL, Conquest, Options, Phase, Position, Recap

__all__ = [
    "CLASSIC_MAP",
    "NEUTRAL",
    "Card",
    "Conquest",
    "Continent",
    "Map",
    "Options",
    "Phase",
    "Position",
    "Recap",
    "Symbol",
    "deal",
]
