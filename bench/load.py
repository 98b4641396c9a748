"""How many commands a second one core answers, beside a bot that does nothing."""

from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import duration, row
from bench.players import (
    HEAVIEST,
    an_attack,
    durations,
    flat_out,
    paced,
    refused,
    rng,
    waits,
    with_the_heaviest,
)
from bench.process import megabytes, peak, processor_time, running
from tests.crashes import logged, seen
from tests.fake_channels import Call


class Pace(NamedTuple):
    a_second: float
    processor_time: float  # for each command


async def measure(pid: int, name: str, sending: Awaitable[list[Call]]) -> Pace:
    """Prints a row."""
    before = processor_time(pid)
    calls = await sending
    rate = len(calls) / (max(call.answered for call in calls) - calls[0].sent)
    each = (processor_time(pid) - before) / len(calls)
    row(
        name,
        f"{rate:,.0f}",
        duration(each),
        durations(waits(calls, "acknowledged", 50, 99, 100)),
        durations(waits(calls, "answered", 50, 99)),
        f"{refused(calls)} refused, {sum(call.chart for call in calls)} charts",
    )
    return Pace(rate, each)


async def load(folder: Path) -> None:
    times = "acknowledged: median / 99% / worst", "answered: median / 99%"
    row("load", "a second", "processor time each", *times, "")
    async with running(folder / "pong", "bench.pong") as (fake, pid):
        run = partial(measure, pid)
        await run("pong, one at a time", flat_out(fake, an_attack, 500, 1))
        await run("pong, 50 at a time", flat_out(fake, an_attack, 4000, 50))
        deferred = flat_out(fake, lambda: "/defer", 4000, 50)
        pong = await run("pong by defer and edit, 50 at a time", deferred)
        bare = megabytes(pid)
        await run("pong, a burst of 1,000", paced(fake, an_attack, range(1000), 0))
    async with running(folder / "bot") as (fake, pid):
        run = partial(measure, pid)
        await run("`/attack`, one at a time", flat_out(fake, an_attack, 500, 1))
        attack = await run("`/attack`, 50 at a time", flat_out(fake, an_attack, 4000, 50))
        before = megabytes(pid)
        await run("mixed, a burst of 1,000", paced(fake, with_the_heaviest, range(1000), 0))
        await run("mixed, 100 a second", paced(fake, with_the_heaviest, range(3000), 0.01))
        await run("heaviest, 4 at a time", flat_out(fake, partial(rng.choice, HEAVIEST), 40, 4))
        most = peak(pid)
    shown = seen(fake.calls.values())
    assert shown.items() <= logged(folder / "bot").items()
    row(
        "`/attack` beside pong by defer and edit",
        f"{attack.a_second / pong.a_second:.2f} of its rate",
        f"{pong.processor_time / attack.processor_time:.2f} by processor time",
        f"{len(shown):,} attacks seen, all in the log",
    )
    row(
        "memory",
        f"pong {bare:.0f} MB",
        f"before a chart {before:.0f} MB ({before / bare:.2f}×)",
        f"peak {most:.0f} MB",
    )
