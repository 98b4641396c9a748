"""One interaction: acknowledged once, then answered, whatever Discord does meanwhile."""

import asyncio
import logging
from asyncio import sleep
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import aiohttp
import discord

from bot.discord_app.rendering import Message
from bot.messages import Refusal, Reply, Show, Tone

log = logging.getLogger(__name__)

T = TypeVar("T")

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_DROPPED = (aiohttp.ClientError, OSError, discord.DiscordServerError)
_ALREADY_ACKNOWLEDGED = 40060  # by an earlier delivery, or by a try that seemed to fail
_BLOCKED = (200000, 240000)  # by the server's AutoMod, or by Discord's filter of links

# Seconds between tries. An acknowledgement has three seconds in all, and an edit 15 minutes.
_BRIEFLY = (0, 0.2, 0.5)
_PATIENTLY = (0, 0.5, 1, 2, 4, 8, 15, 30, 60)
_LAST_RESORT = Message(
    Reply("Discord refused my reply. Anything rolled stands: see `/log`.", tone=Tone.FAILED)
)


class Conversation:
    def __init__(self, interaction: discord.Interaction, show: Show) -> None:
        self.interaction = interaction
        self.show = show
        self._acknowledgement: asyncio.Task[int | None] | None = None
        self._whisper: discord.WebhookMessage | None = None  # the answer, if it went as a follow-up

    async def acknowledge(self) -> int | None:
        """Promise an answer, however often this is called. Gives a new public message's id."""
        self._acknowledgement = self._acknowledgement or asyncio.create_task(self._defer())
        try:
            return await self._acknowledgement
        except NETWORK_ERRORS:
            raise Refusal("Discord did not answer in time, so nothing was rolled.") from None

    async def send(self, message: Message) -> Message | None:
        """Gives what arrived, if anything did. If not, whatever was logged still stands."""
        deliver = self._fulfil if self._acknowledgement else self._respond
        return await self._somehow(deliver, message)

    async def follow_up(self, message: Message) -> Message | None:
        """A second, public message. Unlike an edit, it notifies those whom it pings."""
        return await self._somehow(lambda form: self._post(form, private=False), message)

    async def revise(self, message: Message) -> None:
        """Replace the answer, if Discord will have it."""
        try:
            await self._edit(message, _BRIEFLY)
        except NETWORK_ERRORS as error:
            log.info(
                "Interaction %d keeps its first answer: %s", self.interaction.id, _cause(error)
            )

    async def _somehow(
        self, deliver: Callable[[Message], Awaitable[object]], message: Message
    ) -> Message | None:
        """If Discord refuses the message itself, send less of it: nothing stays on "thinking"."""
        try:
            try:
                await deliver(message)
                return message
            except discord.HTTPException as error:
                if not _is_about_the_message(error):
                    raise
                log.warning("Interaction %d was refused: %s", self.interaction.id, _cause(error))
                blocked = error.code in _BLOCKED
            if lesser := _lesser(message, blocked):
                return await self._somehow(deliver, lesser)
        except NETWORK_ERRORS as error:
            log.warning("Interaction %d got no reply: %s", self.interaction.id, _cause(error))
        return None

    async def _defer(self) -> int | None:
        promise = await _once(
            lambda: self.interaction.response.defer(
                ephemeral=self.show is Show.PRIVATE, thinking=self.show is not Show.REPLACE
            )
        )
        if self.show is not Show.PUBLIC:
            return None
        if promise and promise.message_id:
            message, private = promise.message_id, promise.is_ephemeral()
        else:
            original = await _repeated(self.interaction.original_response, _BRIEFLY)
            message, private = original.id, original.flags.ephemeral
        if private:
            raise Refusal(
                "Discord would show that to you alone here, so nothing was rolled or shared. "
                "A moderator can add the bot to this server, or allow external apps."
            )
        return message

    async def _respond(self, message: Message) -> None:
        response, private = (
            self.interaction.response,
            message.reply.private or message.reply.is_error,
        )
        if self.show is Show.REPLACE and not private:
            await _once(
                lambda: response.edit_message(
                    content=message.content,
                    embeds=message.embeds,
                    view=message.view,
                    attachments=message.files,
                )
            )
        else:
            await _once(
                lambda: response.send_message(
                    message.content,
                    embeds=message.embeds,
                    view=message.view,
                    files=message.files,
                    allowed_mentions=message.pings,
                    ephemeral=private or self.show is Show.PRIVATE,
                )
            )

    async def _fulfil(self, message: Message) -> None:
        assert self._acknowledgement
        await asyncio.wait([self._acknowledgement])
        if isinstance(error := self._acknowledgement.exception(), NETWORK_ERRORS):
            raise error
        reply = message.reply
        if self.show is Show.REPLACE and (reply.private or reply.is_error):
            self._whisper = await self._post(message, private=True)  # the pressed one must survive
        elif self.show is Show.PUBLIC and (reply.private or reply.tone is Tone.REFUSED):
            # Promised in public before it was known to be private. (A failure stays public: it
            # explains the missing dice.) Until the promise is kept, a follow-up would fill it.
            await self._edit(Message(Reply("…")), _PATIENTLY)
            self._whisper = await self._post(message, private=True)
            await _repeated(self.interaction.delete_original_response, _BRIEFLY)
        else:
            await self._edit(message, _PATIENTLY)

    async def _edit(self, message: Message, pauses: tuple[float, ...]) -> None:
        edit = self._whisper.edit if self._whisper else self.interaction.edit_original_response
        await _repeated(
            lambda: edit(
                content=message.content,
                embeds=message.embeds,
                view=message.view,
                attachments=message.files,
            ),
            pauses,
        )

    async def _post(self, message: Message, private: bool) -> discord.WebhookMessage:
        """A repeat may post it twice, which is better than a turn that nobody hears of."""
        return await _repeated(
            lambda: self.interaction.followup.send(
                message.content,
                embeds=message.embeds,
                view=message.view,
                files=message.files,
                allowed_mentions=message.pings,
                ephemeral=private,
                wait=True,
            ),
            _BRIEFLY,
        )


def _is_about_the_message(error: discord.HTTPException) -> bool:
    return error.code in _BLOCKED or error.status in (400, 403, 413)


def _lesser(refused: Message, blocked: bool) -> Message | None:
    if refused.reply is _LAST_RESORT.reply:
        return None
    if blocked and not refused.censored:
        return replace(refused, censored=True)
    return replace(refused, image=None) if refused.image else _LAST_RESORT


async def _repeated(call: Callable[[], Awaitable[T]], pauses: tuple[float, ...]) -> T:
    """discord.py tries again after a 429 and some 5xx, but not after a dropped connection."""
    for pause in pauses:
        try:
            return await call()
        except _DROPPED:
            await sleep(pause)
    return await call()


async def _once(respond: Callable[[], Awaitable[T]]) -> T | None:
    """An interaction takes one response. None: it has had it."""
    try:
        return await _repeated(respond, _BRIEFLY)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        return None


def _cause(error: Exception) -> str:
    """Not the error's own text, which can hold the interaction's token in a URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
