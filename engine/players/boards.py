"""Many positions of one game as arrays, so that numpy can judge them all at once.

A player is a place in the order of play, counted from whoever is to move. The last axis of every
array is the board.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.board import Options, Phase, Position
from engine.players.battles import Battles, battles_of
from engine.players.goals import WinCondition, goal_of
from engine.players.layout import Floats, Layout, layout_of

NOBODY = 255  # the owner of neutral armies
NEW_TURN = -1  # as `to_place`: the turn is yet to begin


@dataclass(frozen=True)
class Setting:
    """What the boards of one batch have in common."""

    layout: Layout
    battles: Battles
    options: Options
    seats: tuple[int, ...]  # each player's seat
    goal: WinCondition


@dataclass(frozen=True, eq=False)
class BoardBatch:
    setting: Setting
    owners: NDArray[np.uint8]  # [territory, board]
    armies: Floats  # [territory, board]; an average need not be whole
    cards: Floats  # [player, board], counting one that is earned but not yet drawn
    sets_traded: Floats  # [board]
    to_place: Floats  # [board]: what the first player has in hand, or NEW_TURN


def setting_of(position: Position, ending: bool = False, viewer: int | None = None) -> Setting:
    """The setting of this turn or, with `ending`, of the next. It has no mission but `viewer`'s."""
    playing = position.playing
    first = playing.index(position.turn.seat) + ending
    options = position.options
    seats = playing[first:] + playing[:first]
    layout = layout_of(position.map)
    goal = goal_of(position, layout, seats, ending, viewer)
    return Setting(layout, battles_of(options.rules), options, seats, goal)


def owners_of(position: Position, setting: Setting) -> bytearray:
    players: dict[int | None, int] = {seat: player for player, seat in enumerate(setting.seats)}
    return bytearray(players.get(owner, NOBODY) for owner in position.owners.values())


def boards_of(positions: Sequence[Position], setting: Setting) -> BoardBatch:
    """The public facts of positions that share a setting."""
    owners = np.array([owners_of(position, setting) for position in positions], np.uint8)
    armies = np.array([list(position.armies.values()) for position in positions], np.float32)
    cards = np.array(
        [[len(position.hand(seat)) for seat in setting.seats] for position in positions], np.float32
    )
    cards[:, 0] += [bool(position.turn.conquests) for position in positions]
    traded = np.array([position.sets_traded for position in positions], np.float32)
    to_place = np.array([_to_place(position) for position in positions], np.float32)
    return BoardBatch(setting, owners.T.copy(), armies.T.copy(), cards.T.copy(), traded, to_place)


def _to_place(position: Position) -> float:
    """A forced trade counts as armies to place, even before it has brought any."""
    turn = position.turn
    return max(turn.to_place, 1) if turn.phase is Phase.PLACE else 0
