"""How a command gets its channel's board, and how a move gets into the log."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.log.boards import Board, Logged, Progress, replayed
from bot.log.entries import Entry, Game, now
from bot.log.events import NOBODY, Invaded, Moved, Roll, defending
from bot.log.replay import Replay
from bot.log.store.entries import Stale
from bot.messages import Channel, Player, Refusal
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged, record
from engine.board import Invade, Move, Outcome, Resign, attack_of, check

NO_BOARD = "There is no board here. `/game start board` sets one up."
NOT_BEGUN = "The board game here has not begun yet. `/game status` shows its lobby."
_OVER = "The board game here is over. `/map` shows it, and `/game start board` sets up another."
_FEW_MOVES = 20  # so many are played again in a few milliseconds
_AT_ONCE = 500


class Played(NamedTuple):
    replay: Replay  # of the move's entry
    move: Move
    outcome: Outcome
    board: Board  # afterwards


async def board_here(context: Context, or_last: bool = False) -> Board:
    """The running game's board, or a refusal that says how to get one.

    With `or_last`, a game that has ended will do, until another starts.
    """
    running = await context.game()
    game = running or await context.store.games.latest(context.place)
    if game is None or game.options is None:
        raise Refusal(NO_BOARD)
    if not running and not or_last:
        dealt = game.last is not None and game.last >= game.first
        raise Refusal(_OVER if dealt else NO_BOARD)
    if context.board is None:  # autocomplete asks for every choice
        context.board = await board_of(game, context)
    if context.board is None:
        raise Refusal(NOT_BEGUN if game.ended is None else NO_BOARD)
    return context.board


async def board_of(game: Game, context: Context, place: Channel | None = None) -> Board | None:
    """A board game as it stands. None: it has not been dealt."""
    store, place = context.store, place or context.place
    progress = store.positions.of(game)
    after = progress.number if progress else game.first - 1
    news = await store.boards.moves(place, game, after, _FEW_MOVES + 1)
    if len(news) > _FEW_MOVES:
        async with context.work.admitted():
            progress = await _rebuilt(game, place, context, store.positions.of(game))
    elif news:
        progress = await context.work.compute(partial(replayed, game, progress, news), True)
    if progress is None:
        return None
    store.positions.keep(game, progress)
    return Board(place, game, await store.boards.seated(place, game), progress)


async def earlier(
    board: Board, context: Context, turns: int | None = None, entry: int | None = None
) -> Board:
    """The board after so many turns, or just after an entry."""
    async with context.work.admitted():
        progress = await _rebuilt(board.game, board.place, context, None, turns, entry)
    assert progress
    return replace(board, progress=progress)


async def _rebuilt(
    game: Game,
    place: Channel,
    context: Context,
    progress: Progress | None,
    turns: int | None = None,
    entry: int | None = None,
) -> Progress | None:
    while not progress or progress.turns_finished != turns:
        after = progress.number if progress else game.first - 1
        moves = await context.store.boards.moves(place, game, after, _AT_ONCE, entry)
        if not moves:
            break
        progress = await context.work.compute(partial(replayed, game, progress, moves, turns))
        assert progress
        context.store.positions.keep(game, progress)  # autocomplete may not wait for the rest
    return progress


async def play(board: Board, move: Move, context: Context, note: str = "") -> Played:
    """Log a move, if it is legal and the board is still as it was. In the terminal, as its seat."""
    check(board.position, move)
    if board.at_one_screen:
        context.request = replace(context.request, player=board.player(move.seat))
    positions = context.store.positions
    with ExitStack() as held:
        try:
            held.enter_context(context.work.claim((board.place, board.progress.number)))
        except Refusal:
            raise Refusal("Another move is just being made, so that one was not.") from None
        if (positions.of(board.game) or board.progress).number > board.progress.number:
            raise LogChanged
        replay = await record(context, _event(board, move), note)
        event = replay.entry.event
        assert isinstance(event, Moved | Invaded)
        if event.follows != board.progress.number:  # the request had been answered before
            board = await earlier(board, context, entry=event.follows)
        progress, outcome = board.progress.after(_logged(replay.entry, event), board.game)
        positions.keep(board.game, progress)
    return Played(replay, event.move, outcome, replace(board, progress=progress))


async def withdraw(player: Player, context: Context) -> None:
    """Take a player out of every lobby and game, on any server, in nobody's name."""
    store = context.store
    for place in await store.boards.places_of(player):
        game = await store.games.running(place)
        if game is None or await store.boards.leave(place, game, player):
            continue
        while (board := await board_of(game, context, place)) and board.in_play:
            keys, position = [each.key for each in board.players], board.position
            seat = keys.index(player.key) if player.key in keys else None
            if seat is None or position.seats[seat].out:
                break
            if seat == position.turn.seat:
                await store.boards.owe_telling(place, game, position.turn.number + 1)
            entry = Entry(place, 0, now(), NOBODY, "", _event(board, Resign(seat)), game.id)
            if await store.entries.append(Replay(entry), None) is not Stale.OVERTAKEN:
                break


def _event(board: Board, move: Move) -> Moved | Invaded:
    position, follows = board.position, board.progress.number
    if not isinstance(move, Invade):
        return Moved(str(move), follows)
    attack = attack_of(position, move)
    owners = (position.owners[name] for name in move.targets[: len(attack.path)])
    return Invaded(str(attack), defending(map(board.player, owners)), Roll(), str(move), follows)


def _logged(entry: Entry, event: Moved | Invaded) -> Logged:
    nonce = event.roll.nonce if isinstance(event, Invaded) else None
    return Logged(entry.number, entry.time, event.move_line, nonce)
