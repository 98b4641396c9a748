"""Autocomplete. A choice's value is what was typed, or that with its last word finished."""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple

from bot.commands import without_command
from bot.commands.table import COMMANDS, Command
from bot.entries import Kind
from bot.messages import Request
from bot.store import Store, StoreError
from engine import RiskError
from engine.rules import NAMED_RULES, TERRAIN
from engine.scanning import printable

MOST_CHARACTERS = 100
_MOST_CHOICES = 8
_WORDS = [*TERRAIN, *NAMED_RULES]
_OPTIONS = ["keep 5", "dice 2v2", "rounds 10", "exponent 1.5", "firepower 2 1"]
_RECENT_KINDS = (Kind.ATTACK, Kind.BATTLE, Kind.ROLL)


class Choice(NamedTuple):
    label: str
    line: str


async def suggest(request: Request, store: Store) -> list[Choice]:
    command, typed = COMMANDS[request.command], request.line
    if len(typed) > MOST_CHARACTERS:
        return []  # a choice could not hold all of it
    if not typed.strip():
        recent = await _recent(request, store, command)
        choices = [Choice(f"{line} · recent", line) for line in recent]
        choices += [
            Choice(f"{line} · {effect}", line) for line, effect in command.examples.items() if line
        ]
    elif command.read:
        line = without_command(request)
        endings = [(end, _reading(command, line + end)) for end in _endings(line)]
        choices = [Choice(_reading(command, line), typed)]
        choices += [
            Choice(label, typed + end) for end, label in endings if not label.startswith("⚠")
        ]
        # While a word is half typed, its ending is more use than a complaint about it.
        choices.sort(key=lambda choice: choice.label.startswith("⚠"))
    else:
        known = [*COMMANDS, "rules"] if request.command == "help" else command.examples
        lines = [typed + line[len(typed) :] for line in known if line.startswith(typed.lower())]
        choices = [Choice(line, line) for line in dict.fromkeys([typed, *lines])]
    fitting = [choice for choice in choices if len(choice.line) <= MOST_CHARACTERS]
    return [Choice(_label(label), line) for label, line in fitting[:_MOST_CHOICES]]


def _reading(command: Command, line: str) -> str:
    try:
        return command.read(line) if command.read else line
    except RiskError as error:
        return f"⚠ {error.cause}"


def _endings(line: str) -> list[str]:
    """What would finish the last word; after a space, the words themselves."""
    if "#" in line:
        return []
    start = re.split(r"[^a-z]", line.lower())[-1]
    if not start and not line.endswith(" "):
        return []
    words = [*_WORDS, *(_OPTIONS if start else [])]
    return [word[len(start) :] for word in words if word.startswith(start) and word != start]


def _label(text: str) -> str:
    label = printable(text.replace("`", "")) or "…"
    return label if len(label) <= MOST_CHARACTERS else label[: MOST_CHARACTERS - 1] + "…"


async def _recent(request: Request, store: Store, command: Command) -> list[str]:
    """The player's last lines here that this command would take."""
    if command.read:
        # Autocomplete can't be deferred, so it never waits long for the log.
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                entries = await store.newest(request.place, 30, player=request.player.key)
            dice = request.command in ("roll", "simulate")
            lines = (
                e.line for e in entries if e.kind in _RECENT_KINDS and (e.kind is Kind.ROLL) == dice
            )
            takes_them = request.command not in ("need", "hold", "rule")
            return [
                line
                for line in dict.fromkeys(lines)
                if takes_them and not _reading(command, line).startswith("⚠")
            ][:4]
    return []
