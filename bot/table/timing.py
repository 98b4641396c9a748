"""What a turn's time limit calls for at a given moment. It changes nothing."""

from enum import Enum, auto

from bot.log.boards import LONGEST_PAUSE, Board
from bot.log.entries import NEVER
from bot.log.events import Change


class Duty(Enum):
    REMIND = auto()
    REMIND_AFRESH = auto()  # and give the player a quarter of the limit from now
    TIME_OUT = auto()
    RESUME = auto()  # the pause has lasted as long as one may


def next_duty(board: Board, now: int, up_since: int) -> Duty | int:
    """What is due now, or else when something next will be. The turn's player has been told.

    Nobody pays for time that fell due before `up_since`, while the bot was down.
    """
    game = board.game
    if not board.has_clock:
        return NEVER
    if game.paused is not None:
        return Duty.RESUME if now >= game.paused + LONGEST_PAUSE else game.paused + LONGEST_PAUSE
    reminder = board.deadline - board.limit // 4
    if game.reminded and board.relaxed:
        return NEVER
    if (board.cut_off if game.reminded else reminder) < up_since:
        return Duty.REMIND_AFRESH
    if now >= board.cut_off and not board.relaxed:
        return Duty.TIME_OUT
    if game.reminded:
        return board.cut_off
    return Duty.REMIND if now >= reminder else reminder


def absence(board: Board) -> Change:
    """What running out of time counts as: a miss only if the player has made no move."""
    return Change.OVERRAN if board.progress.activity else Change.MISSED


def leaving_a_quarter(board: Board, now: int) -> int:
    """When the turn's time would have to run from, for a quarter of it to be left now."""
    return now + board.limit // 4 - board.limit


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
