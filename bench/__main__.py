"""`python -m bench [engine plans load storage memory kills]`, or all of them."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import load, plans, row, speed, storage
from tests.crashes import kill_under_load
from tests.fake_discord import FakeDiscord


async def kills(folder: Path) -> None:
    async with FakeDiscord() as fake:
        shown = await kill_under_load(fake, folder, 200)
    row("200 × kill -9 under load", f"{shown:,} rolls seen, all in the log; the file is intact")


PARTS = {
    "engine": speed.engine,
    "plans": plans.plans,
    "load": load.load,
    "storage": storage.storage,
    "memory": load.memory,
    "kills": kills,
}

for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}\n")
    # Beside the checkout, because /tmp may be in memory, where a commit costs nothing.
    with TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
        asyncio.run(PARTS[name](Path(scratch).absolute()))
