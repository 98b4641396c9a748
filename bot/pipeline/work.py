"""Who may have how much of the machine, so that nobody can take the bot from the others.

Nothing is priced beforehand. Work is *heavy* unless its command vouches that it is *everyday*:
a few milliseconds, which are spent at once. Heavy work is admitted before it loads anything,
waits for one of a few benches, and runs off the event loop. Either way the player is charged
the time that it really took.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from math import ceil
from time import monotonic, thread_time
from typing import TypeVar

from bot.messages import Refusal
from engine import Attack

T = TypeVar("T")


def is_everyday(attack: Attack) -> bool:
    """Is this small enough that any question about it takes only milliseconds?"""
    rounds = [attack.full_round(place) for place in range(len(attack.path))]
    few_dice = all(max(full.attack_dice, full.defence_dice) <= 3 for full in rounds)
    return few_dice and len(attack.path) <= 4 and attack.armies + attack.defenders <= 400


def is_short(first: int, last: int) -> bool:
    """Are these entries few enough to be summed in milliseconds?"""
    return last - first < 300


@dataclass(frozen=True)
class Limits:
    allowance: float = 9.0  # seconds of work that a player can ask for in one go
    refill: float = 0.2  # the share of each second that comes back to it
    least_charge: float = 0.1  # for any command: two a second is quicker than anybody plays
    heavy_each: int = 3  # one player's heavy commands, running or waiting
    heavy_in_all: int = 30
    benches: int = 2  # heavy commands that may hold their memory at one time


class Allowances:
    """A token bucket of seconds for each player. The last command may overdraw it."""

    MOST_PLAYERS = 10_000

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._full_at: dict[str, float] = {}  # least recently charged first

    def used(self, player: str) -> float:
        return max(0, self._full_at.get(player, 0) - monotonic()) * self._limits.refill

    def check(self, player: str) -> None:
        if (over := self.used(player) - self._limits.allowance) > 0:
            wait = ceil(over / self._limits.refill) + 1
            raise Refusal(f"Slow down a little, please: try that again in {wait} seconds.")

    def charge(self, player: str, seconds: float) -> None:
        now = monotonic()
        full_at = max(self._full_at.pop(player, now), now)
        self._full_at[player] = full_at + seconds / self._limits.refill
        if len(self._full_at) > self.MOST_PLAYERS:
            del self._full_at[next(iter(self._full_at))]


class Workshop:
    """The threads, queues and allowances that all of a front end's commands share."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.allowances = Allowances(limits)
        self.threads = ThreadPoolExecutor(limits.benches, "heavy")
        self._easel = ThreadPoolExecutor(1, "pictures")
        self._heavy: Counter[str] = Counter()  # admitted, by player
        self._working: set[str] = set()  # the players at the benches: one bench each
        self._waiting: list[tuple[str, asyncio.Future[None]]] = []
        self._claims: set[Hashable] = set()

    def begin(self, player: str) -> None:
        """Let a command in, or refuse it."""
        self.allowances.check(player)
        self.allowances.charge(player, self.limits.least_charge)

    async def draw(self, player: str, picture: Callable[[], bytes]) -> bytes:
        """A reply's picture is never refused, so it has a thread of its own."""

        def timed() -> tuple[bytes, float]:
            start = thread_time()
            return picture(), thread_time() - start

        png, seconds = await asyncio.get_running_loop().run_in_executor(self._easel, timed)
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

    @contextmanager
    def place_in_queue(self, player: str) -> Iterator[None]:
        if self._heavy[player] >= self.limits.heavy_each:
            raise Refusal("Slow down a little, please: I am still working on your last ones.")
        if self._heavy.total() >= self.limits.heavy_in_all:
            raise Refusal("I am busy with big questions just now. Try that again in a minute.")
        self._heavy[player] += 1
        try:
            yield
        finally:
            self._heavy -= Counter([player])

    @asynccontextmanager
    async def bench(self, player: str) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append((player, turn))
        self._call_next()
        start = None
        try:
            await turn
            start = monotonic()
            yield
        finally:
            if (player, turn) in self._waiting:
                self._waiting.remove((player, turn))
            else:
                self._working.remove(player)
            if start is not None:
                self.allowances.charge(player, monotonic() - start)
            self._call_next()

    def _call_next(self) -> None:
        """A free bench goes to whoever has used the least lately."""
        ready = [
            (player, turn)
            for player, turn in self._waiting
            if player not in self._working and not turn.cancelled()
        ]
        if ready and len(self._working) < self.limits.benches:
            player, turn = min(ready, key=lambda waiter: self.allowances.used(waiter[0]))
            self._waiting.remove((player, turn))
            self._working.add(player)
            turn.set_result(None)


class Work:
    """One command's use of the workshop."""

    def __init__(
        self, workshop: Workshop, player: str, acknowledge: Callable[[], Awaitable[object]]
    ) -> None:
        self.claim = workshop.claim
        self._workshop = workshop
        self._player = player
        self._acknowledge = acknowledge
        self._at_bench = False

    @asynccontextmanager
    async def admitted(self, everyday: bool = False) -> AsyncIterator[None]:
        """Load and compute inside this. A refusal comes before any answer is promised."""
        if everyday or self._at_bench:
            yield
            return
        with self._workshop.place_in_queue(self._player):
            await self._acknowledge()
            async with self._workshop.bench(self._player):
                self._at_bench = True
                try:
                    yield
                finally:
                    self._at_bench = False

    async def compute(self, job: Callable[[], T], everyday: bool = False) -> T:
        async with self.admitted(everyday):
            if self._at_bench:
                return await asyncio.get_running_loop().run_in_executor(self._workshop.threads, job)
            start = thread_time()
            try:
                return job()
            finally:
                self._workshop.allowances.charge(self._player, thread_time() - start)
