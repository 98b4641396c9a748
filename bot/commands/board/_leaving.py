"""`/game skip` and `/game resign`. Both ask first."""

from typing import NamedTuple

from bot.commands.board._news import with_untold
from bot.commands.board._turn import Order, make, seat_in_play
from bot.log.boards import Board
from bot.log.entries import now
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.choices import whether_to_resign, whether_to_skip
from bot.views.board.lines import CONFIRM, Pin, pin_of, unpinned
from bot.views.board.words import duration, seat_name
from bot.views.markup import moment
from engine import RiskError
from engine.board import Resign, Skip
from engine.text import split_note


class Leaving(NamedTuple):
    board: Board
    seat: int  # the asker's
    pin: Pin | None
    confirmed: bool


async def _read(word: str, line: str, context: Context) -> Leaving:
    board, origin = await board_here(context), context.request.origin
    pin, line = unpinned(line)
    answer = split_note(line)[0].lower()
    if answer not in ("", CONFIRM):
        raise RiskError(f"`{word}` takes nothing after it.", word)
    if pin and pin.game != board.game.id:
        raise Refusal("That was for another game, so nothing was changed.")
    # In Discord two Enters can send a line. In a terminal it takes typing, and scripts do.
    confirmed = bool(answer) and (origin.pressed or origin.terminal)
    return Leaving(board, seat_in_play(board, context), pin, confirmed)


async def read_skip(line: str, context: Context) -> Leaving:
    asked = await _read("skip", line, context)
    board, turn = asked.board, asked.board.position.turn
    if board.untold:
        return asked
    if asked.pin not in (None, pin_of(board)):
        raise Refusal("The game has moved on since then, so nobody was skipped.")
    if asked.seat == turn.seat and not board.at_one_screen:
        raise Refusal("It is your own turn. `/done` ends it.")
    if now() < board.deadline:
        limit = duration(board.position.options.turn_minutes)
        raise Refusal(
            f"{seat_name(board, turn.seat)} has {limit} for a turn, "
            f"and can be skipped {moment(board.deadline)}."
        )
    return asked


async def skip(asked: Leaving, context: Context) -> Reply:
    board = asked.board
    if board.untold:
        reply = Reply("A player has left, and the table had not been told yet.", private=True)
        return await with_untold(reply, board, context)
    if not asked.confirmed:
        return whether_to_skip(board)
    return await make(Order(board, Skip(board.position.turn.seat), "", pinned=True), context)


async def read_resign(line: str, context: Context) -> Leaving:
    asked = await _read("resign", line, context)
    if not asked.board.in_play:
        raise Refusal("The game is over. `/game end` reveals its seed.")
    return asked


async def resign(asked: Leaving, context: Context) -> Reply:
    if not asked.confirmed:
        return whether_to_resign(asked.board, asked.seat)
    return await make(Order(asked.board, Resign(asked.seat), "", pinned=True), context)


SKIP = Action(read_skip, skip)
RESIGN = Action(read_resign, resign)
