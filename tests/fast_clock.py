"""The bot, on a clock that `FakeDiscord.skip` puts forward: `python -m tests.fast_clock serve`.

Its maps are blank, since loading matplotlib would be most of a short run.
"""

import asyncio
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from bot import health
from bot.cli import main
from bot.discord_app import connection
from bot.log.entries import now
from bot.log.store import Store
from bot.pipeline.scheduler import Scheduler
from bot.table import clock

AHEAD = Path("ahead")


class HurriedStore(Store):
    """Time that a test skips has passed, with the bot running. A jump of the clock has not."""

    def __init__(self, path, thorough):
        self.uptime, self._skipped = None, 0
        super().__init__(path, thorough, self.later)

    def later(self):
        skipped, wrong_by = map(int, AHEAD.read_text().split()) if AHEAD.exists() else (0, 0)
        if self.uptime:
            self.uptime._asked += skipped - self._skipped
        self._skipped = skipped
        return now() + skipped + wrong_by


async def draw_nothing(scheduler, picture, player=""):
    return await asyncio.sleep(0.02, b"png")


async def briefly(seconds):
    """The clock must see the connection before a test skips, or it takes that for an outage."""
    await asyncio.sleep(min(seconds, 0.01))


if __name__ == "__main__":
    import_module("bot.discord_app.serve").Store = HurriedStore
    connection._ASK_EVERY = 0.05
    health._EVERY = 0.1
    clock._LONGEST_SLEEP = 0.05  # so that it soon notices
    clock.asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": briefly})
    Scheduler.draw = draw_nothing
    raise SystemExit(main())
