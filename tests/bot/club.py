"""A server of players on a simulated Discord, with the real client and a real database."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from math import inf

import discord
import simcord
from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.commands.dispatch import Dispatcher
from bot.discord_app import RiskBot
from bot.log.entries import now
from bot.log.store import Store
from bot.messages import Channel, Origin, Player, Request
from bot.pipeline.scheduler import Limits
from bot.table.clock import Clock

# A test types faster than any player, and must not fail because the machine is slow.
UNHURRIED = Limits(allowance=float("inf"), each=1000)


def asker(store):
    """Asks the dispatcher with no front end, for tests that need thousands of commands."""
    dispatcher = Dispatcher(store, UNHURRIED)

    def ask(typed, player="1", place=(0, 0), **more):
        name, _, line = typed.removeprefix("/").partition(" ")
        request = Request(
            name, line, Player(player), Channel(*place), Origin(terminal=True), **more
        )
        return dispatcher.answer(request)

    return ask


class Answer:
    """What one interaction showed. A public message that followed the answer is `then`."""

    def __init__(self, result, message=None):
        followups = result.followups if result else []
        whispers = [followup for followup in followups if followup.ephemeral]
        public = [followup for followup in followups if not followup.ephemeral]
        self.then = Answer(result, public[-1]) if public and not message else None
        shown = message or next(reversed(whispers), None)
        self.message = shown or result.response
        self.private = shown.ephemeral if shown else result.ephemeral
        self.headline = self.message.content
        self.embed = next(iter(self.message.embeds), discord.Embed())
        self.footer = self.embed.footer.text or ""
        self.text = "\n".join([self.headline, self.embed.description or "", self.footer])
        controls = [control for row in self.message.components for control in row["components"]]
        self.buttons = {b["label"]: b["custom_id"] for b in controls if "label" in b}
        self.menus = {menu["placeholder"]: menu for menu in controls if "options" in menu}
        self.attachments = {file.filename: file for file in self.message.attachments}

    async def file(self, name):
        return await self.attachments[name].read()


class Club:
    def __init__(self, env, store, limits):
        self.env, self.store, self.limits = env, store, limits
        self.ahead = 0  # milliseconds by which the bot's time is ahead of the real one
        store.now = self.now
        store.uptime.longest_gap = inf  # so that time which a test skips is no jump
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("risk")
        self.ann, self.bob, self.cat = map(self.join, ["Ann", "Bob", "Cat"])

    def now(self):
        return now() + self.ahead

    async def tick(self, hours=0, channel=None):
        """Let time pass, and the clock do all that falls due. Gives the bot's own new messages."""
        left = int(hours * 3_600_000)
        before, bot = {message.id for message in (channel or self.channel).history()}, self.env.bot
        clock = Clock(self.store, bot.dispatcher.referee, lambda: bot.poster)
        while True:
            async with asyncio.TaskGroup() as tasks:
                await clock.start_what_is_due(tasks, bot.poster)
            due = await self.store.games.next_due(1)
            wait = max(0, due[0][0] - self.now()) if due else inf
            self.ahead += min(wait, left)
            if wait > left:
                break
            left -= wait
        await self.env.settle()
        return [each for each in self.messages(channel) if each.message.id not in before]

    def jump(self, hours):
        """Set the host's clock forward or back, with no time passing."""
        uptime = self.store.uptime
        uptime.since()
        self.ahead += int(hours * 3_600_000)
        del uptime.longest_gap
        uptime.since()
        uptime.longest_gap = inf

    def messages(self, channel=None):
        """All that the whole channel can see, as it stands now."""
        history = (channel or self.channel).history()
        public = [message for message in history if not message.flags.ephemeral]
        return [Answer(None, ResponseMessage(self.env, self._stored(each))) for each in public]

    def all_messages(self):
        """Every message in the channel as it stands now, the private ones too."""
        stored = self.env.backend.messages[self.channel.id].values()
        return [Answer(None, ResponseMessage(self.env, each)) for each in stored]

    def _stored(self, message):
        return self.env.backend.get_message(message.channel.id, message.id)

    def join(self, name, guild=None, **permissions):
        guild, rights = guild or self.guild, discord.Permissions(**permissions)
        roles = [guild.create_role(name, permissions=rights)] if permissions else []
        return guild.add_member(self.env.create_user(name), roles=roles)

    async def say(self, typed, player=None, channel=None):
        name, _, line = typed.removeprefix("/").partition(" ")
        options = {"line": line} if line else {}
        return Answer(await (player or self.ann).slash(channel or self.channel, name, **options))

    async def press(self, answer, label, player=None):
        return Answer(await (player or self.ann).click(answer.message, label=label))

    async def press_late(self, answer, label, player=None):
        """Press a button that has been taken off since, as a client that lags behind can."""
        (pressed,) = await self.deliver(
            self.forge(answer, answer.buttons[label], player or self.ann)
        )
        return pressed

    async def pick(self, answer, prompt, label, player=None):
        """From the menu with that prompt, the first option whose label starts so."""
        menu = answer.menus[prompt]
        value = next(o["value"] for o in menu["options"] if o["label"].startswith(label))
        picked = (player or self.ann).select(answer.message, [value], custom_id=menu["custom_id"])
        return Answer(await picked)

    def pinged(self):
        """The ids that Discord would really notify: simcord also counts a mention in an edit."""
        ids = []
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data") or body
            if request.method == "POST" and not body.get("flags", 0) & 64:
                allowed = (body.get("allowed_mentions") or {}).get("users", [])
                ids += [int(id_) for id_ in allowed if f"<@{id_}>" in body["content"]]
        return ids

    async def forget(self, player=None):
        return await self.press(await self.say("/forget me", player), "Erase them", player)

    def forge(self, answer, custom_id, player):
        """A press that no real client would send. `deliver` sends it."""
        backend = self.env.backend
        stored = backend.get_message(answer.message.channel_id, answer.message.id)
        data = {"custom_id": custom_id, "component_type": 2}
        record, payload = self._interaction(3, stored.channel_id, player, data)
        button = {"type": 2, "style": 2, "label": "?", "custom_id": custom_id}
        payload["message"] = dict(serializers.message_payload(backend, stored))
        payload["message"]["components"] = [{"type": 1, "components": [button]}]
        record.source_message_id = stored.id
        return record, payload

    def command(self, name, line, player=None):
        data = {"id": "1", "type": 1, "name": name}
        data["options"] = [{"type": 3, "name": "line", "value": line}]
        return self._interaction(2, self.channel.id, player or self.ann, data)

    def _interaction(self, kind, channel, player, data):
        where = {"channel_id": channel, "guild_id": player.guild.id, "user_id": player.id}
        return base_payload(self.env.backend, type=kind, data=data, **where)

    async def deliver(self, *interactions):
        """All at once."""
        for _, payload in interactions:
            self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        return [Answer(InteractionResult(self.env, record)) for record, _ in interactions]

    async def deliver_only(self, interaction):
        """Gives its answer as soon as there is one, while a chart may still be on its way."""
        record, payload = interaction
        edits = self.edits()
        self.env.backend.emit("INTERACTION_CREATE", payload)
        async with asyncio.timeout(60):
            while self.edits() == edits:
                await asyncio.sleep(0.01)
        return Answer(InteractionResult(self.env, record))

    def edits(self):
        return sum(request.method == "PATCH" for request in self.env.http_requests)

    async def restart(self):
        await self.store.close()
        self.store = Store(self.store.path, now=self.now)
        self.store.uptime.longest_gap = inf
        await self.env.restart_bot(RiskBot(Dispatcher(self.store, self.limits)))

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.store.path)) as file, file:
            return file.execute(statement, values).fetchall()

    @contextmanager
    def locked(self):
        """As by another program: the log can be read, but not written to."""
        with closing(sqlite3.connect(self.store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    def count(self):
        return self.sql("SELECT count(*) FROM entries")[0][0]


@asynccontextmanager
async def open_club(path, limits=UNHURRIED):
    store = Store(path)
    await store.sweep()
    env = simcord.Env(RiskBot(Dispatcher(store, limits)), shard_count=1, settle_timeout=60)
    await env.start()
    club = Club(env, store, limits)
    try:
        yield club
    finally:
        await env.shutdown()
        await club.store.close()
    env.raise_errors()
