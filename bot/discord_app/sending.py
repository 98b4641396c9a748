"""Getting a message to Discord: trying again after a fault, and sending less after a refusal."""

import logging
from asyncio import sleep
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.discord_app.rendering import Message

log = logging.getLogger(__name__)

T = TypeVar("T")

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
DROPPED = (aiohttp.ClientError, OSError, discord.DiscordServerError)
_BLOCKED = (200000, 240000)  # by the server's AutoMod, or by Discord's filter of links
# Deleted; no access; no direct messages; no permission; archived; no server in common; locked.
_CHANNEL_CLOSED = (10003, 50001, 50007, 50013, 50083, 50278, 160005)
_FOR_NOW = (40004, 40006, 40333)  # sending is disabled for a while, or Cloudflare is in the way

# Seconds between tries. An acknowledgement has three seconds in all, and an edit 15 minutes.
BRIEFLY = (0, 0.2, 0.5)
PATIENTLY = (0, 0.5, 1, 2, 4, 8, 15, 30, 60)


async def somehow(
    deliver: Callable[[Message], Awaitable[T]],
    message: Message,
    last_resort: Message,
    own: bool = False,
) -> tuple[Message, T]:
    """Deliver a message, or less of it if Discord refuses that. Gives the form that arrived.

    A message of the bot's `own` is not tried again where the channel is closed to it.
    """
    while True:
        try:
            return message, await deliver(message)
        except discord.HTTPException as error:
            blocked = error.code in _BLOCKED
            about_the_message = blocked or error.status in (400, 403, 413)
            hopeless = is_passing(error) or (own and is_closed(error))
            if hopeless or not about_the_message or message is last_resort:
                raise
            log.warning("A message was refused: %s", cause(error))
        if blocked and not message.censored:
            message = replace(message, censored=True)
        else:
            message = replace(message, image=None) if message.image else last_resort


async def repeated(call: Callable[[], Awaitable[T]], pauses: tuple[float, ...]) -> T:
    """Try again after a dropped connection, which discord.py does not do by itself."""
    for pause in pauses:
        try:
            return await call()
        except DROPPED:
            await sleep(pause)
    return await call()


def is_closed(error: Exception) -> bool:
    """Whether the channel takes no messages of the bot's own, until somebody changes that."""
    return isinstance(error, discord.HTTPException) and error.code in _CHANNEL_CLOSED


def is_passing(error: BaseException) -> bool:
    """Whether the fault lies with Discord or the network, and not with the request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status in (408, 429) or error.code in _FOR_NOW
    return isinstance(error, DROPPED)


def cause(error: Exception) -> str:
    """An error in a few words. Its own text can hold an interaction's token in a URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
