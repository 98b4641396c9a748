"""The values of the game: an attack, its dice, and the checks that refuse nonsense."""

from engine.rules.draws import MAX_ITEMS, MAX_PLAIN_DICE, MAX_SIDES, Draw, PlainDice
from engine.rules.sides import GEAR, TERRAIN, Faces
from engine.rules.values import (
    CLASSIC,
    MAX_ARMIES,
    MAX_CAMPAIGN_ARMIES,
    MAX_DICE,
    MAX_ORDERS,
    MAX_TERRITORIES,
    MAX_THROWS,
    NAMED_RULES,
    TO_THE_END,
    Attack,
    Defence,
    Round,
    Rules,
    Stop,
    Territory,
)

__all__ = [
    "CLASSIC",
    "GEAR",
    "MAX_ARMIES",
    "MAX_CAMPAIGN_ARMIES",
    "MAX_DICE",
    "MAX_ITEMS",
    "MAX_ORDERS",
    "MAX_PLAIN_DICE",
    "MAX_SIDES",
    "MAX_TERRITORIES",
    "MAX_THROWS",
    "NAMED_RULES",
    "TERRAIN",
    "TO_THE_END",
    "Attack",
    "Defence",
    "Draw",
    "Faces",
    "PlainDice",
    "Round",
    "Rules",
    "Stop",
    "Territory",
]
