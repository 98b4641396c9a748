"""What a load does to everybody else. Any part of the benchmark can hold a load to this."""

import asyncio
from collections.abc import Coroutine
from itertools import count, takewhile
from time import perf_counter

from bench import duration, row
from bench.players import an_everyday_command, durations, paced, refused, waits
from bench.process import peak, processor_time
from tests.fake_channels import Call
from tests.fake_discord import FakeDiscord

A_SECOND = 40  # bystanders' commands
MOST_MEGABYTES, ACKNOWLEDGE_WITHIN, ANSWER_WITHIN = 250, 3.0, 1.0  # the last for 99% of answers


def heading() -> None:
    bystanders = "bystanders", "worst acknowledgement", "answers: median / 99%"
    row("load", "its commands", "core used", "peak", *bystanders, "targets")


async def beside(
    fake: FakeDiscord,
    pid: int,
    name: str,
    load: Coroutine[None, None, list[Call]],
    answer_within: float = ANSWER_WITHIN,
) -> list[Call]:
    """Prints a row, and passes on the calls that `load` gives once all have been answered."""
    peak(pid)
    start, used = perf_counter(), processor_time(pid)
    loading = asyncio.create_task(load)
    turns = takewhile(lambda _: not loading.done(), count())
    others = await paced(fake, an_everyday_command, turns, 1 / A_SECOND)
    own, most = await loading, peak(pid)
    share = (processor_time(pid) - used) / (perf_counter() - start)
    (acknowledged,), answers = waits(others, "acknowledged", 100), waits(others, "answered", 50, 99)
    met = most < MOST_MEGABYTES and acknowledged < ACKNOWLEDGE_WITHIN and answers[1] < answer_within
    row(
        name,
        f"{len(own):,}, {refused(own):,} refused",
        f"{share:.0%}",
        f"{most:.0f} MB",
        f"{len(others):,}, {refused(others)} refused",
        duration(acknowledged),
        durations(answers),
        "met" if met and not refused(others) else "**MISSED**",
    )
    return own
