"""Staying connected: outlast Discord's faults, and never try so often that it resets the token.

discord.py's sharded client reconnects at once, and gives up on some faults that pass. Its hook for
a back-off runs on an open socket under a timeout of a minute, too short for the waits needed here.
So the loop that reopens a shard's socket is ours, and the protocol on that socket is discord.py's.
"""

import asyncio
import logging
from asyncio import sleep
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.discord_app.retrying import FAULTS, Backoff, keep_trying, may_pass, report

log = logging.getLogger(__name__)

_SPARE_IDENTIFIES = 10  # of Discord's 1,000 a day, these are never used
_MOST_FAILED_RESUMES = 5
_OPEN_WITHIN = 90.0  # seconds; discord.py itself waits 60 for HELLO


@dataclass(frozen=True)
class _Session:
    """What it takes to resume."""

    id: str
    sequence: int | None
    gateway: URL


class Connection(discord.AutoShardedClient):
    """A client whose `start` raises only what trying again would not mend."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._shard_tasks: list[asyncio.Task[None]] = []
        self._registering: asyncio.Task[None] | None = None
        # Under 300 identifies a day for each shard, and Discord's five seconds between any two.
        self._shard_identifies: defaultdict[int | None, Backoff] = defaultdict(
            lambda: Backoff(shortest=5, longest=300)
        )
        self._all_identifies = Backoff(shortest=5, longest=5)
        self._identifying = asyncio.Lock()

    async def login(self, token: str) -> None:
        await keep_trying("log in", partial(self._log_in_once, token))

    async def _log_in_once(self, token: str) -> None:
        try:
            await super().login(token)
        except FAULTS:
            # The next try makes a new HTTP session, and closing this one closes its connector.
            limit = self.http.connector.limit
            await self.http.close()
            self.http.connector = aiohttp.TCPConnector(limit=limit)
            raise

    async def register(self, sync: Callable[[], Awaitable[object]]) -> None:
        """Send the commands. If Discord can't take them yet, those that it has work meanwhile."""
        try:
            await sync()
        except FAULTS as error:
            report("register the commands", error)
            self._registering = asyncio.create_task(_register_later(sync))

    async def connect(self, *, reconnect: bool = True) -> None:
        """Runs until it is cancelled, or Discord closes a shard for good."""
        try:
            await keep_trying("find the gateway", self.launch_shards)
            await asyncio.gather(*self._shard_tasks)
        finally:
            tasks = list(filter(None, [*self._shard_tasks, self._registering]))
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        self._shard_tasks.append(asyncio.create_task(self._stay_connected(gateway, shard_id)))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._shard_identifies[shard_id].count()
        self._all_identifies.count()

    async def _stay_connected(self, gateway: URL, shard: int) -> None:
        connections = Backoff()
        session: _Session | None = None
        failed_resumes = 0
        while not self.is_closed():
            if not session:
                await self._shard_identifies[shard].wait()
            await connections.wait()
            connections.count()
            before = session
            try:
                if session:
                    socket = await self._resume(session, shard)
                else:
                    socket = await self._identify(gateway, shard)
                session = await _listen(socket)
            except FAULTS as error:
                report("connect", error)
            failed_resumes = failed_resumes + 1 if session and session == before else 0
            if failed_resumes == _MOST_FAILED_RESUMES:
                session = None

    async def _resume(self, session: _Session, shard: int) -> DiscordWebSocket:
        async with asyncio.timeout(_OPEN_WITHIN):
            return await DiscordWebSocket.from_client(
                self,
                gateway=session.gateway,
                shard_id=shard,
                resume=True,
                session=session.id,
                sequence=session.sequence,
            )

    async def _identify(self, gateway: URL, shard: int) -> DiscordWebSocket:
        async with self._identifying:
            await self._all_identifies.wait()
            await self._wait_for_allowance()
            async with asyncio.timeout(_OPEN_WITHIN):
                return await DiscordWebSocket.from_client(self, gateway=gateway, shard_id=shard)

    async def _wait_for_allowance(self) -> None:
        """Only Discord's own count covers every shard, restart and second copy of the bot."""
        while (limits := await self.fetch_session_start_limits()).remaining <= _SPARE_IDENTIFIES:
            seconds = max(60, limits.reset_after / 1000)
            log.warning(
                "Today's connections are nearly used up, and more would cost the token. "
                "Waiting %.0f minutes. Is something restarting the bot over and over?",
                seconds / 60,
            )
            await sleep(seconds)


async def _listen(socket: DiscordWebSocket) -> _Session | None:
    """Pass on events until the socket closes. Gives the session, if it can be resumed."""
    try:
        while True:
            await socket.poll_event()
    except asyncio.CancelledError:
        await socket.close(code=1000)  # ends the session, so the bot shows as offline at once
        raise
    except FAULTS as error:
        await socket.close(code=4000)  # keeps the session
        if not may_pass(error):
            raise
    log.info("The gateway closed (code %s). Connecting again.", socket.socket.close_code)
    if socket.session_id is None:
        return None
    return _Session(socket.session_id, socket.sequence, socket.gateway)


async def _register_later(sync: Callable[[], Awaitable[object]]) -> None:
    try:
        await keep_trying("register the commands", sync)
    except FAULTS as error:
        log.error("Discord won't take the commands: %s", error)
