"""`kill -9` at random moments. Starting a process is most of the time, so each core has one."""

import asyncio
from pathlib import Path

from bench import row
from tests.crashes import kill_under_load
from tests.fake_discord import FakeDiscord

LOGS, ROUNDS = 2, 50


async def kills(folder: Path) -> None:
    async def of_one_log(number: int) -> int:
        (own := folder / str(number)).mkdir()
        async with FakeDiscord() as fake:
            return await kill_under_load(fake, own, ROUNDS, seed=number)

    shown = sum(await asyncio.gather(*map(of_one_log, range(LOGS))))
    verdict = f"{shown:,} rolls seen, all in the log; the files are intact"
    row(f"{LOGS * ROUNDS} × kill -9 under load", verdict)
