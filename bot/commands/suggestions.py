"""Autocomplete. See docs/design.md, "The client's box", for why it is as it is.

A choice's name is its line, because the client sends the name after any edit. Only a warning's is
not, and that is refused. Enter picks the first choice, so it is what was typed, or else harmless.
A quick question's first choice has its answer as a note, which is taken off when the line is read.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.log.events import Fought, Opened, Rolled, Threw
from bot.log.store import StoreError
from bot.messages import alias
from bot.pipeline.command import Command, Group
from bot.pipeline.context import Context
from bot.pipeline.names import one_word, read_with_names, with_names
from engine import RiskError
from engine.grammar.completion import completions
from engine.text import fold, printable, with_note

WARNING = "⚠"
MOST_CHARACTERS = 100
_MOST_CHOICES, _MOST_RECENT = 25, 4
_NEXT_WORDS = ("capital", "risiko", "retreat 3", "balanced")  # after a count


class Choice(NamedTuple):
    name: str
    line: str


async def suggest(command: Command, typed: str, context: Context) -> list[Choice]:
    if len(typed) > MOST_CHARACTERS:
        return []  # a choice could not hold all of it
    with suppress(StoreError, TimeoutError):
        async with asyncio.timeout(1):  # autocomplete can't be deferred
            command = await command.here(context)
            first = await _as_typed(command, typed.strip(), context)
            refused = first is not None and first.name.startswith(WARNING)
            others = await _offers(command, typed.strip(), refused, context)
            spelt = [await _if_good(command, line, context) for line in others[:_MOST_CHOICES]]
            return list(dict.fromkeys(filter(None, [first, *spelt])))[:_MOST_CHOICES]
    return []


async def _as_typed(command: Command, typed: str, context: Context) -> Choice | None:
    try:
        line, glance = await _spelt(command, typed, context)
    except RiskError as error:
        return _warning(error.cause, typed)
    if glance and "#" not in fold(line):
        answered = with_note(line, context.work.if_idle(glance) or "")
        line = answered if len(answered) <= MOST_CHARACTERS else line
    if line:
        return Choice(line, line)
    return _warning("Type a line, or pick one.", "") if command.public else None


async def _if_good(command: Command, line: str, context: Context) -> Choice | None:
    try:
        spelt, _ = await _spelt(command, line, context)
    except RiskError:
        return None
    return Choice(spelt, spelt) if 0 < len(spelt) <= MOST_CHARACTERS else None


async def _spelt(
    command: Command, line: str, context: Context
) -> tuple[str, Callable[[], str] | None]:
    """The line, tidied, and a way to get its answer in brief, if its command has one."""
    action, rest = command.action_for(line)
    asked = await read_with_names(action, rest, context, command.public)
    spelt = action.spell(asked, await context.rules()) if action.spell else ""
    if "@" in spelt:
        spelt = with_names(spelt, await context.known_players())
    if not 0 < len(spelt) <= MOST_CHARACTERS:
        spelt = rest if action.glance else line
    return spelt, action.glance and partial(action.glance, asked)


async def _offers(command: Command, typed: str, refused: bool, context: Context) -> Sequence[str]:
    """Lines that the player may be on the way to. Some of them will turn out not to work."""
    action, rest = command.action_for(typed)
    if action.offers and (offered := await action.offers(rest, context)) is not None:
        return offered
    if not typed:
        return await _openers(command, context)
    if "#" in fold(typed):
        return []
    if "@" in typed and (players := await _players(typed, context)):
        return players
    if typed[-1].isdecimal() and command.group in (Group.PLAY, Group.ASK):
        # Discord trims a trailing space. No such word would mend a line that is refused.
        return [] if refused else [f"{typed} {word}" for word in _NEXT_WORDS]
    whole = [line for line in [*command.subcommands, *command.examples] if line[:1].isalpha()]
    begun = [line for line in whole if line.startswith(typed.lower())]
    if command.group in (Group.PLAY, Group.ASK):
        return [*begun, *completions(typed, lambda _: None)]
    return begun


async def _players(typed: str, context: Context) -> list[str]:
    """The line with the name after its last `@` finished."""
    before, _, begun = typed.rpartition("@")
    return [
        before + (f"@{player.name}" if one_word(player)[0] == "@" else one_word(player))
        for player in await context.known_players()
        if alias(player.name).startswith(alias(begun)) and not before.endswith("<")
    ]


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
    examples = [line for line in command.examples if "@" not in line]  # nobody real
    if any(line.startswith("@") for line in command.examples):
        examples += await _players("@", context)
    return [*list(dict.fromkeys(recent))[:_MOST_RECENT], *examples]
