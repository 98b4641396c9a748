"""What the fake Discord's players see: channels, their messages, and answers to interactions.

The rules here come from Discord's documentation. None has been tried against Discord itself.
"""

import asyncio
import re
from dataclasses import dataclass, field
from time import perf_counter

from tests.payloads import DIRECT, FIRST_ID, channel

VIEW, SEND, EMBED, ATTACH, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 14, 1 << 15, 1 << 38
ANSWERING = EMBED | ATTACH  # all that earlier releases asked for
POSTING = ANSWERING | VIEW | SEND | SEND_IN_THREADS
# Why a channel refuses the bot's own messages, as a status and a code.
DELETED, NO_ACCESS, NO_PERMISSION = (404, 10003), (403, 50001), (403, 50013)
ARCHIVED, LOCKED = (400, 50083), (403, 160005)
REFUSALS = DELETED, NO_ACCESS, NO_PERMISSION, ARCHIVED, LOCKED


@dataclass(eq=False)
class Room:
    """A channel, and how the bot stands in it."""

    server: int
    number: int
    permissions: int = POSTING
    user_install: bool = False  # and the bot is not on the server
    private_thread: bool = False  # which the bot has not joined
    private_follow_ups: bool = False  # as without Use External Apps
    closed: tuple | None = None  # one of REFUSALS, whatever the permissions say
    banned_word: str | None = None  # by AutoMod
    messages: list = field(default_factory=list, repr=False)
    refused: int = 0  # requests of the bot's own

    @property
    def id(self):
        return int(channel(self.server, self.number)["id"])

    @property
    def direct(self):
        return self.server == DIRECT

    @property
    def refusal(self):
        """What a request of the bot's own is answered here, if it is refused."""
        if self.closed or self.direct:
            return self.closed
        if self.user_install or self.private_thread or not self.permissions & VIEW:
            return NO_ACCESS
        return None if self.permissions & SEND else NO_PERMISSION

    def pings(self, player, words):
        """The messages that notified a player, with these words in the line that names them."""
        line = re.compile(f"<@{FIRST_ID - player}>.*{re.escape(words)}")
        return [m for m in self.messages if player in m.notified and line.search(m.content)]


@dataclass(eq=False)
class Message:
    id: int
    room: Room
    time: int  # on Discord's clock, in milliseconds
    private: bool = False
    own: bool = False  # the bot's, with no interaction
    loading: bool = False  # a deferral that nothing has filled
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list, repr=False)
    files: dict = field(default_factory=dict, repr=False)  # by name; a picture's bytes are not kept
    notified: set = field(default_factory=set)  # players
    chosen: dict = field(default_factory=dict)  # what each player's client shows in each menu

    @property
    def text(self):
        """Its content, then its embed's description and footer."""
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("description", ""), embed.get("footer", {}).get("text", "")]
        return "\n".join(parts)

    @property
    def controls(self):
        """Buttons by their labels, and menus by their prompts."""
        found = (control for row in self.components for control in row["components"])
        return {control.get("label") or control["placeholder"]: control for control in found}

    def update(self, body, files):
        """Change the parts that a request gives. That notifies nobody, and clears the menus."""
        self.content = body.get("content", self.content) or ""
        self.embeds = body.get("embeds", self.embeds)
        self.components = body.get("components", self.components)
        if "attachments" in body:
            self.files = {name: b"" if name.endswith(".png") else files[name] for name in files}
        self.loading = False
        self.chosen.clear()

    def notify(self, body):
        """Ping whom a new public message both mentions in its content and allows."""
        allowed = map(str, body.get("allowed_mentions", {}).get("users", []))
        if not self.private:
            self.notified = {FIRST_ID - int(id_) for id_ in allowed if f"<@{id_}>" in self.content}


@dataclass
class Call:
    """One interaction, as Discord saw it."""

    id: int
    payload: dict
    room: Room
    pressed: Message | None = None
    sent: float = field(default_factory=perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    response: int | None = None  # the type of its acknowledgement
    original: Message | None = None  # the message that its token edits
    answer: Message | None = None
    texts: list = field(default_factory=list)  # every version of the answer that was shown
    chart: bool = False
    files: int = 0  # bytes
    follow_ups: list = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def message(self):
        return self.original and self.original.id

    @property
    def private(self):
        return self.answer.private

    @property
    def buttons(self):
        return self.answer.controls

    async def text(self):
        await asyncio.wait_for(self.done.wait(), 60)
        return self.texts[-1]

    def show(self, answer):
        self.answer = answer
        self.texts.append(answer.text)
        if self.texts != ["…"]:  # a public promise, withdrawn for a private answer
            self.answered = self.answered or perf_counter()
            self.done.set()
