"""What may happen to a seat before its next turn: estimates from public facts alone."""

import numpy as np

from engine.board import Position
from engine.players.boards import boards_of, setting_of
from engine.players.judging import boards_after
from engine.players.lines import standing
from engine.players.survey import Survey

# How often a rival does what it could: with one rival left, and with more.
_BREAKS = 0.9, 0.45


def keep_chances(position: Position, seat: int) -> dict[str, float]:
    """For each continent that the seat's side holds, the chance that it lasts to its next turn.

    For the seat to move, it is as if the turn ended now.
    """
    if position.seats[seat].out or position.winner is not None:
        return {}
    return kept(*_until_next_turn(position, seat))


def out_chance(position: Position, seat: int) -> float:
    """The chance that the seat is put out before its next turn, as for `keep_chances`."""
    if position.seats[seat].out or position.winner is not None:
        return float(position.seats[seat].out)
    return put_out(*_until_next_turn(position, seat))


def kept(survey: Survey, player: int) -> dict[str, float]:
    """`keep_chances` on a survey's first board."""
    layout = survey.layout
    gates = survey.falls[:, :player, 0] * layout.gates[:, :, None]
    breaks = gates.max(1) * _BREAKS[_has_rivals(survey)]
    chances = np.prod(1 - breaks, axis=1).tolist()
    each = zip(
        layout.continent_names,
        chances,
        survey.with_partners(survey.whole)[:, player, 0],
        strict=True,
    )
    return {name: chance for name, chance, whole in each if whole}


def put_out(survey: Survey, player: int) -> float:
    """`out_chance` on a survey's first board."""
    return float(survey.put_out[player, 0])


def _has_rivals(survey: Survey) -> bool:
    """Whether there is more than one."""
    return bool(survey.in_play[:, 0].sum() > 2)


def _until_next_turn(position: Position, seat: int) -> tuple[Survey, int]:
    setting = setting_of(position, ending=seat == position.turn.seat)
    if seat == position.turn.seat:
        boards = boards_after([standing(position, setting)], setting)
    else:
        boards = boards_of([position], setting)
    return Survey(boards), setting.seats.index(seat)
