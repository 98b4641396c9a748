"""Who may have how much of the machine, so that nobody can take the bot from the others.

Nothing is priced beforehand. Work is *heavy* unless its command vouches that it is *everyday*:
a few milliseconds, which are spent at once. Heavy work is admitted before it loads anything,
waits for one of a few benches, and runs off the event loop. Either way the player is charged
the time that it really took.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from time import thread_time
from typing import Any, TypeVar

from bot.log.background import background, background_threads, in_background
from bot.messages import Refusal
from bot.pipeline.allowances import Allowances
from bot.pipeline.keys import Typing
from bot.pipeline.meter import LOOP_RATE, metered
from bot.pipeline.queues import Benches, Places

T = TypeVar("T")

_MOST_PICTURES = 30


@dataclass(frozen=True)
class Limits:
    allowance: float = 9.0  # seconds of work that a player can ask for in one go
    refill: float = 0.2  # the share of each second that comes back to it
    least_charge: float = 0.1  # for any command: two a second is quicker than anybody plays
    each: int = 8  # one player's commands, from their arrival until Discord has the answer
    in_all: int = 1000
    heavy_each: int = 3  # those of them that are heavy, running or waiting
    heavy_in_all: int = 30
    benches: int = 2  # heavy commands that may hold their memory at one time


class Workshop:
    """The threads, queues and allowances that all of a front end's commands share."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.allowances = Allowances(limits.allowance, limits.refill)
        self.places = Places(
            limits.each, limits.in_all, "I am very busy just now. Try that again in a moment."
        )
        self.heavy_places = Places(
            limits.heavy_each,
            limits.heavy_in_all,
            "I am busy with big questions just now. Try that again in a minute.",
        )
        self.benches = Benches(limits.benches, self.allowances)
        self.threads = background_threads(limits.benches)
        self.typing = Typing(limits.allowance / 3)
        self._easel = ThreadPoolExecutor(1, "pictures")
        self._pictures = 0
        self._claims: set[Hashable] = set()

    def begin(self, player: str) -> None:
        """Let a command in, or refuse it."""
        self.allowances.check(player)
        self.allowances.charge(player, self.limits.least_charge)

    async def answer(self, player: str, job: Coroutine[Any, Any, T]) -> T:
        """Run a command, and charge its player for holding the event loop."""

        def charge(seconds: float) -> None:
            if not in_background():  # where its bench is charged for
                self.allowances.charge(player, LOOP_RATE * seconds)

        return await metered(job, charge)

    async def draw(self, player: str, picture: Callable[[], bytes]) -> bytes | None:
        """A reply waits for its picture, so that has its own thread. None: too many are waiting."""

        def timed() -> tuple[bytes, float]:
            start = thread_time()
            return picture(), thread_time() - start

        if self._pictures >= _MOST_PICTURES:
            return None
        self._pictures += 1
        try:
            png, seconds = await asyncio.get_running_loop().run_in_executor(self._easel, timed)
        finally:
            self._pictures -= 1
        self.allowances.charge(player, seconds)
        return png

    @contextmanager
    def claim(self, what: Hashable) -> Iterator[None]:
        """The database lets one press through. This tells the rest, while that is still private."""
        if what in self._claims:
            raise Refusal("That is being rolled already.")
        self._claims.add(what)
        try:
            yield
        finally:
            self._claims.remove(what)


class Work:
    """One command's use of the workshop."""

    def __init__(
        self, workshop: Workshop, player: str, acknowledge: Callable[[], Awaitable[object]]
    ) -> None:
        self.claim = workshop.claim
        self._workshop = workshop
        self._player = player
        self._acknowledge = acknowledge

    @asynccontextmanager
    async def admitted(self, everyday: bool = False) -> AsyncIterator[None]:
        """Load and compute inside this. A refusal comes before any answer is promised."""
        if everyday or in_background():
            yield
            return
        with self._workshop.heavy_places.one_for(self._player):
            await self._acknowledge()
            async with self._workshop.benches.one_for(self._player):
                with background():
                    yield

    async def compute(self, job: Callable[[], T], everyday: bool = False) -> T:
        async with self.admitted(everyday):
            if in_background():
                return await asyncio.get_running_loop().run_in_executor(self._workshop.threads, job)
            return job()
