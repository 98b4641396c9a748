"""The client: interactions become Requests, and Replies go back."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.commands.dispatch import Dispatcher
from bot.commands.registry import COMMANDS
from bot.commands.suggestions import Choice
from bot.discord_app import asking
from bot.discord_app.charts import Charts
from bot.discord_app.components import CommandButton, CommandMenu
from bot.discord_app.connection import Connection
from bot.discord_app.conversation import Conversation
from bot.discord_app.posters import FollowUpPoster, OwnPoster
from bot.discord_app.rendering import Image, Message
from bot.discord_app.sending import BRIEFLY
from bot.messages import Origin, Refusal, Reply, Request, Show
from bot.pipeline.scheduler import RESTARTING, Work
from bot.table.referee import Visit

log = logging.getLogger(__name__)

_ACKNOWLEDGE_WITHIN = 1.0  # seconds, of the three that Discord allows
# Seconds to stop in, of the 30 that the systemd unit allows.
_FINISH_WITHIN, _SHOW_WITHIN, _REFUSE_WITHIN = 8.0, 16.0, 2.0
# The first three are only for a board's clock, which posts unasked.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_MOST_FILE_BYTES = 10_000_000  # even where Discord takes more: an export is built in memory
_BUSY = 6  # with so many commands unanswered, charts and attacks' maps are dropped
_BUSY_GAMES = 3  # and with so many games being played or posted in
_BURST = 60  # with so many not yet acknowledged, work waits
_FLOOD = 300  # and with so many, even a quick question is acknowledged before it is worked out
_CUT_SHORT = Reply("That attack was cut short. `/log` has every roll that stands.")


class RiskBot(Connection):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),  # for who may read which channel
            max_messages=None,
            connector=aiohttp.TCPConnector(limit=200),  # a burst must not run out of sockets
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.dispatcher = dispatcher
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        for name in COMMANDS:
            self.tree.add_command(self._slash_command(name))
        self._charts = Charts(self._is_busy)
        self._in_hand: set[asyncio.Task[Any]] = set()  # with refusals, and charts still to come
        self._unanswered: dict[int, asyncio.Task[Any]] = {}
        self._unacknowledged: set[Conversation] = set()
        self._attending: set[asyncio.Task[Any]] = set()  # to a board, after their answer
        self._stopping = False
        self.poster = OwnPoster(self, self._illustrated, dispatcher.referee.pings)

    def _is_busy(self) -> bool:
        games = self.dispatcher.referee.at_work
        return self._stopping or len(self._unanswered) >= _BUSY or games >= _BUSY_GAMES

    def _slash_command(self, name: str) -> app_commands.Command[Any, ..., None]:
        async def required(interaction: discord.Interaction, line: str) -> None:
            await self._answer(interaction, name, line)

        async def optional(interaction: discord.Interaction, line: str = "") -> None:
            await self._answer(interaction, name, line)

        async def with_a_file(
            interaction: discord.Interaction, line: str = "", file: discord.Attachment | None = None
        ) -> None:
            await self._answer(interaction, name, line, file=file)

        async def complete(
            interaction: discord.Interaction, line: str
        ) -> list[app_commands.Choice[str]]:
            choices = await self._suggest(interaction, name, line)
            return [app_commands.Choice(name=label, value=value) for label, value in choices]

        row = COMMANDS[name]
        examples = " · ".join([line for line in row.examples if line][:3])
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=name,
            description=row.description,
            callback=with_a_file if row.file else required if row.needs_line else optional,
        )
        if row.file:
            app_commands.describe(file=row.file)(command)
        app_commands.describe(line=f"For example: {examples}")(command)
        app_commands.autocomplete(line=complete)(command)
        return command

    async def setup_hook(self) -> None:
        self.add_dynamic_items(CommandButton, CommandMenu)
        await self.register(self.tree.sync)
        link = f"https://discord.com/oauth2/authorize?client_id={self.application_id}"
        scope = f"scope=bot+applications.commands&permissions={_PERMISSIONS.value}"
        log.info("Add the bot to a server: %s&%s", link, scope)
        log.info("Or to your own account: %s&scope=applications.commands&integration_type=1", link)

    async def finish(self) -> None:
        """Take no more commands. Those in hand are answered, or refused if they take too long.

        The log stops first, so that there is time to show all that it has taken.
        """
        self._stopping = True
        await _wait_for([*self._unanswered.values(), *self._attending], _FINISH_WITHIN)
        self.dispatcher.scheduler.stopped = True
        self.dispatcher.store.stop_writing()
        await _wait_for(self._unanswered.values(), _SHOW_WITHIN)
        if self._unanswered:
            log.warning("Stopping with %d answers still unsent.", len(self._unanswered))

    async def close(self) -> None:
        await _wait_for(self._in_hand, _REFUSE_WITHIN)
        for task in *self._in_hand, *self.poster.controls.retiring.values():
            task.cancel()
        await _wait_for(self._in_hand, _REFUSE_WITHIN)
        await super().close()

    async def press(
        self, interaction: discord.Interaction, name: str, line: str, show: Show
    ) -> None:
        await self._answer(interaction, name, line, show)

    async def _suggest(
        self, interaction: discord.Interaction, name: str, line: str
    ) -> list[Choice]:
        """Under load, suggestions give way to commands."""
        player = asking.player(interaction)
        if self._stopping or len(self._unanswered) >= _BURST:
            return []
        request = Request(name, line, player, asking.place(interaction), Origin())
        with suppress(Refusal), self.dispatcher.scheduler.typing(player.key, line):
            return await self.dispatcher.suggest(request)
        return []

    async def _answer(
        self,
        interaction: discord.Interaction,
        name: str,
        line: str,
        asked: Show | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        if interaction.id in self._unanswered:
            return  # delivered twice
        conversation = Conversation(interaction, _show(interaction, name, asked))
        request = self._request(conversation, name, line, file)
        task = asyncio.current_task()
        assert task
        self._in_hand.add(task)
        try:
            if self._stopping:
                raise Refusal(RESTARTING)
            with self.dispatcher.scheduler.commands.one_for(request.player.key):
                self._unanswered[interaction.id] = task
                try:
                    arrived = await self._deliver(conversation, request)
                finally:
                    del self._unanswered[interaction.id]
            # Together: a chart that waited for the computers could outlast its message's text.
            charting = [self._charts.add(conversation, arrived)] if arrived else []
            await asyncio.gather(*charting, self._attend(conversation, request, task))
        except Refusal as refusal:
            await conversation.send(Message(Reply(refusal.cause, tone=refusal.tone)))
        finally:
            self._in_hand.remove(task)

    async def _deliver(self, conversation: Conversation, request: Request) -> Message | None:
        self._charts.cancel(conversation)
        self._unacknowledged.add(conversation)
        work = asyncio.create_task(self._prepare(conversation, request))
        try:
            with self.poster.controls.sparing(request.place, request.origin.message):
                done, _ = await asyncio.wait([work], timeout=_ACKNOWLEDGE_WITHIN)
                if not done:
                    with suppress(Refusal):
                        await self._acknowledge(conversation)
                message = await work
                size = sum(len(file.content) for file in message.reply.files)
                with self.dispatcher.scheduler.sending(size):
                    arrived = await conversation.send(message)
        finally:
            work.cancel()
            self._unacknowledged.discard(conversation)
        if arrived and conversation.message:
            reply = arrived.reply
            by_bot = request.origin.can_post and request.show is Show.PUBLIC and not reply.private
            self.poster.controls.remember(
                request.place, conversation.message, reply, conversation.edit_answer, by_bot
            )
        if conversation.cut_off:
            self.dispatcher.store.uptime.interrupt()
        then = message.reply.then if arrived or conversation.announcement else None
        while then:
            await self._follow_up(conversation, request, then)
            then = then.then
        if conversation.announcement:
            await conversation.follow_up(Message(_CUT_SHORT))
        return arrived

    async def _follow_up(self, conversation: Conversation, request: Request, reply: Reply) -> None:
        if reply.pings and not reply.private:
            poster = FollowUpPoster(conversation, self.poster, request.origin.can_post)
            key = reply.cause or str(request.once)
            await poster.follow_up(request.place, Message(reply), key, BRIEFLY)
        else:
            await conversation.follow_up(Message(reply))

    async def _attend(
        self, conversation: Conversation, request: Request, task: asyncio.Task[Any]
    ) -> None:
        """Let the referee do what is due in the channel, with this interaction to speak through."""
        can_post = request.origin.can_post
        poster = FollowUpPoster(conversation, self.poster, can_post)
        self._attending.add(task)
        try:
            await self.dispatcher.referee.attend(
                request.place, poster, Visit(request.player, can_post)
            )
        finally:
            self._attending.remove(task)

    async def _prepare(self, conversation: Conversation, request: Request) -> Message:
        if request.show is Show.PRIVATE and len(self._unacknowledged) >= _FLOOD:
            with suppress(Refusal):
                await request.acknowledge()
        reply = await self.dispatcher.answer(request)
        if reply.picture or reply.files:  # an upload would count against the three seconds
            with suppress(Refusal):
                await conversation.acknowledge(privately=reply.private)
        return await self._illustrated(reply, request.player.key)

    async def _illustrated(self, reply: Reply, player: str = "") -> Message:
        picture = reply.picture
        if picture and not (picture.fleeting and self._is_busy()):
            scheduler = self.dispatcher.scheduler
            try:
                if picture.preparation:  # which must not hold up other games' pictures
                    await Work(scheduler, player).compute(picture.preparation)
                if png := await scheduler.draw(picture.draw, player):
                    return Message(reply, Image("map.png", picture.alt, png))
            except Refusal:  # the bot is stopping
                pass
            except Exception:
                log.exception("A picture failed; its text is sent in its place")
        return Message(reply)

    async def _acknowledge(self, conversation: Conversation) -> int | None:
        """Acknowledge, and in a burst pause, so that those behind meet Discord's 3 seconds."""
        message = await conversation.acknowledge()
        self._unacknowledged.discard(conversation)
        for _ in range(10):
            if len(self._unacknowledged) < _BURST:
                break
            await asyncio.sleep(0.25)
        return message

    def _request(
        self, conversation: Conversation, name: str, line: str, file: discord.Attachment | None
    ) -> Request:
        interaction = conversation.interaction
        return Request(
            name,
            line,
            asking.player(interaction),
            asking.place(interaction),
            asking.origin(interaction),
            asking.rights(interaction),
            once=interaction.id,
            show=conversation.show,
            file_limit=min(interaction.filesize_limit, _MOST_FILE_BYTES),
            attachment=asking.attachment(file) if file else None,
            acknowledge=partial(self._acknowledge, conversation),
            announce=conversation.announce,
        )


async def _wait_for(tasks: Collection[asyncio.Task[Any]], seconds: float) -> None:
    if tasks:
        await asyncio.wait(tasks, timeout=seconds)


def _show(interaction: discord.Interaction, name: str, asked: Show | None) -> Show:
    """Whatever a button asks, a public command is seen by everybody."""
    if name not in COMMANDS or not COMMANDS[name].public:
        return asked or Show.PRIVATE
    in_place = (
        asked is Show.REPLACE and interaction.message and not interaction.message.flags.ephemeral
    )
    return Show.REPLACE if in_place else Show.PUBLIC
