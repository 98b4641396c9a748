"""Whole games between players, on the real engine."""

from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from engine import Dice
from engine.board import CLASSIC_MAP, Map, Move, Options, Position, apply, deal
from engine.maps.shipped import shipped_map
from engine.maps.worlds import new_world
from engine.players import Strategy

MOST_ROUNDS = 150  # a game that lasts longer is a stand-off


class Played(NamedTuple):
    before: Position
    move: Move
    after: Position


@cache
def map_named(name: str) -> Map:
    """A shipped map, or a made one such as `world 7 60`, which has seed 7 and 60 territories."""
    if name.startswith("world "):
        return new_world(*map(int, name.split()[1:]))
    return shipped_map(name)


def dealt(name: str, seats: int, options: Options, map_: Map) -> Position:
    return deal(map_, seats, _seed(name), 0, options)


def _seed(name: str) -> bytes:
    return sha256(name.encode()).digest()


def game(
    players: Sequence[Strategy], name: str, options: Options, map_: Map = CLASSIC_MAP
) -> Iterator[Played]:
    """Each move, until the game is won or stands off. The deal and dice follow from its name."""
    position, seed, nonce = dealt(name, len(players), options, map_), _seed(name), 0
    while position.winner is None and position.turn.number <= MOST_ROUNDS * len(players):
        seat, nonce = position.turn.seat, nonce + 1
        move = players[seat](position.seen_by(seat))
        after, _ = apply(position, move, Dice(seed, nonce))
        yield Played(position, move, after)
        position = after
