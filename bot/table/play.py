"""The one way in which a move gets into the log, be it a person's, the clock's or a computer's."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.log.boards import Board, Sitting
from bot.log.entries import Entry, Game
from bot.log.events import (
    NOBODY,
    Change,
    Invaded,
    Moved,
    Roll,
    SeatChanged,
    defending,
    payment,
)
from bot.log.progress import Logged
from bot.log.replay import Replay
from bot.log.store import Store
from bot.log.votes import Vote
from bot.messages import Player
from bot.pipeline.boards import board_of, earlier
from bot.pipeline.recording import commit
from bot.pipeline.scheduler import Work
from engine.board import Invade, Move, Outcome, Resign, apply, attack_of, check


class Played(NamedTuple):
    replay: Replay  # of the move's entry
    outcome: Outcome
    board: Board  # afterwards


@dataclass(frozen=True)
class Table:
    """The log, and the share of the machine of whoever is playing.

    Its methods raise `LogChanged` if the board that they are given is no longer the latest.
    """

    store: Store
    work: Work

    async def board(self, game: Game) -> Board | None:
        return await board_of(game, self.store, self.work)

    async def play(
        self,
        board: Board,
        move: Move,
        by: Player,
        nonce: int | None = None,
        note: str = "",
        once: int | None = None,
        nth: int | None = None,
    ) -> Played:
        """Log a legal move. The same commit marks its game as due for the referee.

        `nth` is an attack's place among those that share the message whose id is `nonce`.
        """
        check(board.position, move)
        return await self._log(board, event_of(board, move), by, nonce, note, once, nth)

    async def change(
        self, board: Board, seat: int, change: Change | Vote, by: Player, note: str = ""
    ) -> Board:
        """Log what has happened to a seat's player, and give the board afterwards."""
        event = SeatChanged(seat, change, board.progress.number)
        after = (await self._log(board, event, by, note=note)).board
        if change is Change.TAKEN:
            return replace(after, sittings=(*after.sittings, Sitting(seat, by)))
        return after

    async def resign_the_forgotten(self, board: Board) -> Board:
        """Resign, in nobody's name, each seat whose player has been erased.

        If a person is their partner, the seat is left to a computer, so that the side keeps it.
        """
        for seat in board.forgotten_seats:
            partners = (board.person(each) for each in board.position.side(seat))
            if board.in_play and any(partner.key for partner in partners):
                board = await self.change(board, seat, Change.LEFT, NOBODY)
            elif board.in_play:
                board = (await self.play(board, Resign(seat), NOBODY)).board
        return board

    async def _log(
        self,
        board: Board,
        event: Moved | Invaded | SeatChanged,
        by: Player,
        nonce: int | None = None,
        note: str = "",
        once: int | None = None,
        nth: int | None = None,
    ) -> Played:
        store, game = self.store, board.game
        entry = Entry(board.place, 0, store.now(), by, note, event, game.id, nth=nth)
        replay = await commit(entry, game, nonce, once, store, self.work)
        entry, made = replay.entry, replay.entry.event
        assert isinstance(made, Moved | Invaded | SeatChanged)
        if made.follows != board.progress.number:  # the request had been answered before
            board = await earlier(board, store, self.work, entry=made.follows)
        nonce = made.roll.nonce if isinstance(made, Invaded) else None
        logged = Logged(entry.number, entry.time, made.move_line, nonce)
        progress, outcome = board.progress.after(logged, game)
        store.positions.keep(game, progress)
        return Played(replay, outcome, replace(board, progress=progress))


def event_of(board: Board, move: Move) -> Moved | Invaded:
    position, follows = board.position, board.progress.number
    if not isinstance(move, Invade):
        return Moved(str(move), follows, payment(apply(position, move)[1].exchange))
    attack = attack_of(position, move)
    owners = (position.owners[name] for name in move.targets[: len(attack.path)])
    return Invaded(str(attack), defending(map(board.player, owners)), Roll(), str(move), follows)
