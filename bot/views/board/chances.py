"""The attacks that are open, each with its exact chance."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine import Attack, Rules, Territory, attack_odds
from engine.board import Invade, Position


class OpenAttack(NamedTuple):
    move: Invade
    chance: float


def ranked(position: Position, moves: Iterable[Invade]) -> list[OpenAttack]:
    """Plain attacks on one territory each, the likeliest first."""
    armies, rules = position.armies, position.options.rules
    found = [OpenAttack(m, _chance(armies[m.source], armies[m.targets[0]], rules)) for m in moves]
    return sorted(found, key=lambda attack: -attack.chance)


@lru_cache(4096)  # most of a board is the same few small battles, move after move
def _chance(armies: int, defenders: int, rules: Rules) -> float:
    return attack_odds(Attack(armies, (Territory(defenders),), rules)).win
