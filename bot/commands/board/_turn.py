"""What every move goes through: the asker's seat, their turn, and a control that may be stale."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from bot.log.boards import Board
from bot.log.events import Change, Invaded
from bot.log.pins import pin_of, pinned_line, unpinned
from bot.log.replay import Replay
from bot.log.votes import Vote
from bot.messages import Player, Refusal, Reply, Show, Tone
from bot.pipeline.boards import board_here, earlier
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged, is_quick, promise, recall
from bot.table.play import Played, Table, event_of
from bot.views.board.attacks import attack_made
from bot.views.board.controls import controls
from bot.views.board.moves import move_made, with_new_mission
from bot.views.board.words import seat_name
from bot.views.errors import check_not_about_a_turn
from engine import RiskError
from engine.board import Invade, Move, MoveIn, Outcome, Phase, Position, check, placements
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

    reply: Reply


async def play(order: Order[Move] | Order[Invade], context: Context) -> Played:
    """Acknowledge a person's move, and log it. At one screen it is made as its seat's player."""
    board, move, request = order.board, order.asked, context.request
    check(board.position, move)
    by = board.acting(move.seat, request.player)
    with alone(board, context):
        async with context.work.admitted(is_quick(event_of(board, move))):
            nonce = await promise(request, needs_nonce=isinstance(move, Invade))
            table = Table(context.store, context.work)
            return await table.play(board, move, by, nonce, order.note, request.once)


async def make(order: Order[Move], context: Context) -> Reply:
    """Play any move that throws no dice, and say what it did."""
    attack = await _attack_pressed(order.board, context)  # first, since loading it can be refused
    replay, outcome, board = await play(order, context)
    reply = move_made(board, replay.entry, outcome, context.request)
    if attack is None or outcome.started:
        return reply
    # The attack's message stays, with the counts, the map and the controls as they are now.
    shows_it = isinstance(outcome.undone or order.asked, MoveIn)
    return replace(attack_made(board, *attack), then=None if shows_it else reply.then)


async def _attack_pressed(board: Board, context: Context) -> tuple[Replay, Outcome] | None:
    """The attack whose message is about to be replaced, if it is one's: its id is the nonce."""
    request, store, progress = context.request, context.store, board.progress
    if request.show is not Show.REPLACE or request.origin.private:
        return None
    this_turn = progress.number - progress.turn_entry
    for logged in await store.boards.moves(board.game, progress.turn_entry, this_turn):
        if logged.nonce and logged.nonce == request.origin.message:
            entry = await context.entry(logged.number)
            assert isinstance(entry.event, Invaded)
            before = await earlier(board, store, context.work, entry=entry.event.follows)
            return await recall(context, entry), before.progress.after(logged, board.game)[1]
    return None


async def change(
    board: Board, seat: int, what: Change | Vote, by: Player, context: Context, note: str = ""
) -> Board:
    """Acknowledge what a person does about a seat, and log it."""
    with alone(board, context):
        await context.request.acknowledge()
        return await Table(context.store, context.work).change(board, seat, what, by, note)


@contextmanager
def alone(board: Board, context: Context) -> Iterator[None]:
    """Refuse a second move on the same position before deferring, so that it can be private."""
    busy = "Another move is just being made, so that one was not."
    with context.work.claim((board.place, board.progress.number), busy):
        latest = context.store.positions.of(board.game) or board.progress
        if latest.number > board.progress.number:
            raise LogChanged
        yield


def answer_to(word: str, line: str, context: Context, *answers: str) -> str:
    """Which of the answers to a sub-command's question a line gives, or "" to ask it."""
    answer, origin = split_note(unpinned(line)[1])[0].lower(), context.request.origin
    if answer not in ("", *answers):
        check_not_about_a_turn(answer)
        raise Refusal(f"`/game {word}` takes nothing after it.")
    # In Discord two Enters can send a line. In a terminal it takes typing, and scripts do.
    return answer if origin.pressed or origin.terminal else ""


