"""Buttons and menus. Each one's id holds its whole command, so it outlives the process."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol, Self, cast

import discord

from bot.messages import Button, Menu, Show
from bot.views.markup import discord_length

_MOST_ID_CHARACTERS, _MOST_LABEL_CHARACTERS, _MOST_OPTION_CHARACTERS = 100, 80, 100
_COMMAND = r"(?P<show>public|private|replace):(?P<command>[a-z]+) ?(?P<line>.*)"

# A line too long for an id ends the footer. In the id `…` stands for the first such line, and `…2`
# for the second. What follows it in the id is added to that line.
_IN_FOOTER = re.compile(r"…(\d?)( .*)?")
_MOST_FOOTER_CHARACTERS = 1700  # of Discord's 2,048
_LINE_LABEL = "Your line: "


class _Answers(Protocol):
    press: Callable[[discord.Interaction, str, str, Show], Awaitable[None]]


class CommandButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=f"(?s){_COMMAND}"
):
    def __init__(self, button: Button) -> None:
        self.button = button
        label = _cut(button.label, _MOST_LABEL_CHARACTERS)
        style = discord.ButtonStyle[button.style]
        super().__init__(discord.ui.Button(label=label, style=style, custom_id=_id(button)))

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(Button("", match["command"], match["line"], Show(match["show"])))

    async def callback(self, interaction: discord.Interaction) -> None:
        command, line, show = self.button.command, self.button.line, self.button.show
        if (marker := _IN_FOOTER.fullmatch(line)) and interaction.message:
            footer = "\n".join(embed.footer.text or "" for embed in interaction.message.embeds)
            lines = re.findall(f"(?m)^{_LINE_LABEL}(.*)", footer)
            line = dict(enumerate(lines, 1)).get(int(marker[1] or 1), "") + (marker[2] or "")
        await cast(_Answers, interaction.client).press(interaction, command, line, show)


class CommandMenu(
    discord.ui.DynamicItem[discord.ui.Select[discord.ui.View]], template=rf"(?s)menu\d:{_COMMAND}"
):
    def __init__(self, menu: Menu, row: int = 0) -> None:
        self.menu = menu
        options = [
            discord.SelectOption(
                label=_cut(option.label, _MOST_OPTION_CHARACTERS),
                value=option.line,
                description=_cut(option.description, _MOST_OPTION_CHARACTERS) or None,
            )
            for option in menu.options
        ]
        custom_id = f"menu{row}:{_id(menu)}"
        super().__init__(
            discord.ui.Select(custom_id=custom_id, placeholder=menu.prompt, options=options)
        )

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(Menu("", match["command"], match["line"], Show(match["show"]), ()))

    async def callback(self, interaction: discord.Interaction) -> None:
        command, start, show = self.menu.command, self.menu.line, self.menu.show
        line = " ".join([start, *self.item.values[:1]]).strip()
        await cast(_Answers, interaction.client).press(interaction, command, line, show)


def view(menus: Sequence[Menu], buttons: Sequence[Button]) -> discord.ui.View:
    items = discord.ui.View(timeout=None)
    for row, menu in enumerate(menus):
        items.add_item(CommandMenu(menu, row))
    # Discord refuses a message that has one id twice.
    by_id: dict[str, Button] = {}
    for button in _shortened(buttons)[0]:
        by_id.setdefault(_id(button), button)
    for button in by_id.values():
        items.add_item(CommandButton(button))
    # discord.py would keep a live view, and on its expiry unregister the button's whole class.
    items.stop()
    return items


def footer_lines(buttons: Sequence[Button]) -> list[str]:
    return [_LINE_LABEL + line for line in _shortened(buttons)[1]]


def fits(button: Button) -> bool:
    return discord_length(_id(button)) <= _MOST_ID_CHARACTERS


def _shortened(buttons: Sequence[Button]) -> tuple[list[Button], list[str]]:
    """The buttons with lines that fit their ids, and the lines that the footer holds for them."""
    in_footer: list[str] = []

    def short(button: Button) -> Button | None:
        forms = [button]
        for place, line in enumerate(in_footer, 1):
            if button.line == line or button.line.startswith(f"{line} "):
                marker = "…" if place == 1 else f"…{place}"
                forms.append(button._replace(line=marker + button.line.removeprefix(line)))
        return next(filter(fits, forms), None)

    for button in sorted(buttons, key=lambda button: len(button.line)):
        room = _MOST_FOOTER_CHARACTERS - sum(map(discord_length, in_footer))
        if not short(button) and discord_length(button.line) <= room:
            in_footer.append(button.line)
    return list(filter(None, map(short, buttons))), in_footer


def _id(control: Button | Menu) -> str:
    return f"{control.show}:{control.command} {control.line}".strip()


def _cut(text: str, most: int) -> str:
    while discord_length(text) > most:
        text = text[:-2] + "…"
    return text
