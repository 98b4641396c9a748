"""The bot, on a disk so slow that a stop can't wait for it: `python -m tests.slow_disk serve`."""

import asyncio

from bot.cli import main
from bot.discord_app import client
from bot.log.store import database

outcome = database._outcome


async def slowly(write, file):
    await asyncio.sleep(0.02)
    return await outcome(write, file)


if __name__ == "__main__":
    database._outcome, client._FINISH_WITHIN = slowly, 0.5
    raise SystemExit(main())
