"""What a crowd of ordinary players sends, and at what pace."""

import asyncio
import random
from collections.abc import Callable, Iterable, Sequence
from time import perf_counter

import numpy as np

from bench import duration
from bench.process import SERVERS
from tests.fake_channels import Call
from tests.fake_discord import FakeDiscord

PLAYERS = 5000  # a load's own players have higher numbers
FIRST_SERVER = 11  # and its own servers lower ones
HEAVIEST = [
    "/attack 1000000 1000000",
    "/odds 1000000 1000000",
    "/need 1000000",
    "/odds 10000" + " 238" * 42,
    "/need" + " 200" * 42,
    "/simulate 3v2 1000000",
    "/odds 3v2 rounds 100000",
    "/log export",
]
_REFUSALS = ("Sorry", "Slow down", "I am ", "The log's database", "The log changed", "Discord")
rng = random.Random(1)

Lines = Callable[[], str]


def an_attack() -> str:
    return f"/attack {rng.randint(2, 100)} {rng.randint(1, 60)}"


def an_everyday_command() -> str:
    odds, need = an_attack().replace("attack", "odds"), f"/need {rng.randint(1, 40)}"
    lines = [an_attack(), odds, "/roll", "/log", need, "/rule", "/luck", "/help"]
    return rng.choices(lines, [45, 25, 10, 8, 5, 3, 2, 2])[0]


def with_the_heaviest() -> str:
    return rng.choice(HEAVIEST) if rng.random() < 0.01 else an_everyday_command()


async def send(fake: FakeDiscord, line: str) -> Call:
    return await fake.say(line, rng.randrange(PLAYERS), rng.randint(FIRST_SERVER, SERVERS))


async def flat_out(fake: FakeDiscord, lines: Lines, count: int, at_once: int) -> list[Call]:
    """Each answer brings the next command."""

    async def player() -> None:
        while len(calls) < count:
            calls.append(call := await send(fake, lines()))
            await call.text()

    calls: list[Call] = []
    await asyncio.gather(*(player() for _ in range(at_once)))
    return calls


async def paced(fake: FakeDiscord, lines: Lines, turns: Iterable[int], gap: float) -> list[Call]:
    """Sent by the clock, however slowly the answers come."""
    calls, start = [], perf_counter()
    for turn in turns:
        if (wait := start + turn * gap - perf_counter()) > 0:
            await asyncio.sleep(wait)
        calls.append(await send(fake, lines()))
    return await answered(calls)


async def answered(calls: list[Call]) -> list[Call]:
    for call in calls:
        await call.text()
    return calls


def refused(calls: Sequence[Call]) -> int:
    return sum(call.texts[-1].startswith(_REFUSALS) for call in calls)


def waits(calls: Sequence[Call], until: str, *percentiles: int) -> list[float]:
    """From each command until it was "acknowledged" or "answered"."""
    return list(np.percentile([getattr(call, until) - call.sent for call in calls], percentiles))


def durations(seconds: Iterable[float]) -> str:
    return " / ".join(map(duration, seconds))
