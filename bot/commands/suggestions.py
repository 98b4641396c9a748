"""Autocomplete. See docs/design.md, "The client's box", for why it is as it is.

A choice's name is its line, because the client sends the name after any edit. Only a warning's is
not, and that is refused. Enter picks the first choice, so it is what was typed, or else harmless.
"""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple

from bot.log.events import Fought, Opened, Rolled, Threw
from bot.log.store import StoreError
from bot.pipeline.command import Command
from bot.pipeline.context import Context
from engine import RiskError
from engine.rules import NAMED_RULES, TERRAIN
from engine.text import printable

WARNING = "⚠"
MOST_CHARACTERS = 100
_MOST_CHOICES, _MOST_RECENT = 10, 4
_WORDS = [*TERRAIN, *NAMED_RULES, "keep 5", "dice 2v2", "rounds 10", "exponent 1.5"]


class Choice(NamedTuple):
    name: str
    line: str


async def suggest(command: Command, typed: str, context: Context) -> list[Choice]:
    if len(typed) > MOST_CHARACTERS:
        return []  # a choice could not hold all of it
    with suppress(StoreError, TimeoutError):
        async with asyncio.timeout(1):  # autocomplete can't be deferred
            if typed.strip():
                return await _choices(command, typed, _finished(command, typed), context)
            return await _choices(command, "", await _openers(command, context), context)
    return []


async def _choices(
    command: Command, typed: str, others: list[str], context: Context
) -> list[Choice]:
    try:
        line = await _spelt(command, typed, context)
        choices = [Choice(line, line) if line else _warning("Type a line, or pick one.", typed)]
    except RiskError as error:
        choices = [_warning(error.cause, typed)]
    for other in others:
        with suppress(RiskError):
            line = await _spelt(command, other, context)
            if 0 < len(line) <= MOST_CHARACTERS:
                choices.append(Choice(line, line))
    return list(dict.fromkeys(choices))[:_MOST_CHOICES]


async def _spelt(command: Command, line: str, context: Context) -> str:
    action, rest = command.action_for(line)
    asked = await action.read(rest, context)
    spelt = action.spell(asked, await context.rules()) if action.spell else ""
    return spelt if 0 < len(spelt) <= MOST_CHARACTERS else line.strip()


def _warning(cause: str, typed: str) -> Choice:
    name = f"{WARNING} {printable(cause.replace('`', ''))}"
    name = name if len(name) <= MOST_CHARACTERS else name[: MOST_CHARACTERS - 1] + "…"
    return Choice(name, typed or name)


async def _openers(command: Command, context: Context) -> list[str]:
    rolls = await context.store.entries.newest(context.place, 30, player=context.request.player.key)
    if command.recent == "numbers":  # never an example: its number could be somebody's real roll
        return [str(e.number) for e in rolls if isinstance(e.event, Rolled) and not e.voided_by]
    events = [entry.event for entry in rolls]
    recent = {
        "armies": [event.line for event in events if isinstance(event, Fought | Opened)],
        "dice": [event.line for event in events if isinstance(event, Threw)],
        None: [],
    }[command.recent]
    return [*list(dict.fromkeys(recent))[:_MOST_RECENT], *command.examples]


def _finished(command: Command, typed: str) -> list[str]:
    """The line with its last word finished."""
    start = re.split(r"[^a-z]", typed.lower())[-1]
    if "#" in typed or not start:
        return []
    words = [*command.subcommands, *command.examples, *_WORDS]
    return [typed + word[len(start) :] for word in words if word.startswith(start)]
