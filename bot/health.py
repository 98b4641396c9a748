"""`riskbot health`: whether the running bot is connected and can write.

No port is opened. The bot keeps renewing a small file beside its log, and the command reads that.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from bot.log.errors import StoreError
from bot.log.store.file import check_writable
from bot.messages import Reply, Tone
from bot.views.markup import quote

_EVERY, _STALE_AFTER = 10.0, 30.0  # seconds
_SLACK = 2.0  # seconds by which a file system's times may run ahead


class Link(StrEnum):
    """How the bot stands with Discord."""

    CONNECTED = "connected"
    CONNECTING = "connecting"
    NO_API = "no api"


def _pulse(database: Path) -> Path:
    return Path(f"{database}-health")


async def keep_reporting(database: Path, link: Callable[[], Link]) -> None:
    """Renew the bot's pulse until cancelled, and then remove it."""
    pulse = _pulse(database)
    try:
        while True:
            state = link()
            await asyncio.to_thread(_renew, pulse, state)
            await asyncio.sleep(_EVERY if state is Link.CONNECTED else 1)
    finally:
        with suppress(OSError):
            pulse.unlink()


def _renew(pulse: Path, state: str) -> None:
    """Write a new file each time, so that on a full or read-only disk the pulse goes stale."""
    draft = Path(f"{pulse}.new")
    with suppress(OSError):
        draft.write_text(state, "ascii")
        draft.replace(pulse)


def check(database: Path) -> Reply:
    problem = _problem(database)
    return Reply(
        quote(problem) if problem else "The bot is connected, and can write to its log.",
        tone=Tone.FAILED if problem else Tone.PLAIN,
        data={"healthy": not problem},
    )


def _problem(database: Path) -> str:
    pulse = _pulse(database)
    try:
        age, state = time.time() - pulse.stat().st_mtime, pulse.read_text("ascii", "replace")
    except FileNotFoundError:
        return f"No bot is running on {database}, or it can't write in that folder."
    except OSError as error:
        return f"{pulse} can't be read ({error.strerror}). Run as the bot's user."
    if age > _STALE_AFTER:
        return f"The bot has been silent for {age:,.0f} s. It has stopped, or its disk is full."
    if age < -_SLACK:
        return f"The bot's last sign of life is dated {-age:,.0f} s ahead. The clock was set back."
    if state == Link.NO_API:
        return "The bot is on Discord's gateway, but Discord's API is not taking its requests."
    if state != Link.CONNECTED:
        return "The bot is running, but is not connected to Discord."
    try:
        check_writable(database)
    except StoreError as error:
        return f"{error.cause} {error.remedy}"
    return ""
