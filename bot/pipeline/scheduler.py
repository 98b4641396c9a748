"""Who may have how much of the machine, so that nobody can take the bot from the others.

Work is *heavy* unless its command vouches that it is *everyday*: a few milliseconds, which are
spent at once on the event loop. Heavy work waits for one of a few slots before it loads anything,
does its arithmetic on a thread, and is charged to its player for as long as it holds the slot.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from time import monotonic, thread_time
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.messages import Refusal
from bot.pipeline.limits import ConcurrencyLimit, TokenBuckets
from engine.text import MAX_LINE

T = TypeVar("T")

RESTARTING = "I'm restarting, so nothing was rolled. Try again soon."
_MOST_PICTURES = 30
_A_CROWD = 25  # with so many commands unanswered, drawing would only hold them up
_MOST_UNSENT = 20_000_000  # bytes of files
# Charges, in seconds. Reading a line holds the event loop, and a long one is slow to mend.
_A_COMMAND, _A_KEY, _A_CHARACTER, _A_PICTURE = 0.1, 0.03, 0.005, 0.1
_FREE_CHARACTERS = 30
_READINGS_A_KEY = 4  # autocomplete reads the line, and then each of its offers
_EVERYBODY = ""
# Optional work gets so many seconds at once and this share of the time, beside a few commands.
_SPARE_SECONDS, _SPARE_SHARE, _FEW_COMMANDS = 0.25, 0.05, 5


@dataclass(frozen=True)
class Limits:
    allowance: float = 9.0  # seconds of work that a player can ask for in one go
    refill: float = 0.2  # the share of each second that comes back to it
    each: int = 8  # one player's commands, from their arrival until Discord has the answer
    in_all: int = 1000
    heavy_each: int = 3  # those of them that are heavy, running or waiting
    heavy_in_all: int = 30
    slots: int = 2  # heavy jobs that may hold their memory at one time


class Scheduler:
    """The limits and threads that all of a front end's commands share."""

    def __init__(self, limits: Limits) -> None:
        self.budgets = TokenBuckets(limits.allowance, limits.refill)
        self.commands = ConcurrencyLimit(
            limits.each, limits.in_all, "I am very busy just now. Try that again in a moment."
        )
        self.heavy_commands = ConcurrencyLimit(
            limits.heavy_each,
            limits.heavy_in_all,
            "I am busy with big questions just now. Try that again in a minute.",
        )
        self.threads = ThreadPoolExecutor(limits.slots, "heavy")
        self.stopped = False  # then whoever is waiting for a slot is refused
        self._slots = asyncio.Semaphore(limits.slots)
        self._one_slot_each: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._keys = ConcurrencyLimit(2, 30, "Too many are typing.")
        self._key_budgets = TokenBuckets(limits.allowance / 3, 3 * limits.refill)
        self._all_keys = TokenBuckets(limits.allowance, 15 * limits.refill)
        self._spare_time = TokenBuckets(_SPARE_SECONDS, _SPARE_SHARE)
        self._picture_thread = ThreadPoolExecutor(1, "pictures")
        self._pictures = asyncio.Semaphore(_MOST_PICTURES)
        self._unsent, self._a_file_has_gone = 0, asyncio.Event()
        self._claims: set[Hashable] = set()

    def begin(self, player: str, line: str) -> None:
        """Let a command in, or refuse it."""
        self.budgets.take(player, _A_COMMAND + _to_read(line))

    @contextmanager
    def typing(self, player: str, line: str) -> Iterator[None]:
        """Let a key of autocomplete in, on a budget of its own so that it costs no command."""
        with self._keys.one_for(player):
            charge = _A_KEY + _READINGS_A_KEY * _to_read(line)
            self._key_budgets.take(player, charge)
            self._all_keys.take(_EVERYBODY, charge)
            yield

    def if_idle(self, job: Callable[[], T]) -> T | None:
        """Run everyday arithmetic that can be done without. None: the bot is busy."""
        crowded = self.heavy_commands.in_hand or self.commands.in_hand > _FEW_COMMANDS
        if crowded or self._spare_time.used(_EVERYBODY) > _SPARE_SECONDS:
            return None
        start = thread_time()
        try:
            return job()
        finally:
            self._spare_time.charge(_EVERYBODY, thread_time() - start)

    @asynccontextmanager
    async def slot(self, player: str) -> AsyncIterator[None]:
        """Wait for a turn at heavy work. They go in order of arrival, one to a player."""
        async with self._one_slot_each.setdefault(player, asyncio.Lock()), self._slots:
            while self._unsent >= _MOST_UNSENT:
                self._a_file_has_gone.clear()
                await self._a_file_has_gone.wait()
            if self.stopped:
                raise Refusal(RESTARTING)
            start = monotonic()
            try:
                yield
            finally:
                self.budgets.charge(player, monotonic() - start)

    @contextmanager
    def sending(self, size: int) -> Iterator[None]:
        """Count files that Discord has yet to take. While too many wait, no more are made."""
        self._unsent += size
        try:
            yield
        finally:
            self._unsent -= size
            self._a_file_has_gone.set()

    async def draw(self, picture: Callable[[], bytes], player: str = "") -> bytes | None:
        """Draw a picture that a reply is waiting for. None: too much is waiting already."""
        if self._pictures.locked() or self.commands.in_hand >= _A_CROWD:
            return None
        self.budgets.charge(player, _A_PICTURE)
        async with self._pictures:
            return await asyncio.get_running_loop().run_in_executor(self._picture_thread, picture)

    @contextmanager
    def claim(
        self, what: Hashable, otherwise: str = "That is being rolled already."
    ) -> Iterator[None]:
        """Refuse a duplicate press before deferring, so that the refusal can be private."""
        if what in self._claims:
            raise Refusal(otherwise)
        self._claims.add(what)
        try:
            yield
        finally:
            self._claims.remove(what)


class Work:
    """One job's use of the scheduler. With no `acknowledge` it is the bot's own, and uncapped."""

    def __init__(
        self,
        scheduler: Scheduler,
        player: str,
        acknowledge: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        self.claim = scheduler.claim
        self.if_idle = scheduler.if_idle
        self._scheduler = scheduler
        self._player = player
        self._acknowledge = acknowledge
        self._has_slot = False

    @asynccontextmanager
    async def admitted(self, everyday: bool = False) -> AsyncIterator[None]:
        """Load and compute inside this. A refusal comes before any answer is promised."""
        if everyday or self._has_slot:
            yield
            return
        async with AsyncExitStack() as held:
            if self._acknowledge:
                held.enter_context(self._scheduler.heavy_commands.one_for(self._player))
                await self._acknowledge()
            await held.enter_async_context(self._scheduler.slot(self._player))
            self._has_slot = True
            try:
                yield
            finally:
                self._has_slot = False

    async def compute(self, job: Callable[[], T], everyday: bool = False) -> T:
        """Run everyday arithmetic at once, and any other on a thread."""
        if everyday:
            return job()
        async with self.admitted():
            return await asyncio.get_running_loop().run_in_executor(self._scheduler.threads, job)


def _to_read(line: str) -> float:
    return _A_CHARACTER * min(max(0, len(line) - _FREE_CHARACTERS), MAX_LINE)
