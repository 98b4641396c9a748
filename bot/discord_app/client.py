"""The client: interactions become Requests, and Replies go back."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.commands.dispatch import Dispatcher
from bot.commands.registry import COMMANDS
from bot.discord_app import asking
from bot.discord_app.charts import Charts
from bot.discord_app.components import CommandButton, CommandMenu
from bot.discord_app.connection import Connection
from bot.discord_app.exchange import Exchange
from bot.discord_app.rendering import Image, Message
from bot.messages import (
    Origin,
    Refusal,
    Reply,
    Request,
    Show,
    Tone,
)

log = logging.getLogger(__name__)

_ACKNOWLEDGE_WITHIN = 1.0  # seconds, of the three that Discord allows
_FINISH_WITHIN = 10.0
_MOST_FILE_BYTES = 10_000_000  # even where Discord takes more: an export is built in memory
_BUSY = 6  # with so many commands unanswered, charts are dropped
_BURST = 60  # with so many not yet acknowledged, work waits
_RESTARTING = Reply("I'm restarting, so nothing was rolled. Try again soon.", tone=Tone.FAILED)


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
        self._charts = Charts(busy=lambda: self._stopping or len(self._unanswered) >= _BUSY)
        self._unanswered: dict[int, asyncio.Task[Any] | None] = {}
        self._unacknowledged: set[Exchange] = set()
        self._stopping = False

    def _slash_command(self, name: str) -> app_commands.Command[Any, ..., None]:
        async def required(interaction: discord.Interaction, line: str) -> None:
            await self._answer(interaction, name, line)

        async def optional(interaction: discord.Interaction, line: str = "") -> None:
            await self._answer(interaction, name, line)

        async def complete(
            interaction: discord.Interaction, line: str
        ) -> list[app_commands.Choice[str]]:
            request = Request(
                name, line, asking.player(interaction), asking.place(interaction), Origin()
            )
            choices = await self.dispatcher.suggest(request)
            return [app_commands.Choice(name=label, value=value) for label, value in choices]

        row = COMMANDS[name]
        examples = " · ".join([line for line in row.examples if line][:3])
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=name,
            description=row.description,
            callback=required if row.needs_line else optional,
        )
        app_commands.describe(line=f"For example: {examples}")(command)
        app_commands.autocomplete(line=complete)(command)
        return command

    async def setup_hook(self) -> None:
        self.add_dynamic_items(CommandButton, CommandMenu)
        await self.register(self.tree.sync)
        link = f"https://discord.com/oauth2/authorize?client_id={self.application_id}"
        log.info(
            "Add the bot to a server: %s&scope=bot+applications.commands&permissions=49152", link
        )
        log.info("Or to your own account: %s&scope=applications.commands&integration_type=1", link)

    async def finish(self) -> None:
        """Take no more commands, and answer those in hand."""
        self._stopping = True
        if tasks := set(filter(None, self._unanswered.values())):
            await asyncio.wait(tasks, timeout=_FINISH_WITHIN)

    async def press(
        self, interaction: discord.Interaction, name: str, line: str, show: Show
    ) -> None:
        await self._answer(interaction, name, line, show)

    async def _answer(
        self, interaction: discord.Interaction, name: str, line: str, asked: Show | None = None
    ) -> None:
        exchange = Exchange(interaction, _show(interaction, name, asked))
        if interaction.id in self._unanswered:
            return  # delivered twice
        if self._stopping:
            await exchange.send(Message(_RESTARTING))
            return
        self._charts.cancel(exchange)
        request = self._request(exchange, name, line)
        self._unanswered[interaction.id] = asyncio.current_task()
        self._unacknowledged.add(exchange)
        try:
            work = asyncio.create_task(self._prepare(request))
            done, _ = await asyncio.wait([work], timeout=_ACKNOWLEDGE_WITHIN)
            if not done:
                with suppress(Refusal):
                    await self._acknowledge(exchange)
            message = await work
            arrived = await exchange.send(message)
            if arrived and (then := message.reply.then):
                await exchange.follow_up(await self._illustrated(then, request))
        finally:
            del self._unanswered[interaction.id]
            self._unacknowledged.discard(exchange)
        if arrived:
            await self._charts.add(exchange, arrived)

    async def _prepare(self, request: Request) -> Message:
        return await self._illustrated(await self.dispatcher.answer(request), request)

    async def _illustrated(self, reply: Reply, request: Request) -> Message:
        if reply.picture:
            try:
                png = await self.dispatcher.workshop.draw(request.player.key, reply.picture.draw)
                return Message(reply, Image("map.png", reply.picture.alt, png))
            except Exception:
                log.exception("A picture failed; its text is sent in its place")
        return Message(reply)

    async def _acknowledge(self, exchange: Exchange) -> int | None:
        """In a burst, the three seconds of those behind come before this one's work."""
        message = await exchange.acknowledge()
        self._unacknowledged.discard(exchange)
        for _ in range(10):
            if len(self._unacknowledged) < _BURST:
                break
            await asyncio.sleep(0.25)
        return message

    def _request(self, exchange: Exchange, name: str, line: str) -> Request:
        interaction = exchange.interaction
        return Request(
            name,
            line,
            asking.player(interaction),
            asking.place(interaction),
            asking.origin(interaction),
            asking.rights(interaction),
            once=interaction.id,
            show=exchange.show,
            file_limit=min(interaction.filesize_limit, _MOST_FILE_BYTES),
            acknowledge=partial(self._acknowledge, exchange),
        )


def _show(interaction: discord.Interaction, name: str, asked: Show | None) -> Show:
    """Whatever a button asks, a public command is seen by everybody."""
    if name not in COMMANDS or not COMMANDS[name].public:
        return asked or Show.PRIVATE
    in_place = (
        asked is Show.REPLACE and interaction.message and not interaction.message.flags.ephemeral
    )
    return Show.REPLACE if in_place else Show.PUBLIC
