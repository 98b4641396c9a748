"""Who is waiting for a board game's deal, and on which side."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.log.computers import is_computer
from bot.messages import Player
from engine.board import TEAMS


class Entrant(NamedTuple):
    player: Player
    side: int | None = None  # from 0, if one has been picked


def sides_of(entrants: Sequence[Entrant], teams: str) -> list[list[Player]]:
    """Each side's players, in the order of joining. Their picks may leave a side with too many.

    Of those who have not picked, people fill the first sides and computers the last, so that
    friends play together against the computers.
    """
    count, seats = TEAMS[teams]
    chosen = {player: side for player, side in entrants if side in range(count)}

    def with_room() -> list[int]:
        taken = list(chosen.values())
        return [side for side in range(count) if taken.count(side) < seats] or [0]

    players = [player for player, _ in entrants]
    for player in players:
        if player not in chosen and not is_computer(player):
            chosen[player] = with_room()[0]
    for player in reversed(players):
        if player not in chosen:
            chosen[player] = with_room()[-1]
    return [[player for player in players if chosen[player] == side] for side in range(count)]
