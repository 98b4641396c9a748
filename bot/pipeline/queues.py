"""Where commands wait, and how many may."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import monotonic

from bot.messages import Refusal
from bot.pipeline.allowances import Allowances

RESTARTING = "I'm restarting, so nothing was rolled. Try again soon."
_MOST_UNSENT = 20_000_000  # bytes


class Places:
    """So many for each player, and so many in all."""

    def __init__(self, each: float, in_all: float, when_full: str) -> None:
        self._each, self._in_all, self._when_full = each, in_all, when_full
        self._held: Counter[str] = Counter()
        self._taken = 0

    @contextmanager
    def one_for(self, player: str) -> Iterator[None]:
        if self._held[player] >= self._each:
            raise Refusal("Slow down a little, please: I am still working on your last ones.")
        if self._taken >= self._in_all:
            raise Refusal(self._when_full)
        self._held[player] += 1
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1
            self._held[player] -= 1
            if not self._held[player]:
                del self._held[player]


class Benches:
    """Heavy work runs at one of these, and its player is charged for as long as it stays."""

    def __init__(self, count: int, allowances: Allowances) -> None:
        self._count, self._allowances = count, allowances
        self._working: set[str] = set()  # one bench to a player
        self._waiting: dict[asyncio.Event, str] = {}
        self._unsent = 0
        self._stopped = False

    @asynccontextmanager
    async def one_for(self, player: str) -> AsyncIterator[None]:
        called = asyncio.Event()
        self._waiting[called] = player
        try:
            self._call_next()
            await called.wait()
            if self._stopped:
                raise Refusal(RESTARTING)
            start = monotonic()
            try:
                yield
            finally:
                self._allowances.charge(player, monotonic() - start)
        finally:
            if self._waiting.pop(called, None) is None:
                self._working.discard(player)
            self._call_next()

    @contextmanager
    def sending(self, size: int) -> Iterator[None]:
        """Files stay in memory until Discord has them. While too many do, no more are made."""
        self._unsent += size
        try:
            yield
        finally:
            self._unsent -= size
            self._call_next()

    def stop(self) -> None:
        """Refuse whoever is waiting, now or later."""
        self._stopped = True
        self._call_next()

    def _call_next(self) -> None:
        """A free bench goes to whoever has used the least lately."""
        for called, player in sorted(
            self._waiting.items(), key=lambda waiter: self._allowances.used(waiter[1])
        ):
            room = len(self._working) < self._count and self._unsent < _MOST_UNSENT
            if self._stopped or (room and player not in self._working):
                del self._waiting[called]
                self._working.add(player)
                called.set()
