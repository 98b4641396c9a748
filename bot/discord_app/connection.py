"""Staying connected: outlast an outage, and never identify so often that Discord resets the token.

discord.py resumes and reconnects by itself, but gives up if it can't log in, and sets no limit on
its identifies. So a client that is getting nowhere is closed, and after a wait a new one is made.
"""

import asyncio
import logging
from asyncio import sleep
from collections import Counter
from collections.abc import Awaitable, Callable
from textwrap import shorten
from time import monotonic
from typing import Any, Generic, TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

_SPARE_IDENTIFIES = 100  # of Discord's 1,000 a day; with no more left, no client connects
_IDENTIFIES_A_SHARD = 3  # for one client
_PATIENCE = 120.0  # seconds that a client may be without a session
_ASK_EVERY = 10.0  # seconds between requests that show whether the REST API works
_ANSWER_WITHIN = 3.0  # seconds, as for a player's command
_SHORTEST_WAIT, _LONGEST_WAIT = 5.0, 300.0  # seconds between clients
_NETWORK_FAULTS = (discord.DiscordException, aiohttp.ClientError, OSError)
_FINAL = (discord.LoginFailure, discord.ConnectionClosed, discord.PrivilegedIntentsRequired)


class Connection(discord.AutoShardedClient):
    """The stock client, which also knows whether it is connected and when to give up."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.api_works = True  # it can fail, or ban the host, while the gateway stays up
        self._live_shards: set[int] = set()
        self._identifies: Counter[int | None] = Counter()
        self._stuck = asyncio.Event()
        self._countdown: asyncio.TimerHandle | None = None
        self._registering: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return not self.is_closed() and len(self._live_shards) == self.shard_count

    async def register(self, sync: Callable[[], Awaitable[object]]) -> None:
        """Send the commands. If Discord can't take them yet, those that it has work meanwhile."""

        async def sent() -> bool:
            try:
                await sync()
            except _NETWORK_FAULTS as error:
                _report("register the commands", error)
                return False
            return True

        async def keep_sending() -> None:
            await sleep(_LONGEST_WAIT)
            while not await sent():
                await sleep(_LONGEST_WAIT)

        if not await sent():
            self._registering = asyncio.create_task(keep_sending())

    async def connect_until_stuck(self) -> None:
        """Stay on the gateway for as long as discord.py manages to, and then close."""
        self._restart_countdown()
        connecting = asyncio.create_task(self.connect())
        stuck = asyncio.create_task(self._stuck.wait())
        watching = asyncio.create_task(self._watch_the_api())
        try:
            await asyncio.wait([connecting, stuck], return_when=asyncio.FIRST_COMPLETED)
        finally:
            watching.cancel()
            await self.close()  # first, as an open client takes a cancellation for a lost socket
            stuck.cancel()
            # Python 3.11's `wait_for` loses a cancellation that meets a failure, and discord.py
            # then tries again for ever.
            while connecting.cancel():
                await asyncio.wait([connecting], timeout=0.1)
        if not connecting.cancelled():
            connecting.result()

    async def _watch_the_api(self) -> None:
        while True:
            await asyncio.sleep(_ASK_EVERY)
            try:
                async with asyncio.timeout(_ANSWER_WITHIN):
                    await self.application_info()
            except _NETWORK_FAULTS as error:
                if self.api_works:
                    _report("reach Discord's API", error)
                self.api_works = False
            else:
                self.api_works = True

    async def close(self) -> None:
        if self._registering:
            self._registering.cancel()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._identifies[shard_id] += 1
        if self._identifies[shard_id] > _IDENTIFIES_A_SHARD:
            self._stuck.set()
            await asyncio.Future()  # until the client has been closed
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._live_shards.add(shard_id)
        self._restart_countdown()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if shard_id in self._live_shards:
            self._live_shards.remove(shard_id)
            self._restart_countdown()

    def _restart_countdown(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        if not self.connected:
            self._countdown = asyncio.get_running_loop().call_later(_PATIENCE, self._stuck.set)


C = TypeVar("C", bound=Connection)


class Reconnector(Generic[C]):
    """Runs one client after another. `client` is the latest."""

    def __init__(self, new_client: Callable[[], C]) -> None:
        self._new_client = new_client
        self.client = new_client()

    async def run(self, token: str) -> None:
        """Run until cancelled. Raises only what trying again would not mend."""
        wait = _SHORTEST_WAIT
        while True:
            started = monotonic()
            until_reset = await self._run_client(token)
            if monotonic() - started > 2 * _LONGEST_WAIT:
                wait = _SHORTEST_WAIT
            await sleep(max(wait, until_reset))
            wait = min(2 * wait, _LONGEST_WAIT)
            self.client = self._new_client()

    async def _run_client(self, token: str) -> float:
        """Give the seconds until Discord's daily count resets if it is nearly used up, or 0."""
        try:
            async with self.client as client:
                await client.login(token)
                # Only Discord's own count covers every restart, and any second copy of the bot.
                limits = await client.fetch_session_start_limits()
                if limits.remaining <= _SPARE_IDENTIFIES:
                    log.warning(
                        "Today's connections are nearly used up, and more would cost the token. "
                        "Waiting %.0f minutes. Is something restarting the bot over and over?",
                        limits.reset_after / 60_000,
                    )
                    return limits.reset_after / 1000
                await client.connect_until_stuck()
            log.warning("The gateway is not keeping a session. Starting afresh.")
        except _FINAL:
            raise
        except Exception as error:
            _report("connect", error)
        return 0


def _report(task: str, error: Exception) -> None:
    """Log a fault of the network in one line, and any other with its traceback."""
    cause = shorten(str(error), 200) or "the connection closed or timed out"
    unforeseen = not isinstance(error, _NETWORK_FAULTS)
    log.warning("Couldn't %s, and will try again: %s", task, cause, exc_info=unforeseen)
