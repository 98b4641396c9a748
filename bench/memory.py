"""Resident memory over a long run of everyday commands."""

import asyncio
from pathlib import Path

from bench import row
from bench.players import an_everyday_command, flat_out, paced
from bench.process import megabytes, running

COMMANDS, STEP = 40_000, 5000


async def memory(folder: Path) -> None:
    async with running(folder) as (fake, pid):
        for done in range(STEP, COMMANDS + 1, STEP):
            calls = await flat_out(fake, an_everyday_command, STEP - 30, 20)
            calls += await paced(fake, an_everyday_command, range(30), 0.1)  # slowly, for charts
            await asyncio.sleep(1)
            for seen in fake.calls, fake.messages, fake.rooms:
                seen.clear()
            charts = sum(call.chart for call in calls)
            row(f"{done:,} commands", f"{megabytes(pid):.1f} MB", f"{charts} charts")
