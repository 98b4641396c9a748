"""The real process, held to one core, against the fake Discord on another."""

import asyncio
import os
import random
import re
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter

import numpy as np

from bench import duration, row
from tests.crashes import logged, seen
from tests.fake_discord import Call, FakeDiscord

SERVERS, PLAYERS = 100, 5000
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
REFUSALS = ("Sorry", "Slow down", "The log's database", "The log changed", "Discord")
rng = random.Random(1)


def an_attack() -> str:
    return f"/attack {rng.randint(2, 100)} {rng.randint(1, 60)}"


def an_everyday_command() -> str:
    odds, need = an_attack().replace("attack", "odds"), f"/need {rng.randint(1, 40)}"
    lines = [an_attack(), odds, "/roll", "/log", need, "/rule", "/luck", "/help"]
    return rng.choices(lines, [45, 25, 10, 8, 5, 3, 2, 2])[0]


def with_the_heaviest() -> str:
    return rng.choice(HEAVIEST) if rng.random() < 0.01 else an_everyday_command()


@asynccontextmanager
async def running(folder: Path, module: str = "bot") -> AsyncIterator[tuple[FakeDiscord, int]]:
    folder.mkdir(exist_ok=True)
    cores = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(cores)})  # the process inherits this
        async with FakeDiscord(SERVERS) as fake, fake.process(folder, module) as process:
            os.sched_setaffinity(0, {max(cores)})
            yield fake, process.pid
    finally:
        os.sched_setaffinity(0, cores)


def megabytes(pid: int, field: str = "VmRSS") -> float:
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        * 1024
        / 1e6
    )


async def send(fake: FakeDiscord, line: str) -> Call:
    return await fake.say(line, rng.randrange(PLAYERS), rng.randint(1, SERVERS))


async def flat_out(
    fake: FakeDiscord, lines: Callable[[], str], count: int, at_once: int
) -> list[Call]:
    async def player() -> None:
        while len(calls) < count:
            calls.append(call := await send(fake, lines()))
            await call.text()

    calls: list[Call] = []
    await asyncio.gather(*(player() for _ in range(at_once)))
    return calls


async def paced(fake: FakeDiscord, lines: Callable[[], str], count: int, gap: float) -> list[Call]:
    """Sent by the clock, however slowly the answers come."""
    calls, start = [], perf_counter()
    for n in range(count):
        if (wait := start + n * gap - perf_counter()) > 0:
            await asyncio.sleep(wait)
        calls.append(await send(fake, lines()))
    for call in calls:
        await call.text()
    return calls


def report(name: str, calls: Sequence[Call]) -> float:
    acknowledged = [call.acknowledged - call.sent for call in calls]
    answered = [call.answered - call.sent for call in calls]
    rate = len(calls) / (max(call.answered for call in calls) - calls[0].sent)
    errors = sum(call.texts[0].startswith(REFUSALS) for call in calls)
    row(
        name,
        f"{rate:,.0f}",
        " / ".join(map(duration, np.percentile(acknowledged, [50, 99, 100]))),
        " / ".join(map(duration, np.percentile(answered, [50, 99]))),
        f"{errors} refused, {sum(call.chart for call in calls)} charts",
    )
    return rate


async def load(folder: Path) -> None:
    row("load", "a second", "acknowledged: median / 99% / worst", "answered: median / 99%", "")
    async with running(folder / "pong", "bench.pong") as (fake, pid):
        report("pong, one at a time", await flat_out(fake, an_attack, 500, 1))
        bare_rate = report("pong, 50 at a time", await flat_out(fake, an_attack, 5000, 50))
        bare = megabytes(pid)
        report(
            "pong by defer and edit, 50 at a time", await flat_out(fake, lambda: "/defer", 5000, 50)
        )
        report("pong, a burst of 1,000", await paced(fake, an_attack, 1000, 0))
    async with running(folder / "bot") as (fake, pid):
        report("`/attack`, one at a time", await flat_out(fake, an_attack, 500, 1))
        rate = report("`/attack`, 50 at a time", await flat_out(fake, an_attack, 5000, 50))
        before = megabytes(pid)
        report("mixed, a burst of 1,000", await paced(fake, with_the_heaviest, 1000, 0))
        report("mixed, 100 a second for a minute", await paced(fake, with_the_heaviest, 6000, 0.01))
        report(
            "only the heaviest, 4 at a time",
            await flat_out(fake, lambda: rng.choice(HEAVIEST), 100, 4),
        )
        peak = megabytes(pid, "VmHWM")
        shown = seen(fake.calls.values())
    assert shown.items() <= logged(folder / "bot").items()
    row(
        "`/attack` beside pong",
        f"{rate / bare_rate:.2f} of its rate",
        f"{len(shown):,} attacks seen, all in the log",
    )
    row(
        "memory",
        f"pong {bare:.0f} MB",
        f"before a chart {before:.0f} MB ({before / bare:.2f}×)",
        f"peak {peak:.0f} MB",
    )


async def memory(folder: Path) -> None:
    async with running(folder) as (fake, pid):
        for done in range(10_000, 100_001, 10_000):
            calls = await flat_out(fake, an_everyday_command, 9900, 20)
            calls += await paced(fake, an_everyday_command, 100, 0.1)  # slowly enough for charts
            await asyncio.sleep(1)
            fake.calls.clear()
            row(
                f"{done:,} commands",
                f"{megabytes(pid):.0f} MB",
                f"{sum(call.chart for call in calls)} charts",
            )
