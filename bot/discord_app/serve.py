"""`riskbot serve`: from settings to a running bot, and to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import discord

from bot.commands.dispatch import Dispatcher
from bot.config import Settings, SettingsError
from bot.discord_app.client import RiskBot
from bot.log.store import Store, StoreError

log = logging.getLogger(__name__)

_NEW_TOKEN = (
    "Get one at https://discord.com/developers/applications (Bot, Reset Token) "
    "and set DISCORD_TOKEN in .env."
)
_REFUSED = f"Discord refused the token. {_NEW_TOKEN}"


async def serve(settings: Settings) -> int:
    """Gives the exit status. Raises SettingsError where starting again would not help."""
    if not settings.token:
        raise SettingsError(f"There is no token. {_NEW_TOKEN}")
    if not all("!" <= char <= "~" for char in settings.token):
        raise SettingsError(f"The token holds a space or a stray character. {_NEW_TOKEN}")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    sys.setswitchinterval(0.001)  # so that a busy worker thread soon lets the event loop run

    stop = asyncio.Event()
    for signal_ in signal.SIGTERM, signal.SIGINT:
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(signal_, stop.set)

    async with Store(settings.database, thorough=True) as store, RiskBot(Dispatcher(store)) as bot:
        await _open(store)
        gc.freeze()  # what start-up made lives for ever, so no collection need visit it
        gc.set_threshold(10_000)  # and most of what a command makes is gone before one
        running = asyncio.create_task(bot.start(settings.token))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        await bot.finish()
        stopped.cancel()
        if running.done():
            return _status(running)
        running.cancel()
        await asyncio.wait([running])  # it closes its sockets
    log.info("Stopped.")
    return 0


async def _open(store: Store) -> None:
    try:
        await store.sweep()  # opens and migrates, and completes an erasure that was cut off
        log.info("The log is %s", store.path)
    except StoreError as error:
        problem = f"{store.path}: {error.cause} {error.remedy}"
        if error.lasting:
            raise SettingsError(problem) from None
        log.warning("%s Until then, rolls are refused.", problem)


def _status(ended: asyncio.Task[None]) -> int:
    try:
        ended.result()
    except discord.LoginFailure:
        raise SettingsError(_REFUSED) from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise SettingsError(_REFUSED) from None
        raise SettingsError(
            f"Discord closed the gateway for good (code {error.code}). Upgrade riskbot."
        ) from None
    except discord.HTTPException as error:
        log.error("Discord refused a request that the bot needs: %s", error)
    return 1