def on_turn(
    parse: Callable[[str, Position, int], T],
    run: Callable[[Order[T], Context], Awaitable[Reply]],
    lines: Callable[[str, Position], Iterable[str]] = lambda typed, position: (),
    word: str = "",
) -> Action[Order[T] | Declined]:
    """`at_the_table`, for a line that the position alone can read."""

    def parse_here(line: str, board: Board, pinned: bool) -> T:
        return parse(line, board.position, board.position.turn.seat)

    return at_the_table(parse_here, run, lines, word)


def at_the_table(
    parse: Callable[[str, Board, bool], T],
    run: Callable[[Order[T], Context], Awaitable[Reply]],
    lines: Callable[[str, Position], Iterable[str]],
    word: str = "",
) -> Action[Order[T] | Declined]:
    """An action for the player whose turn it is. `word` is its sub-command's.

    `parse` is told whether the line comes from a control. `lines` are the legal ones that what
    has been typed may be on the way to.
    """

    async def read(line: str, context: Context) -> Order[T] | Declined:
        pin, line = unpinned(line)
        board = await board_here(context)
        seat = board.seat_of(context.request.player)
        if not is_to_move(board, seat):
            raise Refusal(_not_now(board, seat, context.request.player))
        if pin not in (None, pin_of(board)):
            # No map: that needs a defer, so a press delivered twice would lose its first answer.
            return Declined(controls(board).on(Reply(_STALE, tone=Tone.REFUSED)))
        with _explained(board, context.request.command, word):
            asked = parse(line, board, pin is not None)
        return Order(board, asked, split_note(line)[1], pin is not None)

    async def answer(order: Order[T] | Declined, context: Context) -> Reply:
        if isinstance(order, Declined):
            return order.reply
        return with_new_mission(await run(order, context), order.board)

    async def offers(typed: str, context: Context) -> Sequence[str]:
        try:
            board = await board_here(context)
        except Refusal:
            return []
        mine = is_to_move(board, board.seat_of(context.request.player))
        legal = lines(fold(typed).lower(), board.position) if mine else ()
        return [spaced(word, line) for line in legal]

    return Action(read, answer, offers=offers)


def is_to_move(board: Board, seat: int | None) -> bool:
    return board.in_play and seat == board.position.turn.seat and not board.computers_turn


def seat_in_play(board: Board, context: Context) -> int:
    """For what a player may do out of turn."""
    seat = board.seat_of(context.request.player)
    if seat is None or seat not in board.position.playing:
        raise Refusal(_not_now(board, seat, context.request.player))
    return seat


def _not_now(board: Board, seat: int | None, asker: Player) -> str:
    if not board.in_play:
        return "The game is over."
    turn = f"It is {seat_name(board, board.position.turn.seat)}'s turn."
    if board.computers_turn and (board.venue.shared_screen or seat == board.position.turn.seat):
        return "A computer is playing this turn."
    if seat is None and asker.key in (board.person(each).key for each in board.minded_seats):
        return f"A computer has your seat, and `/game join` takes it back. {turn}"
    if seat is None and board.open_seats:
        return f"You have no seat in this game, but `/game join` takes an open one. {turn}"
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
            if error.mended and command != "battle":
                lines = [pinned_line(board, line, word, pin_of(board)) for line in error.examples]
            else:
                lines = [spaced(word, line) for line in error.examples]
            raise type(error)(error.cause, *lines) from None
        if position.must_trade:
            instead = "Try `/cards trade`."
        elif position.turn.phase is Phase.PLACE and command not in ("cards", "game", "place"):
            instead = f"Try `/place {placements(position)[0].armies[0][0].lower()}`."
        elif command == "move" and (advance := position.turn.advance):
            instead = f"From {advance.least:,} to {advance.most:,} can move into {advance.target}."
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
