"""One interaction: acknowledged once, then answered, whatever Discord does meanwhile."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.discord_app.asking import is_a_pick
from bot.discord_app.rendering import Message
from bot.discord_app.sending import (
    BRIEFLY,
    NETWORK_ERRORS,
    PATIENTLY,
    cause,
    is_passing,
    repeated,
    somehow,
)
from bot.messages import Refusal, Reply, Show, Tone

log = logging.getLogger(__name__)

T = TypeVar("T")

_ALREADY_ACKNOWLEDGED = 40060  # by an earlier delivery, or by a try that seemed to fail
_LAST_RESORT = Message(
    Reply("Discord refused my reply. Anything rolled stands: see `/log`.", tone=Tone.FAILED)
)
_TOO_SLOW = "Discord did not answer in time, so nothing was rolled."
_NEVER_PUBLIC = (
    "Discord would show that to you alone here, so nothing was rolled or shared. "
    "A moderator can add the bot to this server, or allow external apps."
)


class Conversation:
    def __init__(self, interaction: discord.Interaction, show: Show) -> None:
        self.interaction = interaction
        self.show = show
        self.answered = False  # so a follow-up is a new message, and does not fill the promise
        self.cut_off = False  # Discord or the network failed, so the player got no answer
        self.message: int | None = None  # the one that holds the answer, or is to
        self.announcement: discord.WebhookMessage | None = None  # until it has been filled in
        self._acknowledgement: asyncio.Task[int | None] | None = None
        self._whisper: discord.WebhookMessage | None = None  # the answer, if it went as a follow-up

    async def acknowledge(self, privately: bool = False) -> int | None:
        """Promise an answer, however often this is called. Gives a new public message's id."""
        if not self._acknowledgement:
            self.show = Show.PRIVATE if privately and self.show is Show.PUBLIC else self.show
            self._acknowledgement = asyncio.create_task(self._defer())
        try:
            return await self._acknowledgement
        except NETWORK_ERRORS:
            raise Refusal(_TOO_SLOW) from None

    async def announce(self, reply: Reply) -> int:
        """Post a public message beside the answer, however often this is called. Gives its id."""
        await self.acknowledge()
        if not self.announcement:
            try:
                sent = await self.post(Message(reply), private=False, pauses=())
            except NETWORK_ERRORS:
                raise Refusal(_TOO_SLOW) from None
            if sent.flags.ephemeral:
                raise Refusal(_NEVER_PUBLIC)
            self.announcement = sent
        return self.announcement.id

    async def send(self, message: Message) -> Message | None:
        """Gives what arrived, if anything did. If not, whatever was logged still stands."""
        reply = message.reply
        if is_a_pick(self.interaction) and not self._acknowledgement and not self._replaces(reply):
            with suppress(Refusal):
                await self.acknowledge(privately=reply.private or reply.is_error)
        arrived = await self._somehow(
            self._fulfil if self._acknowledgement else self._respond, message
        )
        self.answered = arrived is not None
        return arrived

    async def follow_up(self, message: Message) -> None:
        """Send a second message that pings nobody. A public one fills in the announcement."""
        private = message.reply.private
        if not private and (announced := self.announcement):
            self.announcement = None

            def fill_in(form: Message) -> Awaitable[object]:
                return repeated(lambda: announced.edit(**form.as_edit), PATIENTLY)

            if await self._somehow(fill_in, message):
                return
        await self._somehow(lambda form: self.post(form, private), message)

    async def revise(self, message: Message) -> None:
        """Replace the answer, if Discord will have it."""
        try:
            await self._edit(message, BRIEFLY)
        except NETWORK_ERRORS as error:
            log.info("Interaction %d keeps its first answer: %s", self.interaction.id, cause(error))

    async def post(
        self, message: Message, private: bool, pauses: tuple[float, ...] = BRIEFLY
    ) -> discord.WebhookMessage:
        """Send a follow-up. A repeat may post it twice, which is better than never."""
        return await repeated(
            lambda: self.interaction.followup.send(
                message.content,
                embeds=message.embeds,
                view=message.view,
                files=message.files,
                allowed_mentions=message.pings,
                ephemeral=private,
                wait=True,
            ),
            pauses,
        )

    def _replaces(self, reply: Reply) -> bool:
        return self.show is Show.REPLACE and not (reply.private or reply.is_error)

    async def _somehow(
        self, deliver: Callable[[Message], Awaitable[object]], message: Message
    ) -> Message | None:
        try:
            return (await somehow(deliver, message, _LAST_RESORT))[0]
        except NETWORK_ERRORS as error:
            log.warning("Interaction %d got no reply: %s", self.interaction.id, cause(error))
            self.cut_off = is_passing(error)
            return None

    async def _defer(self) -> int | None:
        response, pressed = self.interaction.response, self.interaction.message
        if pressed and is_a_pick(self.interaction) and self.show is not Show.PUBLIC:
            # A menu keeps its choice until its message is updated, and the same pick then sends
            # nothing. So update it as it is.
            same = discord.ui.View.from_message(pressed, timeout=None)
            same.stop()
            await _once(lambda: response.edit_message(view=same))
            return None
        promise = await _once(
            lambda: response.defer(
                ephemeral=self.show is Show.PRIVATE, thinking=self.show is not Show.REPLACE
            )
        )
        self.message = promise.message_id if promise else None
        if self.show is not Show.PUBLIC:
            return None
        if promise and promise.message_id:
            private = promise.is_ephemeral()
        else:
            original = await repeated(self.interaction.original_response, BRIEFLY)
            self.message, private = original.id, original.flags.ephemeral
        if private:
            raise Refusal(_NEVER_PUBLIC)
        return self.message

    async def _respond(self, message: Message) -> None:
        response, reply = self.interaction.response, message.reply
        if self._replaces(reply):
            await _once(lambda: response.edit_message(**message.as_edit))
            self.message = self.interaction.message.id if self.interaction.message else None
            return
        sent = await _once(
            lambda: response.send_message(
                message.content,
                embeds=message.embeds,
                view=message.view,
                files=message.files,
                allowed_mentions=message.pings,
                ephemeral=reply.private or reply.is_error or self.show is Show.PRIVATE,
            )
        )
        self.message = sent.message_id if sent else None

    async def _fulfil(self, message: Message) -> None:
        assert self._acknowledgement
        await asyncio.wait([self._acknowledgement])
        if isinstance(error := self._acknowledgement.exception(), NETWORK_ERRORS):
            raise error
        reply, pressed = message.reply, self.interaction.message
        if pressed and self._replaces(reply):
            await self._edit(message, PATIENTLY)
            self.message = pressed.id
        elif self.show is Show.REPLACE or (
            self.show is Show.PRIVATE and is_a_pick(self.interaction)
        ):
            await self._whisper_it(message)  # the pressed message must survive
        elif self.show is Show.PUBLIC and (reply.private or reply.tone is Tone.REFUSED):
            # Promised in public before it was known to be private. (A failure stays public: it
            # explains the missing dice.) Until the promise is kept, a follow-up would fill it.
            await self._edit(Message(Reply("…")), PATIENTLY)
            await self._whisper_it(message)
            await repeated(self.interaction.delete_original_response, BRIEFLY)
        else:
            await self._edit(message, PATIENTLY)

    async def _whisper_it(self, message: Message) -> None:
        self._whisper = await self.post(message, private=True)
        self.message = self._whisper.id

    @property
    def edit_answer(self) -> Callable[..., Awaitable[object]]:
        return self._whisper.edit if self._whisper else self.interaction.edit_original_response

    async def _edit(self, message: Message, pauses: tuple[float, ...]) -> None:
        await repeated(lambda: self.edit_answer(**message.as_edit), pauses)


async def _once(respond: Callable[[], Awaitable[T]]) -> T | None:
    """Send an interaction's one response. None: it has had it."""
    try:
        return await repeated(respond, BRIEFLY)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        return None
