"""One interaction: acknowledged once, then answered."""

import asyncio
import io
import logging

import aiohttp
import discord

from bot.discord_app import rendering
from bot.messages import Refusal, Reply, Show, Tone

log = logging.getLogger(__name__)

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060  # by an earlier delivery, or by a try that seemed to fail


class Exchange:
    def __init__(self, interaction: discord.Interaction, show: Show) -> None:
        self.interaction = interaction
        self.show = show
        self._acknowledgement: asyncio.Task[int | None] | None = None

    async def acknowledge(self) -> int | None:
        """Promise an answer, however often this is called. Gives a new public message's id."""
        self._acknowledgement = self._acknowledgement or asyncio.create_task(self._defer())
        try:
            return await self._acknowledgement
        except NETWORK_ERRORS:
            raise Refusal("Discord did not answer in time, so nothing was rolled.") from None

    async def _defer(self) -> int | None:
        message, private = None, False
        try:
            promise = await self.interaction.response.defer(
                ephemeral=self.show is Show.PRIVATE, thinking=self.show is not Show.REPLACE
            )
            if promise:
                message, private = promise.message_id, promise.is_ephemeral()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        if self.show is not Show.PUBLIC:
            return None
        if message is None:
            original = await self.interaction.original_response()
            message, private = original.id, original.flags.ephemeral
        if private:
            raise Refusal(
                "Discord would show that to you alone here, so nothing was rolled or shared. "
                "A moderator can add the bot to this server, or allow external apps."
            )
        return message

    async def send(self, reply: Reply) -> bool:
        """Tells whether the reply arrived. If not, whatever was logged still stands."""
        try:
            if self._acknowledgement is None:
                await self._respond(reply)
            else:
                await asyncio.wait([self._acknowledgement])
                if isinstance(error := self._acknowledgement.exception(), NETWORK_ERRORS):
                    raise error
                await self._fulfil(reply)
        except NETWORK_ERRORS as error:
            log.warning("Interaction %d got no reply: %s", self.interaction.id, _cause(error))
            return False
        return True

    async def _respond(self, reply: Reply) -> None:
        response, private = self.interaction.response, reply.private or reply.is_error
        if self.show is Show.REPLACE and not private:
            await response.edit_message(
                content=rendering.content(reply),
                embeds=rendering.embeds(reply),
                view=rendering.view(reply),
                attachments=rendering.files(reply),
            )
        else:
            await response.send_message(
                rendering.content(reply),
                embeds=rendering.embeds(reply),
                view=rendering.view(reply),
                files=rendering.files(reply),
                ephemeral=private or self.show is Show.PRIVATE,
            )

    async def _fulfil(self, reply: Reply) -> None:
        if self.show is Show.REPLACE and reply.is_error:  # the pressed message must survive
            await self._whisper(reply)
        elif self.show is Show.PUBLIC and (reply.private or reply.tone is Tone.REFUSED):
            # Promised in public before it was known to be private. (A failure stays public: it
            # explains the missing dice.) Until the promise is kept, a follow-up would fill it.
            await self.interaction.edit_original_response(content="…")
            await self._whisper(reply)
            await self.interaction.delete_original_response()
        else:
            await self.interaction.edit_original_response(
                content=rendering.content(reply),
                embeds=rendering.embeds(reply),
                view=rendering.view(reply),
                attachments=rendering.files(reply),
            )

    async def _whisper(self, reply: Reply) -> None:
        await self.interaction.followup.send(
            rendering.content(reply),
            embeds=rendering.embeds(reply),
            view=rendering.view(reply),
            ephemeral=True,
        )

    async def add_chart(self, reply: Reply, alt: str, png: bytes) -> None:
        await self.interaction.edit_original_response(
            embeds=[
                embed.set_image(url="attachment://chart.png") for embed in rendering.embeds(reply)
            ],
            attachments=[discord.File(io.BytesIO(png), "chart.png", description=alt)],
        )


def _cause(error: Exception) -> str:
    """Not the error's own text, which can hold the interaction's token in a URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
