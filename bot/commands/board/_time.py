"""What players may do about the clock: `/game skip`, `pause`, `resume` and `extend`."""

from dataclasses import replace
from functools import partial

from bot.commands.board._turn import answer_to, change, seat_in_play
from bot.commands.board._voting import vote
from bot.log.boards import Board
from bot.log.entries import MINUTE
from bot.log.pins import unpinned
from bot.log.votes import MORE_PAUSE
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged
from bot.table import timing
from bot.views.board import seats
from bot.views.board.choices import whether_to_skip
from bot.views.board.lines import CONFIRM
from bot.views.board.votes import WITHDRAW
from bot.views.board.words import duration, seat_name
from bot.views.markup import moment

_NO_CLOCK = "This game has no clock."
_MODERATORS = "moderators"  # those with no seat share one allowance


async def _read_skip(line: str, context: Context) -> tuple[Board, bool]:
    """The board, and whether the skip is confirmed. Its button is good for the whole turn."""
    board, pin = await board_here(context), unpinned(line)[0]
    confirmed = bool(answer_to("skip", line, context, CONFIRM))
    asker, turn = seat_in_play(board, context), board.position.turn
    up_since, now = context.store.uptime.since(), context.store.now()
    late = seat_name(board, turn.seat)
    if board.solo:
        raise Refusal(_NO_CLOCK)
    if not board.in_play or (pin and pin.number < board.progress.turn_entry):
        raise Refusal("The game has moved on since then, so nobody was skipped.")
    if asker == turn.seat and not board.venue.shared_screen:
        raise Refusal("It is your own turn. `/done` ends it.")
    if board.computers_turn:
        raise Refusal("A computer is playing that turn now.")
    if board.untold:
        raise Refusal(f"{late} had not been told of their turn yet, so their time starts now.")
    if board.game.paused is not None:
        raise Refusal("The clock is paused, so nobody can be skipped. `/game resume` starts it.")
    board = replace(board, game=timing.caught_up(board, now, up_since))
    if now < board.deadline:
        limit = duration(board.position.options.turn_minutes)
        raise Refusal(
            f"{late} has {limit} for a turn, and can be skipped {moment(board.deadline)}."
        )
    if board.has_clock and not board.game.reminded:
        raise Refusal(f"{late} had not been reminded yet, so they get a quarter of the limit more.")
    if now < timing.cut_off(board, now):
        raise Refusal(f"{late} has just moved, and can be skipped {moment(board.cut_off)}.")
    return board, confirmed


async def _skip(asked: tuple[Board, bool], context: Context) -> Reply:
    (board, confirmed), by = asked, context.request.player
    if not confirmed:
        return whether_to_skip(board)
    seat = board.position.turn.seat
    by = board.acting(seat, by)
    return seats.skipped(await change(board, seat, timing.absence(board), by, context), by)


async def _read_clock(word: str, line: str, context: Context) -> Board:
    board = await board_here(context)
    answer_to(word, line, context)
    if not board.has_clock:
        raise Refusal(_NO_CLOCK)
    if not context.request.rights.moderator:
        seat_in_play(board, context)
    if (board.game.paused is None) != (word == "pause"):
        paused = "The clock is paused already. `/game resume` starts it."
        raise Refusal(paused if word == "pause" else "The clock is running.")
    return board


async def _pause(board: Board, context: Context) -> Reply:
    seat = board.seat_of(context.request.player)
    by = str(seat) if seat in board.people else _MODERATORS
    if (left := timing.pause_left(board, by)) < MINUTE:
        raise Refusal(
            "You have used up your time for pauses in this game. "
            "`/game extend` asks the table for more."
        )
    await context.request.acknowledge()
    if game := await context.store.games.pause(board.game, by, left):
        return seats.paused(replace(board, game=game), context.request.player)
    raise LogChanged


async def _resume(board: Board, context: Context) -> Reply:
    await context.request.acknowledge()
    runs_from = timing.after_the_pause(board, context.store.now())
    if game := await context.store.games.resume(board.game, runs_from):
        return seats.resumed(replace(board, game=game), context.request.player)
    raise LogChanged


async def _read_extend(line: str, context: Context) -> tuple[Board, str]:
    board = await board_here(context)
    if not board.has_clock:
        raise Refusal(_NO_CLOCK)
    return board, answer_to("extend", line, context, CONFIRM, WITHDRAW)


async def _extend(asked: tuple[Board, str], context: Context) -> Reply:
    async def carried(board: Board) -> Reply:
        return Reply("**Each player has 14 more days of pause**", ["`/game pause` uses them."])

    board, answer = asked
    return await vote(board, MORE_PAUSE, answer, context, carried)


SKIP = Action(_read_skip, _skip)
PAUSE = Action(partial(_read_clock, "pause"), _pause)
RESUME = Action(partial(_read_clock, "resume"), _resume)
EXTEND = Action(_read_extend, _extend)
