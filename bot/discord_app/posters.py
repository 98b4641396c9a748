"""How the table speaks in Discord: by an interaction's follow-up, or by a message of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

import discord

from bot.discord_app.controls import Edit, ShownControls
from bot.discord_app.conversation import Conversation
from bot.discord_app.rendering import Message
from bot.discord_app.sending import (
    BRIEFLY,
    DROPPED,
    NETWORK_ERRORS,
    PATIENTLY,
    cause,
    is_closed,
    repeated,
    somehow,
)
from bot.messages import Channel, Reply
from bot.table.pings import PingGuard
from bot.table.posting import CannotPost, Posted

log = logging.getLogger(__name__)

# Discord allows 50 requests a second, and bans a host for 10,000 refusals in ten minutes.
REQUESTS_A_SECOND = 10
_LONGEST_EDIT = 3.0  # seconds. discord.py would sleep out a rate limit, and the game with it


class OwnPoster:
    """Messages of the bot's own, at a pace."""

    def __init__(
        self,
        client: discord.Client,
        illustrated: Callable[[Reply], Awaitable[Message]],
        guard: PingGuard,
    ) -> None:
        self.illustrated, self.guard = illustrated, guard
        self.controls = ShownControls(self._edit)
        self.retire = self.controls.retire
        self._client = client
        self._next_request = 0.0

    async def post(self, place: Channel, reply: Reply, key: str) -> Posted | CannotPost:
        return await self.send(place, await self.illustrated(reply), key)

    async def send(self, place: Channel, message: Message, key: str) -> Posted | CannotPost:
        return await self.guard.send(
            place, key, message.reply, lambda reply: self._send(place, _saying(reply, message), key)
        )

    async def edit(self, place: Channel, message: int | None, reply: Reply) -> bool:
        return await _edited(partial(self._edit, place, message or 0), reply)

    async def _send(self, place: Channel, message: Message, key: str) -> Posted | CannotPost:
        # Discord drops a repeat of a nonce, and the guard's last ping is no repeat.
        nonce = key if message.reply.body else f"{key}!"

        async def attempt(form: Message) -> discord.Message:
            await self._pace()
            return await self._client.get_partial_messageable(place.channel).send(
                form.content,
                embeds=form.embeds,
                view=form.view,
                files=form.files,
                allowed_mentions=form.pings,
                nonce=nonce,
            )

        try:
            _, sent = await somehow(
                lambda form: repeated(partial(attempt, form), BRIEFLY),
                message,
                _bare(message),
                True,
            )
        except NETWORK_ERRORS as error:
            log.warning("Channel %d did not take a message: %s", place.channel, cause(error))
            return CannotPost(is_closed(error), unsure=isinstance(error, DROPPED))
        self.controls.remember(place, sent.id, message.reply, None, by_bot=True)
        return Posted(sent.id)

    async def _edit(self, place: Channel, message: int, **parts: Any) -> None:
        await self._pace()
        channel = self._client.get_partial_messageable(place.channel)
        await channel.get_partial_message(message).edit(**parts)

    async def _pace(self) -> None:
        """Wait for this request's turn. After a lull, a second's worth may go at once."""
        now = monotonic()
        self._next_request = max(self._next_request, now - 1) + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(self._next_request - now)


class FollowUpPoster:
    """Follow-ups to an interaction. What they fail to show in public goes as the bot's own."""

    def __init__(self, conversation: Conversation, own: OwnPoster, can_post: bool) -> None:
        self._conversation, self._own, self._can_post = conversation, own, can_post
        self._sent: set[int] = set()
        self.retire = own.retire

    async def post(self, place: Channel, reply: Reply, key: str) -> Posted | CannotPost:
        message = await self._own.illustrated(reply)
        if not self._can_post:
            return await self.follow_up(place, message, key, PATIENTLY) or CannotPost(True)
        # With no answer sent, the first follow-up fills the promise, and so notifies nobody.
        if self._conversation.answered and (posted := await self.follow_up(place, message, key)):
            return posted
        return await self._own.send(place, message, key)

    async def edit(self, place: Channel, message: int | None, reply: Reply) -> bool:
        if message in self._sent and await _edited(self._edit_of(message), reply):
            return True
        return self._can_post and await self._own.edit(place, message, reply)

    async def follow_up(
        self, place: Channel, message: Message, key: str, pauses: tuple[float, ...] = ()
    ) -> Posted | None:
        """Send a public follow-up, and again after each pause while the connection drops."""

        def attempt(reply: Reply) -> Awaitable[Posted | CannotPost]:
            return self._send(place, _saying(reply, message))

        for pause in 0, *pauses:
            await asyncio.sleep(pause)
            outcome = await self._own.guard.send(place, key, message.reply, attempt)
            if isinstance(outcome, Posted):
                return outcome
            if not outcome.unsure:
                break
        return None

    async def _send(self, place: Channel, message: Message) -> Posted | CannotPost:
        conversation = self._conversation
        public = partial(conversation.post, private=False, pauses=())
        try:
            if not conversation.answered:
                await public(
                    Message(Reply("My reply did not get through. `/log` has what stands."))
                )
                conversation.answered = True
            _, sent = await somehow(public, message, _bare(message))
        except NETWORK_ERRORS as error:
            log.warning("Channel %d did not take a follow-up: %s", place.channel, cause(error))
            return CannotPost(False, unsure=isinstance(error, DROPPED))
        if sent.flags.ephemeral:
            return CannotPost(True)
        self._sent.add(sent.id)
        edit = self._edit_of(sent.id)
        self._own.controls.remember(place, sent.id, message.reply, edit, self._can_post)
        return Posted(sent.id)

    def _edit_of(self, message: int) -> Edit:
        return partial(self._conversation.interaction.followup.edit_message, message)


def _saying(reply: Reply, message: Message) -> Message:
    """The guard's form of a reply, with the picture that has been drawn for it."""
    return replace(message, reply=reply) if reply.picture else Message(reply)


def _bare(message: Message) -> Message:
    """The least that still tells a player: the headline, with its pings and nobody's own words."""
    return Message(Reply(message.reply.headline, pings=message.reply.pings), censored=True)


async def _edited(edit: Edit, reply: Reply) -> bool:
    message = Message(reply)
    try:
        async with asyncio.timeout(_LONGEST_EDIT):
            await somehow(
                lambda form: repeated(lambda: edit(**form.as_edit), BRIEFLY),
                message,
                _bare(message),
                True,
            )
    except NETWORK_ERRORS as error:
        log.warning("A message could not be edited: %s", cause(error))
        return False
    return True
