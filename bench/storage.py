"""A log of 1,000 rolls beside one of 1,000,000, through the real process."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import duration, row
from bench.logs import VETERANS, first_rolls, multiply
from bench.players import answered, refused
from bench.process import peak, running

TIMED = {
    "/log": 200,
    "/log server": 200,
    "/log me": 120,
    "/attack 30 20": 200,
    "/luck": 5,
    "/log export": 3,
}


async def times(folder: Path) -> dict[str, str]:
    figures = {"bytes": f"{(folder / 'risk.db').stat().st_size:,}"}
    async with running(folder) as (fake, pid):
        for line, tries in TIMED.items():
            calls = []
            for n in range(tries):
                player = VETERANS[n % len(VETERANS)] if line.endswith("me") else n
                calls += await answered([await fake.say(line, player)])
            assert not refused(calls)
            figures[f"`{line}`"] = duration(median(call.answered - call.sent for call in calls))
        (asked,) = await answered([await fake.say("/forget me", VETERANS[-1])])
        erased = await fake.press(asked.answer, "Erase them", VETERANS[-1])
        assert "erased" in await erased.text()
        figures["`/forget me`, run once"] = duration(erased.answered - erased.sent)
        figures["peak memory"] = f"{peak(pid):.0f} MB"
        stopping = perf_counter()
    figures["stopping, with any rewrite that is owed"] = duration(perf_counter() - stopping)
    with closing(sqlite3.connect(folder / "risk.db")) as file:
        assert not file.execute("SELECT * FROM unswept").fetchall()
    return figures


async def storage(folder: Path) -> None:
    small, large = folder / "small", folder / "large"
    async with running(small) as (fake, _):
        await first_rolls(fake)
    shutil.copytree(small, large)
    multiply(small / "risk.db", servers=1, copies=1)
    multiply(large / "risk.db", servers=10)
    few, many = await times(small), await times(large)
    row("median", "1,000 rolls", "1,000,000 rolls, 100,000 in the channel")
    for name in few:
        row(name, few[name], many[name])
