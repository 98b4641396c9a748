"""Whole games between players, on the real engine."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from engine import Dice
from engine.board import CLASSIC_MAP, Map, Move, Options, Position, apply, deal
from engine.players import Strategy

MOST_ROUNDS = 150  # a game that lasts longer is a stand-off


class Played(NamedTuple):
    before: Position
    move: Move
    after: Position


def game(
    players: Sequence[Strategy], name: str, options: Options, map_: Map = CLASSIC_MAP
) -> Iterator[Played]:
    """Each move, until the game is won or stands off. The deal and dice follow from its name."""
    seed = sha256(name.encode()).digest()
    position, nonce = deal(map_, len(players), seed, 0, options), 0
    while position.winner is None and position.turn.number <= MOST_ROUNDS * len(players):
        seat, nonce = position.turn.seat, nonce + 1
        move = players[seat](position.seen_by(seat))
        after, _ = apply(position, move, Dice(seed, nonce))
        yield Played(position, move, after)
        position = after
