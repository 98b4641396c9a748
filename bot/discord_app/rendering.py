"""A Reply as a Discord message."""

import io
import re
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, Self, cast

import discord

from bot.messages import Button, Reply, Show, Tone
from bot.views import markup

_MOST_ID_CHARACTERS = 100
_IN_FOOTER = "…"  # stands in a button's id for a line too long for it, which ends the footer
_LINE_LABEL = "Your line: "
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


_STYLES: dict[str, Callable[[str], str]] = {
    "text": str,
    "bold": "**{}**".format,
    "code": "`{}`".format,
    "table": "```\n{}\n```".format,
    "quote": _escaped,
    "mention": _name,
    "ping": _mention,
    "channel": "<#{}>".format,
    "moment": "<t:{}:R>".format,
    "face": "{}\ufe0f\u20e3".format,
}


def _id(button: Button) -> str:
    return f"{button.show}:{button.command} {button.line}".strip()


def _fits(button: Button) -> bool:
    return len(_id(button).encode("utf-16-le")) <= 2 * _MOST_ID_CHARACTERS


class _Answers(Protocol):
    press: Callable[[discord.Interaction, Button], Awaitable[None]]


class CommandButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"(?s)(?P<show>public|private|replace):(?P<command>[a-z]+) ?(?P<line>.*)",
):
    """Every button. Its id holds its whole command, so it outlives the process."""

    def __init__(self, button: Button) -> None:
        self.button = button
        super().__init__(
            discord.ui.Button(
                label=button.label,
                style=discord.ButtonStyle[button.style],
                custom_id=_id(button if _fits(button) else button._replace(line=_IN_FOOTER)),
            )
        )

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        line = match["line"]
        if line == _IN_FOOTER and interaction.message and interaction.message.embeds:
            line = (interaction.message.embeds[0].footer.text or "").partition(_LINE_LABEL)[2]
        return cls(Button("", match["command"], line, Show(match["show"])))

    async def callback(self, interaction: discord.Interaction) -> None:
        await cast(_Answers, interaction.client).press(interaction, self.button)


def content(reply: Reply) -> str:
    return "".join(markup.render(reply.headline, _STYLES))


def embeds(reply: Reply) -> list[discord.Embed]:
    long_lines = {_LINE_LABEL + button.line for button in reply.buttons if not _fits(button)}
    footer = "\n".join(filter(None, [reply.footer, *long_lines]))
    if not reply.body and not footer:
        return []
    description = "".join(markup.render("\n".join(reply.body), _STYLES))
    embed = discord.Embed(description=description, colour=_COLOURS.get(reply.tone, _ERROR_COLOUR))
    return [embed.set_footer(text=footer or None)]


def view(reply: Reply) -> discord.ui.View:
    buttons = discord.ui.View(timeout=None)
    for button in reply.buttons:
        buttons.add_item(CommandButton(button))
    # discord.py would keep a live view, and on its expiry unregister the button's whole class.
    buttons.stop()
    return buttons


def files(reply: Reply) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.content), file.name) for file in reply.files]
