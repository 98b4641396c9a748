"""Many positions of one game as arrays, so that numpy can judge them all at once.

A player is a place in the order of play, counted from whoever is to move. The last axis of every
array is the board.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from engine.board import Options, Phase, Position
from engine.plans.routes.battles import Battles, battles_of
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
    sides: tuple[int, ...]  # each player's side, numbered from 0 as they first come
    goal: WinCondition

    @cached_property
    def friends(self) -> frozenset[int]:
        """The last player and its partners."""
        return frozenset(each for each, side in enumerate(self.sides) if side == self.sides[-1])

    @cached_property
    def rivals(self) -> tuple[int, ...]:
        """The players on other sides than the last player's."""
        return tuple(each for each in range(len(self.sides)) if each not in self.friends)

    @cached_property
    def membership(self) -> Floats:
        """[side, player]: 1 where it belongs."""
        return np.eye(max(self.sides) + 1, dtype=np.float32)[:, self.sides]

    @property
    def steady(self) -> bool:
        """Whether sets never grow, so that income stays what matters."""
        return self.options.fixed or not self.options.cards

    @property
    def has_partners(self) -> bool:
        return max(self.sides) + 1 < len(self.sides)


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
    teams = list(dict.fromkeys(map(position.side, seats)))
    sides = tuple(teams.index(position.side(seat)) for seat in seats)
    return Setting(layout, battles_of(options.rules), options, seats, sides, goal)


def earned_card(position: Position) -> bool:
    """Whether the seat to move will draw a card as its turn ends."""
    return position.options.cards and bool(position.turn.conquests)


def owners_of(position: Position, setting: Setting) -> bytearray:
    players: dict[int | None, int] = {seat: player for player, seat in enumerate(setting.seats)}
    return bytearray(map(players.get, position.owners.values(), repeat(NOBODY)))


def boards_of(positions: Sequence[Position], setting: Setting) -> BoardBatch:
    """The public facts of positions that share a setting."""
    owners = np.array([owners_of(position, setting) for position in positions], np.uint8)
    armies = np.array([list(position.armies.values()) for position in positions], np.float32)
    cards = np.array(
        [[len(position.hand(seat)) for seat in setting.seats] for position in positions], np.float32
    )
    cards[:, 0] += [earned_card(position) for position in positions]
    traded = np.array([position.sets_traded for position in positions], np.float32)
    to_place = np.array([_to_place(position) for position in positions], np.float32)
    return BoardBatch(setting, owners.T.copy(), armies.T.copy(), cards.T.copy(), traded, to_place)


def _to_place(position: Position) -> float:
    """A forced trade counts as armies to place, even before it has brought any."""
    turn = position.turn
    return max(turn.to_place, 1) if turn.phase is Phase.PLACE else 0
