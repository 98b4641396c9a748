"""What every move goes through: the asker's seat, their turn, and a control that may be stale."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from bot.commands.board._news import after_move, with_untold
from bot.log.boards import Board
from bot.messages import Refusal, Reply, Tone
from bot.pipeline.boards import board_here, play
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.controls import controls
from bot.views.board.lines import pin_of, pinned, unpinned
from bot.views.board.moves import move_made
from bot.views.board.words import seat_name
from engine import RiskError
from engine.board import Move, Phase, Position, placements
from engine.text import fold, spaced, split_note

T = TypeVar("T")

_STALE = "The game has moved on since then, so nothing was changed."


@dataclass(frozen=True)
class Order(Generic[T]):
    """What the player whose turn it is has asked for."""

    board: Board
    asked: T
    note: str
    pinned: bool  # it comes from a control


class Declined(NamedTuple):
    """A refusal with more to it than words."""

    board: Board
    reply: Reply


async def make(order: Order[Move], context: Context) -> Reply:
    """Any move that throws no dice."""
    played = await play(order.board, order.asked, context, order.note)
    reply = move_made(played.board, played.replay.entry, played.outcome, context.request.show)
    return await after_move(reply, played, context)


def on_turn(
    parse: Callable[[str, Position, int], T],
    run: Callable[[Order[T], Context], Awaitable[Reply]],
    lines: Callable[[str, Position], Iterable[str]] = lambda typed, position: (),
    word: str = "",
    check: Callable[[str, Board, T], None] = lambda line, board, asked: None,
) -> Action[Order[T] | Declined]:
    """An action for the player whose turn it is. `word` is its sub-command's.

    `lines` are the legal ones that what has been typed may be on the way to. `check` is for
    what the position can't judge, as it knows no players.
    """

    async def read(line: str, context: Context) -> Order[T] | Declined:
        pin, line = unpinned(line)
        board = await board_here(context)
        seat = board.seat_of(context.request.player)
        if not board.in_play or seat != board.position.turn.seat:
            if board.untold:
                return Declined(board, Reply(_not_now(board, seat), tone=Tone.REFUSED))
            raise Refusal(_not_now(board, seat))
        if pin not in (None, pin_of(board)):
            return Declined(board, controls(board).on(Reply(_STALE, tone=Tone.REFUSED)))
        with _explained(board, context.request.command, word):
            asked = parse(line, board.position, board.position.turn.seat)
            check(line, board, asked)
        return Order(board, asked, split_note(line)[1], pin is not None)

    async def answer(order: Order[T] | Declined, context: Context) -> Reply:
        if isinstance(order, Declined):
            return await with_untold(order.reply, order.board, context)
        return await run(order, context)

    async def offers(typed: str, context: Context) -> Sequence[str]:
        try:
            board = await board_here(context)
        except Refusal:
            return []
        mine = board.in_play and board.seat_of(context.request.player) == board.position.turn.seat
        legal = lines(fold(typed).lower(), board.position) if mine else ()
        return [spaced(word, line) for line in legal]

    return Action(read, answer, offers=offers)


def seat_in_play(board: Board, context: Context) -> int:
    """For what a player may do out of turn."""
    seat = board.seat_of(context.request.player)
    if seat is None or seat not in board.position.playing:
        raise Refusal(_not_now(board, seat))
    return seat


def _not_now(board: Board, seat: int | None) -> str:
    if not board.in_play:
        return "The game is over."
    turn = f"It is {seat_name(board, board.position.turn.seat)}'s turn."
    if seat is None:
        return f"You have no seat in this game. {turn}"
    return f"You are out of this game. {turn}" if board.position.seats[seat].out else turn


@contextmanager
def _explained(board: Board, command: str, word: str) -> Iterator[None]:
    """A command's stock example would not be legal here, so an error offers a line that is."""
    position = board.position
    try:
        yield
    except RiskError as error:
        if error.examples:
            # A mended line becomes a button. Pinned, that of `/battle` would roll without waiting.
            pin = pinned(board) if error.mended and command != "battle" else ""
            lines = (spaced(word, pin, line) for line in error.examples)
            raise type(error)(error.cause, *lines) from None
        if position.must_trade:
            instead = "Try `/cards trade`."
        elif position.turn.phase is Phase.PLACE and command not in ("cards", "game"):
            instead = f"Try `/place {placements(position)[0].armies[0][0].lower()}`."
        elif command == "move" and (advance := position.turn.advance):
            instead = f"Try `/move {advance.least}`."
        else:
            instead = ""
        raise Refusal(spaced(error.cause, instead)) from None


def finishing(typed: str, names: Iterable[str]) -> list[str]:
    """The line with its last name finished, or else with one more."""
    wanted = [name.lower() for name in names]
    for word in re.finditer(r"[^\W\d]+", typed):
        before, begun = typed[: word.start()], typed[word.start() :]
        if fitting := [name for name in wanted if name.startswith(begun)]:
            return [before + name for name in fitting]
    return [] if typed[-1:].isalpha() else [spaced(typed, name) for name in wanted]
