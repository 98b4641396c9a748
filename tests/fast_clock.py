"""The bot, on a clock that `FakeDiscord.skip` puts forward: `python -m tests.fast_clock serve`.

Its maps are blank, since loading matplotlib would be most of a short run.
"""

import asyncio
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from bot.cli import main
from bot.log.entries import now
from bot.log.store import Store
from bot.pipeline.scheduler import Scheduler
from bot.table import clock

AHEAD = Path("ahead")


def later():
    return now() + (int(AHEAD.read_text()) if AHEAD.exists() else 0)


async def draw_nothing(scheduler, picture, player=""):
    return await asyncio.sleep(0.02, b"png")


async def briefly(seconds):
    """The clock must see the connection before a test skips, or it takes that for an outage."""
    await asyncio.sleep(min(seconds, 0.01))


if __name__ == "__main__":
    import_module("bot.discord_app.serve").Store = partial(Store, now=later)
    clock._LONGEST_SLEEP = 0.05  # so that it soon notices
    clock.asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": briefly})
    Scheduler.draw = draw_nothing
    raise SystemExit(main())
