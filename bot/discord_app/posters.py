"""How the table speaks in Discord: by an interaction's follow-up, or by a message of its own."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import discord

from bot.discord_app import components
from bot.discord_app.conversation import Conversation
from bot.discord_app.rendering import Message
from bot.discord_app.sending import (
    BRIEFLY,
    DROPPED,
    NETWORK_ERRORS,
    PATIENTLY,
    cause,
    repeated,
    somehow,
)
from bot.messages import Button, Channel, Reply
from bot.table.posting import CannotPost, Posted
from bot.views.board.lines import lifetime

log = logging.getLogger(__name__)

Edit = Callable[..., Awaitable[object]]

# Discord allows 50 requests a second, and bans a host for 10,000 refusals in ten minutes.
REQUESTS_A_SECOND = 10
_TOKEN_LIFE = 14 * 60  # seconds for which an interaction can edit its messages, less a margin
_MOST_CHANNELS = 2000


class _Controls(NamedTuple):
    """The controls on a message that has been sent."""

    lifetime: str
    lasting: Sequence[Button]
    by_token: Edit | None  # an interaction's way to edit it
    sent: float
    by_bot: bool  # the bot can edit it for itself


class OwnPoster:
    """Messages of the bot's own, at a pace. It also remembers which messages have controls.

    That memory is not stored: after a restart old controls stay, and refuse when pressed.
    """

    def __init__(
        self, client: discord.Client, illustrated: Callable[[Reply], Awaitable[Message]]
    ) -> None:
        self.illustrated = illustrated
        self._client = client
        self._next_request = 0.0
        self._controls: OrderedDict[Channel, dict[int, _Controls]] = OrderedDict()

    async def post(self, place: Channel, reply: Reply, key: str) -> Posted | CannotPost:
        return await self.send(place, await self.illustrated(reply), key)

    async def send(self, place: Channel, message: Message, key: str) -> Posted | CannotPost:
        async def attempt(form: Message) -> discord.Message:
            await self._pace()
            return await self._client.get_partial_messageable(place.channel).send(
                form.content,
                embeds=form.embeds,
                view=form.view,
                files=form.files,
                allowed_mentions=form.pings,
                nonce=key,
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
            return CannotPost(forbidden=not _is_passing(error))
        self.remember(place, sent.id, message.reply, None, by_bot=True)
        return Posted(sent.id)

    async def edit(self, place: Channel, message: int | None, reply: Reply) -> bool:
        return await _edited(partial(self._edit, place, message or 0), reply)

    def remember(
        self, place: Channel, message: int, reply: Reply, by_token: Edit | None, by_bot: bool
    ) -> None:
        """Note a message that has been sent or replaced, if its controls will stop working."""
        self._controls.get(place, {}).pop(message, None)
        if life := lifetime(reply):
            lasting = [button for button in reply.buttons if button.command == "log"]
            here = self._controls[place] = self._controls.pop(place, {})
            here[message] = _Controls(life, lasting, by_token, monotonic(), by_bot)
            if len(self._controls) > _MOST_CHANNELS:
                self._controls.popitem(last=False)

    @contextmanager
    def sparing(self, place: Channel, message: int | None) -> Iterator[None]:
        """Leave a message alone while a press on it may be giving it new controls."""
        held = self._controls.get(place, {}).pop(message or 0, None)
        try:
            yield
        finally:
            if held and message:
                self._controls.setdefault(place, {}).setdefault(message, held)

    async def retire(self, place: Channel, live: Collection[str]) -> None:
        here = self._controls.get(place, {})
        for message, controls in list(here.items()):
            if controls.lifetime in live or here.get(message) is not controls:
                continue
            del here[message]
            edit = controls.by_token if monotonic() - controls.sent < _TOKEN_LIFE else None
            edit = edit or (partial(self._edit, place, message) if controls.by_bot else None)
            if edit:
                try:
                    await edit(view=components.view((), controls.lasting))
                except NETWORK_ERRORS:
                    return  # the rest would fare no better, and refusals count against the host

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
        # With no answer sent, the first follow-up fills the promise, and so notifies nobody.
        best = self._conversation.answered or not self._can_post
        if best and (posted := await self._follow_up(place, message)):
            return posted
        if self._can_post:
            return await self._own.send(place, message, key)
        return CannotPost(forbidden=True)

    async def edit(self, place: Channel, message: int | None, reply: Reply) -> bool:
        if message in self._sent and await _edited(self._edit_of(message), reply):
            return True
        return self._can_post and await self._own.edit(place, message, reply)

    async def _follow_up(self, place: Channel, message: Message) -> Posted | None:
        conversation = self._conversation
        pauses = BRIEFLY if self._can_post else PATIENTLY  # then there is no other way
        public = partial(conversation.post, private=False, pauses=pauses)
        try:
            if not conversation.answered:
                await public(
                    Message(Reply("My reply did not get through. `/log` has what stands."))
                )
                conversation.answered = True
            _, sent = await somehow(public, message, _bare(message))
        except NETWORK_ERRORS as error:
            log.warning("Channel %d did not take a follow-up: %s", place.channel, cause(error))
            return None
        if sent.flags.ephemeral:
            return None
        self._sent.add(sent.id)
        self._own.remember(place, sent.id, message.reply, self._edit_of(sent.id), self._can_post)
        return Posted(sent.id)

    def _edit_of(self, message: int) -> Edit:
        return partial(self._conversation.interaction.followup.edit_message, message)


def _is_passing(error: Exception) -> bool:
    """Whether the same request may well work in a while."""
    return isinstance(error, DROPPED) or getattr(error, "status", 0) == 429


def _bare(message: Message) -> Message:
    """The least that still tells a player: the headline, with its pings and nobody's own words."""
    return Message(Reply(message.reply.headline, pings=message.reply.pings), censored=True)


async def _edited(edit: Edit, reply: Reply) -> bool:
    message = Message(reply)
    try:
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
