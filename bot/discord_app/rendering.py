"""A Reply as a Discord message."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import discord

from bot.discord_app import components
from bot.messages import Button, Reply, Tone
from bot.views import markup

_COLOURS = {Tone.ATTACKER: 0x56B4E9, Tone.DEFENDER: 0xE69F00, Tone.PLAIN: 0x99AAB5}
_ERROR_COLOUR = 0xED4245


def _escaped(text: str) -> str:
    """discord.py's own escaping spares links and timestamps. A player's mention stays readable."""
    special = r"(<@!?\d+>)|[\\*_~|`<>\[\]():#]|^-|(?<=\d)\.(?= )"
    inert = re.sub(special, lambda found: found[1] or f"\\{found[0]}", text)
    return re.sub("@(?=everyone|here|&)", "@\u200b", inert)


def _mention(player: str) -> str:
    return f"<@{player.partition(' ')[0]}>"


def _name(player: str) -> str:
    """A phone shows a mention that pings nobody as an unknown user, so it is the last resort."""
    return _escaped(player.partition(" ")[2]) or _mention(player)


_LONGEST_BODY = 4096  # Discord's limit
_CUT_SHORT = "The rest of the board is too long to show here."
_STYLES: dict[str, Callable[[str], str]] = {
    "text": str,
    "bold": "**{}**".format,
    "code": "`{}`".format,
    "table": "```\n{}\n```".format,
    "quote": _escaped,
    "typed": lambda line: "`{}`".format(line.replace("`", "'")),
    "mention": _name,
    "ping": _mention,
    "channel": "<#{}>".format,
    "moment": "<t:{}:R>".format,
    "face": "{}\ufe0f\u20e3".format,
    "defending_face": "` {} `".format,
    "side": {"attacker": "⚔\ufe0f", "defender": "🛡\ufe0f"}.__getitem__,
}
_CENSORED = _STYLES | {"quote": lambda _: "…", "typed": lambda _: "…", "mention": _mention}


@dataclass(frozen=True)
class Image:
    name: str
    alt: str
    png: bytes


@dataclass(frozen=True)
class Message:
    """Each part is made anew when asked for, because sending uses a file up."""

    reply: Reply
    image: Image | None = None
    censored: bool = False  # without the players' words, one of which AutoMod has refused

    @property
    def content(self) -> str:
        return self._text(self.reply.headline)

    @property
    def embeds(self) -> list[discord.Embed]:
        reply = self.reply
        body = self._body()
        footer = "\n".join(filter(None, [reply.footer, *components.footer_lines(self._buttons)]))
        # A map stays a plain attachment, which Discord shows larger.
        chart = None if reply.picture else self.image
        if not (body or footer or chart):
            return []
        colour = _COLOURS.get(reply.tone, _ERROR_COLOUR)
        embed = discord.Embed(description=self._text("\n".join(body)), colour=colour)
        if chart:
            embed.set_image(url=f"attachment://{chart.name}")
        return [embed.set_footer(text=footer) if footer else embed]

    @property
    def view(self) -> discord.ui.View:
        return components.view(self.reply.menus, self._buttons)

    @property
    def files(self) -> list[discord.File]:
        files = [discord.File(io.BytesIO(file.content), file.name) for file in self.reply.files]
        if self.image:
            alt = None if self.censored else self.image.alt
            files.append(discord.File(io.BytesIO(self.image.png), self.image.name, description=alt))
        return files

    @property
    def as_edit(self) -> dict[str, Any]:
        """The arguments that make another message into this one."""
        parts = {"content": self.content, "embeds": self.embeds, "view": self.view}
        return {**parts, "attachments": self.files}

    @property
    def pings(self) -> discord.AllowedMentions:
        keys = [player.key for player in self.reply.pings if player.key.isdecimal()]
        users = [discord.Object(int(key)) for key in keys]
        return discord.AllowedMentions(everyone=False, roles=False, users=users or False)

    @property
    def _buttons(self) -> list[Button]:
        """A long line would be spelt out in the footer, note and all."""
        return [b for b in self.reply.buttons if components.fits(b) or not self.censored]

    def _body(self) -> list[str]:
        """The reply's body, and as many as fit of the lines that stand in for a missing picture."""
        body, picture = list(self.reply.body), self.reply.picture
        for line in picture.instead if picture and not self.image else ():
            text = self._text("\n".join([*body, line, _CUT_SHORT]))
            if markup.discord_length(text) > _LONGEST_BODY:
                return [*body, _CUT_SHORT]
            body.append(line)
        return body

    def _text(self, source: str) -> str:
        return "".join(markup.render(source, _CENSORED if self.censored else _STYLES))
