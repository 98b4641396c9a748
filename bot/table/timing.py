"""What a turn's time limit calls for at a given moment. It changes nothing.

A turn is taken from its player only after a reminder has been shown, and a quarter of the limit
has then passed while the bot could be reached.
"""

from dataclasses import replace
from enum import Enum, auto

from bot.log.boards import Board
from bot.log.entries import MINUTE, NEVER, WEEK, Game
from bot.log.events import Change
from bot.log.votes import MORE_PAUSE

PAUSE_ALLOWANCE = 2 * WEEK  # for each seat, in a whole game. Each vote for more adds as much
_LOOKS = 8  # in a turn's last quarter. An interruption loses the time since the latest
_MOST_REMINDERS = 2  # the second is for when the first one's countdown has proved wrong


class Duty(Enum):
    REMIND = auto()
    TIME_OUT = auto()
    RESUME = auto()  # the pause has lasted as long as it may


def next_duty(board: Board, now: int) -> Duty | int:
    """What is due now, or else when to look next. The turn's player has been told."""
    game, quarter = board.game, board.limit // 4
    if not board.has_clock:
        return NEVER
    if game.paused is not None:
        return Duty.RESUME if now >= game.pause_ends else game.pause_ends
    if not game.reminded:
        reminder = board.deadline - quarter
        return Duty.REMIND if now >= reminder else reminder
    if now < (end := cut_off(board, now)):
        return min(end, now + quarter // _LOOKS)
    return NEVER if board.relaxed else Duty.TIME_OUT


def caught_up(board: Board, now: int, up_since: int) -> Game:
    """The game, corrected for an interruption or a jump of the host's clock since the last look."""
    game = board.game
    if not board.has_clock or up_since <= game.looked <= now:
        return game
    if game.looked > now:  # the host's clock was set back
        shift = now - game.looked
        misled = shift < -MINUTE
    elif game.reminded and game.paused is None and game.looked < cut_off(board, now):
        shift = up_since - game.looked
        misled = cut_off(board, now) < up_since
    else:
        shift, misled = 0, False
    return replace(
        game,
        clock_started=board.deadline - board.limit + shift,
        paused=game.paused and game.paused + shift,
        reminded=game.reminded and not (misled and game.reminders < _MOST_REMINDERS),
        looked=now,
    )


def cut_off(board: Board, now: int) -> int:
    """When the turn may be taken from its player. A move dated in the future wins no grace."""
    activity = board.progress.activity
    return board.deadline if activity and activity.latest > now else board.cut_off


def absence(board: Board) -> Change:
    """What running out of time counts as: a miss only if the player has made no move."""
    return Change.OVERRAN if board.progress.activity else Change.MISSED


def leaving_a_quarter(board: Board, now: int) -> int:
    """When the turn's time would have to run from, for a quarter of it to be left now."""
    return now + board.limit // 4 - board.limit


def pause_left(board: Board, by: str) -> int:
    """For how long a seat, or the moderators, may still stop the clock."""
    grants = board.progress.carried.count(MORE_PAUSE)
    return PAUSE_ALLOWANCE * (1 + grants) - board.game.pauses.get(by, 0)


def after_the_pause(board: Board, now: int) -> int:
    """When the turn's time runs from once the pause is left out.

    After a long pause a quarter at least is left. After a short one that would be a way to stall.
    """
    paused = board.game.paused
    assert paused is not None
    began = board.deadline - board.limit
    shifted = began + now - max(began, paused)
    long = now - paused >= board.limit // 4
    return max(shifted, leaving_a_quarter(board, now)) if long else shifted
