"""Doing whatever is due in a channel's board game, until only waiting is left.

Each step reads the game afresh and does one thing, and what is owed follows from the log. So a
fault or a restart can cut it off anywhere, and the next call goes on from there.
"""

import asyncio
import logging
from collections import Counter
from dataclasses import replace
from typing import Final, NamedTuple
from weakref import WeakValueDictionary

from bot.log.boards import Board
from bot.log.computers import STAND_IN
from bot.log.entries import MINUTE, NEVER, WEEK, Game
from bot.log.pins import live_controls
from bot.log.store import Store, StoreError
from bot.messages import Channel, Player, Refusal, Reply
from bot.pipeline.recording import LogChanged
from bot.pipeline.scheduler import Scheduler, Work
from bot.table import computers, timing
from bot.table.pings import MOST_PINGS, PingGuard
from bot.table.play import Table
from bot.table.posting import Posted, Poster
from bot.table.results import stored_result, summed_up
from bot.table.timing import Duty
from bot.views.board.computers import computers_played, computers_thinking
from bot.views.board.endings import ending
from bot.views.board.lobby import lobby_lapsed
from bot.views.board.turns import notices_alone, pause_ran_out, reminder, turn_begins
from engine.board import concession

log = logging.getLogger(__name__)

RETRY = 10_000  # milliseconds after a post that did not get through. It doubles with each
_AFTER_A_FAULT = 5 * MINUTE
_AGAIN: Final = 0  # as a time to wait for: something was done, so look again
_BACK_OFF: Final = -1  # and this: a post did not get through, but a later one may


class Visit(NamedTuple):
    """A command that has just been answered, which gives the bot a way to speak in its channel."""

    player: Player
    can_post: bool  # it may speak there unasked too


class Referee:
    """Sees to every board game of a front end, which calls `attend` after each command."""

    def __init__(self, store: Store, scheduler: Scheduler) -> None:
        self.pings = PingGuard()  # for the front end's posters, which come and go
        self.rescheduled = asyncio.Event()
        self.at_work = 0  # in how many channels
        self._store, self._scheduler = store, scheduler
        self._channels: WeakValueDictionary[Channel, asyncio.Lock] = WeakValueDictionary()
        self._failed_posts: Counter[int] = Counter()  # in a row, by game

    @property
    def busy(self) -> set[Channel]:
        return {place for place, lock in self._channels.items() if lock.locked()}

    async def attend(self, place: Channel, poster: Poster, visit: Visit | None = None) -> bool:
        """Do all that is due in a channel. False: the log can't be used just now."""
        try:
            if visit and not await self._store.games.may_have_a_board(place):
                return True
            if games := await self._store.games.unsettled(place):
                async with self._channels.setdefault(place, asyncio.Lock()):
                    self.at_work += 1
                    try:
                        for game in games:
                            await self._attend(game, poster, visit)
                    finally:
                        self.at_work -= 1
                self.rescheduled.set()
        except StoreError as error:
            log.warning("A game is left waiting. %s", error.cause)
            return False
        return True

    async def _attend(self, game: Game, poster: Poster, visit: Visit | None) -> None:
        games = self._store.games
        if visit and game.muted != (muted := not visit.can_post):
            await games.mute(game, muted)
        # All games share one player's place in the queue, and so one slot for heavy work.
        table = Table(self._store, Work(self._scheduler, STAND_IN.key))
        while (found := await games.numbered(game.place, game.id)) and found.due is not None:
            step = _Step(table, found, poster, self.pings, silent=found.muted and not visit)
            try:
                due = await step.take()
            except LogChanged:
                continue
            except StoreError:
                raise
            except Refusal:  # it is being erased
                due = self._store.now() + _AFTER_A_FAULT
            except Exception:
                log.exception("Game %d could not be attended to", game.id)
                due = self._store.now() + _AFTER_A_FAULT
            if due == _AGAIN:
                continue
            failures = self._failed_posts.pop(game.id, 0)
            if due == _BACK_OFF:
                self._failed_posts[game.id] = failures + 1
                due = self._store.now() + min(RETRY * 2**failures, _AFTER_A_FAULT)
            if due == found.due or await games.schedule(found, due, step.now):
                return


