"""Fast time for `mishaps`, with full disks, outages of Discord's API and jumps of the clock."""

import asyncio
import random
import resource
from collections import Counter
from pathlib import Path

from bot.log.entries import HOUR, MINUTE
from tests.fake_discord import FakeDiscord

TICK, A_TICK = 0.1, MINUTE // 2  # a tick's seconds, and the bot's time in it
_JUMP = 100 * 24 * HOUR  # longer than a run, so that a wrong time can be told from a right one
_NOTICING = 0.3  # seconds at the real speed: the bot's probes are not 300 times as fast
_OUTAGES = (503, 0), (403, 40333)


def true_time(time: int, now: int) -> int:
    return time - round((time - now) / _JUMP) * _JUMP


class Troubles:
    """One trouble at a time. It records when the bot was out of reach, on Discord's clock."""

    def __init__(self, fake: FakeDiscord, folder: Path, rng: random.Random) -> None:
        self.caused = Counter[str]()
        self.jumps: list[int] = []
        self._lost_ticks: list[int] = []
        self._fake, self._folder, self._rng = fake, folder, rng

    def out_of_reach(self, start: int, end: int) -> int:
        return A_TICK * sum(start < tick <= end for tick in self._lost_ticks)

    def downtime(self) -> None:
        """Let up to two turns' time pass while no bot is running."""
        for _ in range(self._rng.randrange(40)):
            self._tick(lost=True)

    async def beset(self, pid: int) -> None:
        """Let time pass, with a trouble now and then, until cancelled."""
        while True:
            await self._pass(self._rng.randint(5, 30))
            trouble = self._rng.choice([self._full_disk, self._outage, self._jump])
            await trouble(pid)

    def put_the_clock_right(self) -> None:
        self._set_wrong(0)

    async def _full_disk(self, pid: int) -> None:
        self.caused["full disks"] += 1
        unlimited = resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        await self._lose_time()
        resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)

    async def _outage(self, pid: int) -> None:
        self.caused["outages"] += 1
        self._fake.api_down = self._rng.choice(_OUTAGES)
        try:
            await self._lose_time()
        finally:
            self._fake.api_down = None

    async def _jump(self, pid: int) -> None:
        self._set_wrong(0 if self._fake.wrong_by else self._rng.choice([-4, -1, 1, 4]) * _JUMP)

    def _set_wrong(self, milliseconds: int) -> None:
        if milliseconds != self._fake.wrong_by:
            self.jumps.append(self._fake.now())
            self._fake.set_wrong(self._folder, milliseconds)

    async def _lose_time(self) -> None:
        await asyncio.sleep(_NOTICING)
        await self._pass(self._rng.randint(2, 12), lost=True)
        await asyncio.sleep(_NOTICING)

    async def _pass(self, ticks: int, lost: bool = False) -> None:
        for _ in range(ticks):
            await asyncio.sleep(TICK)
            self._tick(lost)

    def _tick(self, lost: bool) -> None:
        self._fake.skip(self._folder, A_TICK)
        if lost:
            self._lost_ticks.append(self._fake.now())
