"""The client: interactions become Requests, and Replies go back."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.commands.dispatch import Dispatcher
from bot.commands.registry import COMMANDS
from bot.discord_app.connection import Connection
from bot.discord_app.exchange import NETWORK_ERRORS, Exchange
from bot.discord_app.rendering import CommandButton
from bot.messages import (
    Button,
    Chart,
    Origin,
    Place,
    Player,
    Refusal,
    Reply,
    Request,
    Rights,
    Show,
    Tone,
)
from engine.text import printable

log = logging.getLogger(__name__)

_ACKNOWLEDGE_WITHIN = 1.0  # seconds, of the three that Discord allows
_FINISH_WITHIN = 10.0
_MOST_FILE_BYTES = 10_000_000  # even where Discord takes more: an export is built in memory
_MOST_CHARTS_WAITING = 4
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
        self._easel = ThreadPoolExecutor(1, "charts")  # one: matplotlib is not thread-safe
        self._unanswered: dict[int, asyncio.Task[Any] | None] = {}
        self._unacknowledged: set[Exchange] = set()
        self._charts_waiting = 0
        self._stopping = False

    def _slash_command(self, name: str) -> app_commands.Command[Any, ..., None]:
        async def required(interaction: discord.Interaction, line: str) -> None:
            await self._answer(interaction, name, line)

        async def optional(interaction: discord.Interaction, line: str = "") -> None:
            await self._answer(interaction, name, line)

        async def complete(
            interaction: discord.Interaction, line: str
        ) -> list[app_commands.Choice[str]]:
            request = Request(name, line, _player(interaction), _place(interaction), Origin())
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
        self.add_dynamic_items(CommandButton)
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

    async def press(self, interaction: discord.Interaction, button: Button) -> None:
        await self._answer(interaction, button.command, button.line, button.show)

    async def _answer(
        self, interaction: discord.Interaction, name: str, line: str, asked: Show | None = None
    ) -> None:
        exchange = Exchange(interaction, _show(interaction, name, asked))
        if interaction.id in self._unanswered:
            return  # delivered twice
        if self._stopping:
            await exchange.send(_RESTARTING)
            return
        request = self._request(exchange, name, line)
        self._unanswered[interaction.id] = asyncio.current_task()
        self._unacknowledged.add(exchange)
        try:
            work = asyncio.create_task(self.dispatcher.answer(request))
            done, _ = await asyncio.wait([work], timeout=_ACKNOWLEDGE_WITHIN)
            if not done:
                with suppress(Refusal):
                    await self._acknowledge(exchange)
            reply = await work
            arrived = await exchange.send(reply)
        finally:
            del self._unanswered[interaction.id]
            self._unacknowledged.discard(exchange)
        if arrived and reply.chart:
            await self._add_chart(exchange, reply, reply.chart)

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
        pressed = interaction.message
        return Request(
            name,
            line,
            _player(interaction),
            _place(interaction),
            Origin(pressed=pressed is not None, message=pressed.id if pressed else None),
            _rights(interaction),
            once=interaction.id,
            show=exchange.show,
            file_limit=min(interaction.filesize_limit, _MOST_FILE_BYTES),
            acknowledge=partial(self._acknowledge, exchange),
        )

    async def _add_chart(self, exchange: Exchange, reply: Reply, chart: Chart) -> None:
        if self._charts_waiting >= _MOST_CHARTS_WAITING:
            return

        def draw() -> bytes | None:
            return None if self._stopping or len(self._unanswered) >= _BUSY else chart.draw()

        self._charts_waiting += 1
        try:
            if png := await asyncio.get_running_loop().run_in_executor(self._easel, draw):
                with suppress(*NETWORK_ERRORS):
                    await exchange.add_chart(reply, chart.alt, png)
        except Exception:
            log.exception("A chart failed; its text has been sent")
        finally:
            self._charts_waiting -= 1


def _show(interaction: discord.Interaction, name: str, asked: Show | None) -> Show:
    """Whatever a button asks, a public command is seen by everybody."""
    if name not in COMMANDS or not COMMANDS[name].public:
        return asked or Show.PRIVATE
    in_place = (
        asked is Show.REPLACE and interaction.message and not interaction.message.flags.ephemeral
    )
    return Show.REPLACE if in_place else Show.PUBLIC


def _player(interaction: discord.Interaction) -> Player:
    return Player(str(interaction.user.id), printable(interaction.user.display_name))


def _place(interaction: discord.Interaction) -> Place:
    channel = interaction.channel_id or interaction.user.id
    return Place(interaction.guild_id or channel, channel)


def _rights(interaction: discord.Interaction) -> Rights:
    granted = interaction.permissions
    # Alone with the bot, a player is in charge. Other private chats have nobody who is.
    manager = granted.manage_guild or granted.administrator or interaction.context.dm_channel
    return Rights(manager or granted.manage_messages, manager, partial(_can_read, interaction))


def _can_read(interaction: discord.Interaction, channel_id: int) -> bool:
    """In doubt, no: an archived thread, or any channel of a server that the bot is not in."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if not channel or not isinstance(interaction.user, discord.Member):
        return False
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return False
    rights = channel.permissions_for(interaction.user)
    if isinstance(channel, discord.Thread) and channel.is_private() and not rights.manage_threads:
        return False
    return rights.view_channel and rights.read_message_history
