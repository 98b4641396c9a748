"""Estimates from public facts alone: who will win the game."""

from collections.abc import Sequence

import numpy as np

from engine.board import Position
from engine.players.boards import Setting, boards_of, setting_of
from engine.players.strengths import chances_from, strengths_of
from engine.players.survey import Survey
from engine.players.value import Doubles, trained

_BATCH = 256


def win_chances(position: Position) -> tuple[float, ...]:
    """Each seat's estimated chance of winning the game, by seat number.

    They sum to 1. With teams each seat has its side's chance, so it is the sides that sum to 1.
    """
    return tuple(win_chances_of([position])[0].tolist())


def win_chances_of(positions: Sequence[Position]) -> Doubles:
    """[position, seat]: `win_chances` for many positions of one game, quicker than one by one."""
    chances = np.zeros((len(positions), len(positions[0].seats) if positions else 0))
    groups: dict[Setting, list[int]] = {}
    for row, position in enumerate(positions):
        if position.winner is None:
            groups.setdefault(setting_of(position), []).append(row)
        else:
            chances[row, list(position.winners)] = 1
    for setting, rows in groups.items():
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            survey = Survey(boards_of([positions[row] for row in batch], setting))
            by_side = chances_from(strengths_of(survey, trained()))
            for seat, side in zip(setting.seats, setting.sides, strict=True):
                chances[np.ix_(batch, positions[0].side(seat))] = by_side[side, :, None]
    return chances
