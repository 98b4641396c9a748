"""Which of Discord's faults may pass, and how long to wait before trying again."""

import logging
from asyncio import sleep
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf
from textwrap import shorten
from time import monotonic

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

log = logging.getLogger(__name__)

FAULTS = (
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    ReconnectWebSocket,
    aiohttp.ClientError,
    OSError,
)
_FINAL_CLOSE_CODES = (4004, 4010, 4011, 4012, 4013, 4014)


@dataclass
class Backoff:
    """The least time between tries, in seconds. It doubles, and a long calm resets it."""

    shortest: float = 1
    longest: float = 60
    _gap: float = 0
    _last: float = -inf

    async def wait(self) -> None:
        await sleep(max(0, self._last + self._gap - monotonic()))

    def count(self) -> None:
        calm = monotonic() - self._last > 10 * self.longest
        self._gap = self.shortest if calm else min(2 * self._gap, self.longest)
        self._last = monotonic()


async def keep_trying(task: str, attempt: Callable[[], Awaitable[object]]) -> None:
    tries = Backoff()
    while True:
        await tries.wait()
        try:
            await attempt()
            return
        except FAULTS as error:
            report(task, error)
        tries.count()


def report(task: str, error: Exception) -> None:
    """Log a fault that may pass, in one line. Raise any other."""
    if isinstance(error, discord.GatewayNotFound) and isinstance(error.__cause__, Exception):
        error = error.__cause__
    if isinstance(error, discord.HTTPException) and error.status == 401:
        raise discord.LoginFailure from error
    if not may_pass(error):
        raise error
    cause = shorten(str(error), 200) or "the connection closed or timed out"
    log.warning("Couldn't %s, and will try again: %s", task, cause)


def may_pass(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code not in _FINAL_CLOSE_CODES
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status in (408, 429)
    return True
