"""One task that sleeps until the next stored time, and then calls the referee."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from bot.log.store import Store, StoreError
from bot.messages import Channel
from bot.table.posting import Poster
from bot.table.referee import Referee

_AT_ONCE = 3  # games
# Seconds. The wall clock may jump, and a move whose reply is held up does not wake the clock.
_LONGEST_SLEEP = 5.0
_PAUSE = 5.0  # seconds, while Discord or the log is out of reach


class Clock:
    def __init__(self, store: Store, referee: Referee, poster: Callable[[], Poster | None]) -> None:
        """`poster` gives None while Discord is out of reach."""
        self._store, self._referee, self._poster = store, referee, poster
        self._in_hand: set[Channel] = set()
        self._up_since: int | None = None  # as it was when the stored times were last checked

    async def run(self) -> None:
        """Run until cancelled. Without Discord nobody can move, so it stands."""
        woken = self._referee.rescheduled
        async with asyncio.TaskGroup() as tasks:
            while True:
                while not (poster := self._poster()):
                    await asyncio.sleep(0.5)
                    self._store.uptime.interrupt()
                woken.clear()
                try:
                    wait = await self.start_what_is_due(tasks, poster)
                except StoreError:
                    wait = _PAUSE
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(wait, _LONGEST_SLEEP))

    async def start_what_is_due(self, tasks: asyncio.TaskGroup, poster: Poster) -> float:
        """Attend to a few of the games whose time has come. Gives the seconds until the next."""
        if (up_since := self._store.uptime.since()) != self._up_since:
            await self._store.games.look_again()
            self._up_since = up_since
        busy = self._in_hand | self._referee.busy
        for due, place in await self._store.games.next_due(len(busy) + _AT_ONCE + 1):
            if place in busy or place in self._in_hand:
                continue
            if (wait := due - self._store.now()) > 0:
                return wait / 1000
            if len(self._in_hand) == _AT_ONCE:
                break
            self._in_hand.add(place)
            tasks.create_task(self._attend(place, poster))
        return _LONGEST_SLEEP

    async def _attend(self, place: Channel, poster: Poster) -> None:
        try:
            if not await self._referee.attend(place, poster):
                await asyncio.sleep(_PAUSE)
        finally:
            self._in_hand.remove(place)
            self._referee.rescheduled.set()
