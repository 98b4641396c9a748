"""A log of 1,000 rolls beside one of 1,000,000, through the real process."""

import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median

from bench import duration, row
from bench.load import REFUSALS, an_attack, megabytes, running
from tests.fake_discord import FIRST_ID, FakeDiscord

TIMED = {
    "/log": 300,
    "/log server": 300,
    "/log me": 120,
    "/attack 30 20": 300,
    "/luck": 5,
    "/log export": 3,
    "/forget me": 1,
}


def multiply(path: Path) -> None:
    """Copy the first 1,000 rolls until ten servers hold 100,000 each, in the order of real use."""
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("CREATE TEMP TABLE first AS SELECT * FROM entries")
        file.execute("DELETE FROM entries")
        changed = {
            "server": "server + 1000 * s",
            "channel": "channel + 1000 * s",
            "number": "number + 1000 * :copy",
            "time": "time - 100000000 + 1000000 * :copy",
            "interaction": f"{FIRST_ID // 2} + (number + 1000 * :copy) * 10 + s",
        }
        names = [column[1] for column in file.execute("PRAGMA table_info(entries)")]
        servers = " UNION ".join(f"SELECT {s} AS s" for s in range(10))
        values = ", ".join(changed.get(name, name) for name in names)
        for copy in range(100):
            file.execute(
                f"INSERT INTO entries SELECT {values} FROM first, ({servers}) ORDER BY number, s",
                {"copy": copy},
            )


async def times(fake: FakeDiscord) -> list[float]:
    medians = []
    for line, tries in TIMED.items():
        calls = []
        for n in range(tries):
            # Six players made the log. The one who is forgotten takes a sixth of it along.
            calls.append(await fake.say(line, player=n % 6 if line.endswith("me") else 100 + n))
            assert not (await calls[-1].text()).startswith(REFUSALS)
        medians.append(median(call.answered - call.sent for call in calls))
    return medians


async def storage(folder: Path) -> None:
    path = folder / "risk.db"
    async with running(folder) as (fake, _):
        for n in range(1000):
            line = "/attack 1000000 900000" if n % 200 == 0 else an_attack()
            await fake.ask(f"{line} <@{FIRST_ID - n % 5}> # Siam to Indonesia", player=1000 + n)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(f"UPDATE entries SET player = {FIRST_ID} - number % 6")
    first = path.read_bytes()
    async with running(folder) as (fake, _):
        small = await times(fake)
    for leftover in folder.glob("risk.db-*"):
        leftover.unlink()
    path.write_bytes(first)
    multiply(path)
    row("bytes a roll, with a defender and a short note", path.stat().st_size // 10**6)
    async with running(folder) as (fake, pid):
        large = await times(fake)
        row("peak memory with 1,000,000 rolls", f"{megabytes(pid, 'VmHWM'):.0f} MB")
    row("median", "1,000 rolls", "1,000,000 rolls, 100,000 in the channel", "")
    for line, before, after in zip(TIMED, small, large, strict=True):
        row(f"`{line}`", duration(before), duration(after), f"{after / before:.1f}×")
