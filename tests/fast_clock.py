"""The bot, on a clock that `FakeDiscord.skip` puts forward: `python -m tests.fast_clock serve`."""

from functools import partial
from importlib import import_module
from pathlib import Path

from bot.cli import main
from bot.log.entries import now
from bot.log.store import Store
from bot.table import clock

AHEAD = Path("ahead")


def later():
    return now() + (int(AHEAD.read_text()) if AHEAD.exists() else 0)


if __name__ == "__main__":
    import_module("bot.discord_app.serve").Store = partial(Store, now=later)
    clock._LONGEST_SLEEP = 0.05  # so that it soon notices
    raise SystemExit(main())
