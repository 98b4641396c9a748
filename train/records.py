"""A game as training keeps it: the board at the start of each turn, on one line of JSON.

A record holds nothing that a computer worked out, so it outlasts any change to the features.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from engine.board import Position, Turn
from engine.board.cards import HIDDEN_CARD
from engine.board.position import Exit
from engine.board.stored import read_options
from train.games import dealt, map_named


class Snapshot(msgspec.Struct, array_like=True):
    """The public facts of a position."""

    seat: int
    round: int
    owners: list[int | None]
    armies: list[int]
    cards: list[int]
    sets_traded: int


class Record(msgspec.Struct):
    name: str  # which fixes the deal
    map: str
    options: str
    players: list[str]  # the kind of player in each seat
    snapshots: list[Snapshot]  # as each turn began, and then the last position
    exits: list[Exit]
    winners: list[int]  # none if it was broken off

    def positions(self) -> list[Position]:
        """A position for each snapshot. Its cards are face down, and its missions are as dealt."""
        first = dealt(self.name, len(self.players), read_options(self.options), map_named(self.map))
        return [_position(first, number, each) for number, each in enumerate(self.snapshots, 1)]


def snapshot(position: Position) -> Snapshot:
    return Snapshot(
        position.turn.seat,
        position.round,
        list(position.owners.values()),
        list(position.armies.values()),
        [len(seat.hand) for seat in position.seats],
        position.sets_traded,
    )


def append(path: Path, record: Record) -> None:
    with path.open("ab") as file:
        file.write(msgspec.json.encode(record) + b"\n")


def read(paths: Iterable[Path]) -> list[Record]:
    decoder = msgspec.json.Decoder(Record)
    return [record for path in paths for record in decoder.decode_lines(path.read_bytes())]


def _position(first: Position, number: int, shot: Snapshot) -> Position:
    names = first.map.territories
    seats = tuple(
        replace(each, hand=(HIDDEN_CARD,) * shot.cards[seat], out=seat not in shot.owners)
        for seat, each in enumerate(first.seats)
    )
    position = replace(
        first,
        owners=dict(zip(names, shot.owners, strict=True)),
        armies=dict(zip(names, shot.armies, strict=True)),
        seats=seats,
        sets_traded=shot.sets_traded,
        round=shot.round,
    )
    due = position.reinforcements(shot.seat)
    return replace(position, turn=Turn(number, shot.seat, due, due.total, position.armies))
