"""Recorded games as examples to learn from: boards in batches, and what became of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.board import Position
from engine.players.boards import BoardBatch, Setting, boards_of, setting_of
from engine.players.layout import Indices
from train.records import Record

_AT_ONCE = 400  # boards
_NONE = 99  # as a player


class Example(NamedTuple):
    """One position, and what happened until each player had had its next turn."""

    row: int  # its place among all the positions of all the games
    slots: list[int]  # [side]: the side's number in its game
    known: bool  # false if the game was broken off too soon to say
    hunters: list[int]  # [player]: who put it out in that time
    finisher: int  # the player whose turn in that time won the game
    kept: NDArray[np.bool_]  # [continent, player]: whole for its side as its next turn began


class Examples(NamedTuple):
    """Many of those, each with one more axis at its end, and their boards."""

    boards: BoardBatch
    rows: Indices
    slots: Indices
    known: NDArray[np.bool_]
    hunters: Indices
    finisher: Indices
    kept: NDArray[np.bool_]


def examples_of(records: Sequence[Record]) -> list[Examples]:
    """Every position at which a turn began. Those of like games share a batch."""
    groups: dict[Setting, list[tuple[BoardBatch, Example]]] = defaultdict(list)
    row = 0
    for record in records:
        for setting, boards, example in _of_game(record, row):
            groups[replace(setting, seats=tuple(range(len(setting.seats))))].append(
                (boards, example)
            )
        row += len(record.snapshots) - 1
    return [
        _joined(setting, found[start : start + _AT_ONCE])
        for setting, found in groups.items()
        for start in range(0, len(found), _AT_ONCE)
    ]


def _of_game(record: Record, first_row: int) -> Iterator[tuple[Setting, BoardBatch, Example]]:
    positions = record.positions()
    viewer = Random(record.name).randrange(len(record.players) + 2)  # sometimes an onlooker
    wholes = [_whole_continents(position) for position in positions]
    last = len(positions) - 1
    for index, position in enumerate(positions[:-1]):
        setting = setting_of(position, viewer=viewer)
        seats = setting.seats
        turns = _next_turns(positions, index, seats)
        hunters = [_NONE] * len(seats)
        for gone in record.exits:
            if gone.seat in seats and gone.turn - 1 in turns:
                hunters[seats.index(gone.seat)] = turns[gone.turn - 1]
        finisher = turns.get(last - 1, _NONE) if record.winners else _NONE
        teams = [position.options.side_of(seat) for seat in seats]
        # A player that gets no more turns is judged when the first after it does, or at the end.
        began = [
            min((at for at, mover in turns.items() if mover >= player), default=max(turns) + 1)
            for player in range(len(seats))
        ]
        kept = np.array([wholes[at] == team for at, team in zip(began, teams, strict=True)]).T
        known = bool(record.winners) or index + len(seats) <= last
        slots = list(dict.fromkeys(teams))
        example = Example(first_row + index, slots, known, hunters, finisher, kept)
        yield setting, boards_of([position], setting), example


def _next_turns(positions: Sequence[Position], index: int, seats: Sequence[int]) -> dict[int, int]:
    """The player who moves from each position, until the first would move again."""
    turns: dict[int, int] = {}
    for at in range(index, len(positions) - 1):
        player = seats.index(positions[at].turn.seat)
        if player <= turns.get(at - 1, -1):
            break
        turns[at] = player
    return turns


def _whole_continents(position: Position) -> Indices:
    """[continent]: the side that holds it whole, or -1."""
    sides = np.full(len(position.map.continents), -1)
    for seat in position.playing:
        for continent in position.reinforcements(seat).continents:
            sides[position.map.continents.index(continent)] = position.options.side_of(seat)
    return sides


def _joined(setting: Setting, found: Sequence[tuple[BoardBatch, Example]]) -> Examples:
    batches, examples = zip(*found, strict=True)
    parts = [(one.owners, one.armies, one.cards, one.sets_traded, one.to_place) for one in batches]
    boards = BoardBatch(setting, *(np.concatenate(part, -1) for part in zip(*parts, strict=True)))
    return Examples(boards, *(np.stack(part, -1) for part in zip(*examples, strict=True)))