class _Step:
    """One look at one game, which does one thing if any is due.

    Its methods give when to look next: a time, `_AGAIN` for at once, `_BACK_OFF`, `NEVER` for
    after the next command there, or None if the game is over and owes nothing.
    """

    def __init__(
        self, table: Table, game: Game, poster: Poster, pings: PingGuard, silent: bool
    ) -> None:
        self._table, self._game, self._poster = table, game, poster
        self._pings, self._silent = pings, silent
        self._games, self._up_since = table.store.games, table.store.uptime.since()
        self.now = table.store.now()

    async def take(self) -> int | None:
        board = await self._table.board(self._game)
        due = await (self._at_the_board(board) if board else self._in_the_lobby())
        if due != _AGAIN and not self._silent:
            self._poster.retire(self._game.place, live_controls(self._game, board))
        return due

    async def _in_the_lobby(self) -> int | None:
        game = self._game
        if game.ended is not None:
            return None
        if self.now < game.started + WEEK:
            return game.started + WEEK
        if await self._games.end(game) and not self._silent:
            await self._post(lobby_lapsed(game), "lapsed")
        return _AGAIN

    async def _at_the_board(self, board: Board) -> int | None:
        game = self._game
        # First, and so after a fault of the disk nothing is posted until a write has worked.
        if (corrected := timing.caught_up(board, self.now, self._up_since)) is not game:
            await self._games.correct_times(corrected)
            return _AGAIN
        if game.ended is None and await self._tidy(board):
            return _AGAIN
        if game.ended is not None:
            await stored_result(board, self._table.store)
        if self._silent:  # a reminder's quarter is still counted
            counting = game.reminded and board.in_play and not board.untold
            duty = timing.next_duty(board, self.now) if counting else NEVER
            return duty if isinstance(duty, int) else NEVER
        if board.in_play and board.computers_turn:
            return await self._computers_turn(board)
        if game.run_after is not None:
            return await self._close_the_run(board)
        if game.ended is not None:
            return await self._tell_the_ending(board)
        if board.untold or board.notices:
            return await self._tell(board)
        return await self._keep_time(board)

    async def _tidy(self, board: Board) -> bool:
        """Do the next thing that needs no word in the channel, if there is one."""
        table, attendance = self._table, board.progress.attendance
        vacant = [seat for seat in board.people if attendance[seat].vacant]
        if board.position.winner is not None or not board.a_person_can_win:
            await self._games.end(self._game)
        elif board.conceding:
            for move in concession(board.position, board.conceding[0]):
                board = (await table.play(board, move, board.player(move.seat))).board
        elif board.progress.standing_in:
            await computers.play_for_the_absent(table, board)
        elif board.forgotten_seats:
            await table.resign_the_forgotten(board)
        elif vacant:
            await computers.take_over(table, board, vacant[0])
        else:
            return False
        return True

    async def _computers_turn(self, board: Board) -> int:
        if self._game.run_after is not None:
            await computers.play_turn(self._table, board)
            return _AGAIN
        posted = await self._post(computers_thinking(board), f"c{board.progress.turn_entry}")
        if not isinstance(posted, Posted):
            return posted
        await self._games.computers_play(self._game, posted.message, board.progress.number)
        return _AGAIN

    async def _close_the_run(self, board: Board) -> int:
        """Say what the computers did. The next message tells what mattered, if this is lost."""
        game, told = self._game, computers_played(board)
        if not await self._poster.edit(game.place, game.run_message, told):
            await self._post(told, f"r{game.run_after}")
        await self._games.computers_play(game, None, None)
        return _AGAIN

    async def _tell_the_ending(self, board: Board) -> int | None:
        async with self._table.work.admitted():
            summary = await summed_up(self._game, self._table.store, self._game.last or 0)
        posted = await self._post(ending(board, summary), "end")
        return None if isinstance(posted, Posted) else posted

    async def _tell(self, board: Board) -> int:
        progress = board.progress
        if board.untold:
            told = turn_begins(_running_from(board, self.now))
            posted = await self._post(told, f"t{progress.turn_entry}")
        else:
            posted = await self._post(notices_alone(board), f"n{board.notices[-1].entry}")
        if not isinstance(posted, Posted):
            return posted
        await self._games.told(self._game, progress.number, board.untold)
        return _AGAIN

    async def _keep_time(self, board: Board) -> int:
        match duty := timing.next_duty(board, self.now):
            case int():
                return duty
            case Duty.RESUME:
                runs_from = timing.after_the_pause(board, self.now)
                resumed = _running_from(board, runs_from)
                posted = await self._post(
                    pause_ran_out(resumed), f"p{(self._game.paused or 0) // 1000}"
                )
                if not isinstance(posted, Posted):
                    return posted
                await self._games.resume(self._game, runs_from)
            case Duty.TIME_OUT:
                seat = board.position.turn.seat
                await self._table.change(board, seat, timing.absence(board), STAND_IN)
            case Duty.REMIND:
                warned = _running_from(board, timing.leaving_a_quarter(board, self.now))
                key = f"d{board.progress.turn_entry}.{self._game.reminders}"
                most_pings = 1 if self._game.reminders else MOST_PINGS - 1  # three for the two
                posted = await self._post(reminder(warned), key, most_pings)
                if not isinstance(posted, Posted):
                    return posted
                shown = self._table.store.now()  # the post may have been slow
                await self._games.reminded(self._game, timing.leaving_a_quarter(board, shown))
        return _AGAIN

    async def _post(self, reply: Reply, key: str, most_pings: int = MOST_PINGS) -> Posted | int:
        """Post a message, or else give when to try again."""
        place, key = self._game.place, f"{self._game.id}.{key}"
        self._pings.limit(place, key, most_pings)
        outcome = await self._poster.post(place, reply, key)
        if isinstance(outcome, Posted):
            return outcome
        if outcome.forbidden:
            await self._games.mute(self._game, True)
            self._silent = True
            return NEVER
        return _BACK_OFF


def _running_from(board: Board, time: int) -> Board:
    """The board as it will be once a message has started, or restarted, the turn's time."""
    return replace(board, game=replace(board.game, clock_started=time))
