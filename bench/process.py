"""The real process, held to one core, against the fake Discord on another."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tests.fake_discord import FakeDiscord

SERVERS = 100


@asynccontextmanager
async def running(folder: Path, module: str = "bot") -> AsyncIterator[tuple[FakeDiscord, int]]:
    """Gives the fake and the process's id. The process must stop cleanly, with no traceback."""
    folder.mkdir(exist_ok=True)
    cores = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, {min(cores)})  # the process inherits this
        async with FakeDiscord(SERVERS) as fake, fake.process(folder, module) as process:
            os.sched_setaffinity(0, {max(cores)})
            yield fake, process.pid
            process.terminate()
            await process.wait()
    finally:
        os.sched_setaffinity(0, cores)
    output = (folder / "output").read_text()
    assert "Traceback" not in output, output[-3000:]


def megabytes(pid: int, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6


def peak(pid: int) -> float:
    """The most megabytes that were resident since this was last asked."""
    most = megabytes(pid, "VmHWM")
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return most


def processor_time(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
