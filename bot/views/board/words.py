"""Seats, territories and moves in a sentence."""

from collections.abc import Sequence
from typing import assert_never

from bot.log.boards import Board
from bot.log.events import Change
from bot.log.votes import Motion, Proposal, Vote
from bot.views.formatting import counted
from bot.views.map import look
from bot.views.map.words import team_name
from bot.views.markup import who
from engine import text
from engine.board import (
    Done,
    Fortify,
    Invade,
    Mission,
    Move,
    MoveIn,
    Place,
    Resign,
    Skip,
    Trade,
    Undo,
)

_MOST_LISTED = 6


def seat_name(board: Board, seat: int | None) -> str:
    """With the symbol that the map gives the seat. A forgotten player goes by their colour."""
    player, seen = board.player(seat), look(seat)
    return f"{seen.emoji}\N{NO-BREAK SPACE}{who(player) if player.key else seen.name}"


def side_name(board: Board, seat: int) -> str:
    """`Team 1 (🔺 Ann and 🔷 Bob)`. Without teams, it is the seat's name."""
    position = board.position
    names = listed([seat_name(board, each) for each in position.side(seat)])
    return f"{team_name(position, seat)} ({names})" if position.teams else names


def plain_name(board: Board, seat: int | None) -> str:
    """For a control, or for `--json`, neither of which has markup."""
    return board.player(seat).name or look(seat).name


def listed(items: Sequence[str]) -> str:
    """`India, China and Siam`. A long list ends with how many more there are."""
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"]
    return text.listed(items)


def duration(minutes: int) -> str:
    return counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")


def mission_in_words(board: Board, mission: Mission) -> str:
    """What follows "to"."""
    if mission.put_out is not None:
        return f"put {seat_name(board, mission.put_out)} out"
    if mission.territories:
        manned = f", with {mission.armies_each} armies on each" if mission.armies_each > 1 else ""
        return f"hold {mission.territories} territories{manned}"
    return (
        f"hold {listed([*mission.continents, *['any third continent'] * mission.other_continents])}"
    )


def motion_in_words(motion: Motion) -> str:
    """What follows "to"."""
    return {
        Proposal.END: "end the game",
        Proposal.EXTEND: "allow more pausing",
        Proposal.OPEN: f"open {look(motion.seat).name}'s seat to somebody new",
        Proposal.CONCEDE: f"concede for Team {(motion.side or 0) + 1}",
    }[motion.proposal]


def seat_deed(seat: int, change: Change | Vote) -> str:
    """What follows the name of whoever logged the change."""
    if isinstance(change, Vote):
        return f"{change.stance} {motion_in_words(change.motion)}"
    colour = f"{look(seat).emoji} {look(seat).name}"
    return {
        Change.MISSED: f"calls time on {colour}, who has made no move",
        Change.OVERRAN: f"calls time on {colour}, in mid-turn",
        Change.OFFERED: f"offers {colour}'s seat",
        Change.PROMISED: f"offers {colour}'s seat to one person",
        Change.KEPT: f"keeps {colour}'s seat",
        Change.LEFT: f"leaves {colour}'s seat to a computer",
        Change.TAKEN: f"takes {colour}'s seat",
    }[change]


def deed(move: Move) -> str:
    """What follows the name of the player who made the move."""
    match move:
        case Place():
            return f"places {listed([f'{count:,} on {name}' for name, count in move.armies])}"
        case Trade():
            return f"trades {listed(move.cards)}"
        case Invade():
            return f"attacks {listed(move.targets)} from {move.source}"
        case MoveIn():
            return f"moves {move.armies:,} in"
        case Fortify():
            return f"moves {move.armies:,} from {move.source} to {move.target}"
        case Done():
            return "ends the turn"
        case Undo():
            return "takes back a move"
        case Skip():
            return f"skips {look(move.seat).emoji} {look(move.seat).name}'s turn"
        case Resign():
            return "resigns"
        case _:
            assert_never(move)
