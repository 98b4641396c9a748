"""The bot, on a disk so slow that a stop can't wait for it: `python -m tests.slow_disk serve`."""

import time

from bot.cli import main
from bot.discord_app import client
from bot.log.store import commits

commit = commits._commit


def slowly(group, file):
    time.sleep(0.02 * len(group))
    return commit(group, file)


if __name__ == "__main__":
    commits._commit, client._FINISH_WITHIN = slowly, 0.5
    raise SystemExit(main())
