"""`riskbot serve`: from settings to a running bot, and to a clean stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from contextlib import suppress
from functools import partial

import discord

from bot.commands.dispatch import Dispatcher
from bot.config import Settings, SettingsError
from bot.discord_app.client import RiskBot
from bot.discord_app.connection import Reconnector
from bot.health import Link, keep_reporting
from bot.log.store import Store, StoreError
from bot.table.clock import Clock
from bot.table.posting import Poster

log = logging.getLogger(__name__)

_NEW_TOKEN = (
    "Get one at https://discord.com/developers/applications (Bot, Reset Token) "
    "and set DISCORD_TOKEN in .env."
)
_REFUSED = f"Discord refused the token. {_NEW_TOKEN}"
_M_ARENA_MAX = -8  # mallopt(3)


async def serve(settings: Settings) -> None:
    """Run until a signal. Raises SettingsError where starting again would not help."""
    if not settings.token:
        raise SettingsError(f"There is no token. {_NEW_TOKEN}")
    if not all("!" <= char <= "~" for char in settings.token):
        raise SettingsError(f"The token holds a space or a stray character. {_NEW_TOKEN}")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    sys.setswitchinterval(0.001)  # so that a busy worker thread soon lets the event loop run
    if platform.libc_ver()[0] == "glibc":
        # One heap for all threads. Otherwise each keeps the memory of the largest map it has drawn.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)

    stop = asyncio.Event()
    for signal_ in signal.SIGTERM, signal.SIGINT:
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(signal_, stop.set)

    async with Store(settings.database, thorough=True) as store:
        await _open(store)
        dispatcher = Dispatcher(store)
        reconnector = Reconnector(partial(RiskBot, dispatcher))
        clock = Clock(store, dispatcher.referee, partial(_poster, reconnector))
        gc.freeze()  # what start-up made lives for ever, so no collection need visit it
        gc.set_threshold(10_000)  # and most of what a command makes is gone before one
        running = asyncio.create_task(_run(reconnector, settings.token))
        running.add_done_callback(lambda _: stop.set())
        reporting = asyncio.create_task(
            keep_reporting(settings.database, partial(_state, reconnector))
        )
        ticking = asyncio.create_task(clock.run())
        ticking.add_done_callback(lambda _: stop.set())
        await stop.wait()
        reporting.cancel()
        ticking.cancel()
        await reconnector.client.finish()
        running.cancel()
        for task in running, ticking:
            with suppress(asyncio.CancelledError):
                await task
    log.info("Stopped.")


def _state(reconnector: Reconnector[RiskBot]) -> Link:
    if not reconnector.client.connected:
        return Link.CONNECTING
    return Link.CONNECTED if reconnector.client.api_works else Link.NO_API


def _poster(reconnector: Reconnector[RiskBot]) -> Poster | None:
    return reconnector.client.poster if _state(reconnector) is Link.CONNECTED else None


async def _open(store: Store) -> None:
    try:
        await store.sweep()  # opens and migrates, and completes an erasure that was cut off
        log.info("The log is %s", store.path)
    except StoreError as error:
        problem = f"{store.path}: {error.cause} {error.remedy}"
        if error.lasting:
            raise SettingsError(problem) from None
        log.warning("%s Until then, rolls are refused.", problem)


async def _run(reconnector: Reconnector[RiskBot], token: str) -> None:
    try:
        await reconnector.run(token)
    except discord.LoginFailure:
        raise SettingsError(_REFUSED) from None
    except (discord.ConnectionClosed, discord.PrivilegedIntentsRequired) as error:
        code = error.code if isinstance(error, discord.ConnectionClosed) else 4014
        closed = f"Discord closed the gateway for good (code {code}). Upgrade riskbot."
        raise SettingsError(_REFUSED if code == 4004 else closed) from None
