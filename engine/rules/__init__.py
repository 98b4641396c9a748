"""The values of the game: an attack, its dice, and the checks that refuse nonsense."""

from engine.rules.sides import GEAR, TERRAIN, Effect, Faces
from engine.rules.values import (
    CLASSIC,
    MAX_ARMIES,
    MAX_BALANCED_CAMPAIGN_ARMIES,
    MAX_CAMPAIGN_ARMIES,
    MAX_DICE,
    MAX_PLAIN_DICE,
    MAX_TERRITORIES,
    NAMED_RULES,
    TO_THE_END,
    Attack,
    Defence,
    PlainDice,
    Round,
    Rules,
    Stop,
    Territory,
)

__all__ = [
    "CLASSIC",
    "GEAR",
    "MAX_ARMIES",
    "MAX_BALANCED_CAMPAIGN_ARMIES",
    "MAX_CAMPAIGN_ARMIES",
    "MAX_DICE",
    "MAX_PLAIN_DICE",
    "MAX_TERRITORIES",
    "NAMED_RULES",
    "TERRAIN",
    "TO_THE_END",
    "Attack",
    "Defence",
    "Effect",
    "Faces",
    "PlainDice",
    "Round",
    "Rules",
    "Stop",
    "Territory",
]
