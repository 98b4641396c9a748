"""Where a command's arithmetic runs, and how much of it one player may ask for."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from time import monotonic
from typing import TypeVar

from bot.messages import Refusal, Request
from engine import Attack

T = TypeVar("T")

# Threads of their own, so that a roll never queues behind analysis.
ROLLS = ThreadPoolExecutor(1, "rolls")
ANALYSIS = ThreadPoolExecutor(2, "analysis")


def effort_by_size(size: int, light: int, unit: int) -> int:
    """0 for a few milliseconds' work, which a thread would not repay; then 1 for each unit."""
    return 0 if size < light else ceil(size / unit)


def effort_of(attack: Attack) -> int:
    """5 for the largest battle, and 15 for the longest campaign."""
    armies = effort_by_size(attack.armies + attack.defenders, light=20_000, unit=400_000)
    return armies + effort_by_size(len(attack.path), light=2, unit=3)


def search_effort(attack: Attack) -> int:
    """A search works out a dozen attacks like this one."""
    return 1 + 2 * effort_of(attack)


async def run(threads: ThreadPoolExecutor, effort: int, job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, job) if effort else job()


async def analyse(request: Request, effort: int, job: Callable[[], T]) -> T:
    """Light work is answered at once. For more, charge the player and promise an answer first."""
    if effort:
        await begin(request, effort)
    return await run(ANALYSIS, effort, job)


async def begin(request: Request, effort: int) -> int | None:
    request.spend(effort)
    return await request.acknowledge()


class Allowances:
    """A token bucket for each player. A command costs 1, plus its effort."""

    FULL = 90
    REFILL = 2  # a second: quicker than anybody can press Roll
    MOST_PLAYERS = 10_000

    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}  # least recently served first

    def spend(self, player: str, cost: int) -> None:
        now = monotonic()
        full_at = max(self._full_at.get(player, now), now) + cost / self.REFILL
        if (wait := full_at - now - self.FULL / self.REFILL) > 0:
            raise Refusal(
                f"Slow down a little, please: try that again in {ceil(wait) + 1} seconds."
            )
        self._full_at.pop(player, None)
        self._full_at[player] = full_at
        if len(self._full_at) > self.MOST_PLAYERS:
            del self._full_at[next(iter(self._full_at))]
