"""Autocomplete. A choice's value is what was typed, or that with its last word finished."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.commands.dispatch import without_command
from bot.commands.registry import COMMANDS
from bot.log.entries import Entry, Kind
from bot.log.store import Store, StoreError
from bot.messages import Request
from bot.pipeline.command import Command
from bot.pipeline.context import rules_of
from bot.views.formatting import dotted
from engine import RiskError, Rules
from engine.rules import NAMED_RULES, TERRAIN
from engine.scanning import printable

MOST_CHARACTERS = 100
_MOST_CHOICES, _MOST_RECENT = 10, 4
_WORDS = [*TERRAIN, *NAMED_RULES]
_OPTIONS = ["keep 5", "dice 2v2", "rounds 10", "exponent 1.5", "firepower 2 1"]


class Choice(NamedTuple):
    label: str
    line: str


async def suggest(request: Request, store: Store) -> list[Choice]:
    command, typed = COMMANDS[request.command], request.line
    if len(typed) > MOST_CHARACTERS:
        return []  # a choice could not hold all of it
    game, rolls = None, []
    with suppress(StoreError, TimeoutError):
        async with asyncio.timeout(1):  # autocomplete can't be deferred
            if typed.strip():
                game = await store.running_game(request.place)
            else:
                rolls = await store.newest(request.place, 30, player=request.player.key)
    if not typed.strip():
        choices = _openers(command, rolls)
    elif command.read:
        choices = _readings(command.read, typed, without_command(request), rules_of(game))
    else:
        known = [*COMMANDS, "rules"] if request.command == "help" else command.examples
        words = [line for line in known if line[:1].isalpha() and line.startswith(typed.lower())]
        lines = dict.fromkeys([typed, *(typed + line[len(typed) :] for line in words)])
        choices = [Choice(line, line) for line in lines]
    fitting = [choice for choice in choices if len(choice.line) <= MOST_CHARACTERS]
    return [Choice(_label(label), line) for label, line in fitting[:_MOST_CHOICES]]


def _openers(command: Command, rolls: Sequence[Entry]) -> list[Choice]:
    if command.recent == "numbers":  # never an example: its number could be somebody's real roll
        return [
            Choice(
                dotted(f"#{roll.number}", f"{roll.kind} {roll.line}", roll.note), str(roll.number)
            )
            for roll in rolls
            if roll.kind.has_dice and not roll.voided_by
        ]
    kinds = {"armies": (Kind.ATTACK, Kind.BATTLE), "dice": (Kind.ROLL,), None: ()}[command.recent]
    recent = list(dict.fromkeys(roll.line for roll in rolls if roll.kind in kinds))[:_MOST_RECENT]
    described = [*((line, "recent") for line in recent), *command.examples.items()]
    return [Choice(dotted(line, effect), line) for line, effect in described if line]


def _readings(
    read: Callable[[str, Rules], str], typed: str, line: str, rules: Rules
) -> list[Choice]:
    """While a word is half typed its ending is more use than a complaint, which so comes last."""
    choices: dict[str, str] = {}
    complaint = []
    for ending in ["", *_endings(line)]:
        try:
            choices.setdefault(read(line + ending, rules), typed + ending)
        except RiskError as error:
            if not ending:
                complaint = [Choice(f"⚠ {error.cause}", typed)]
    return [*map(Choice._make, choices.items()), *complaint]


def _endings(line: str) -> list[str]:
    """What would finish the last word; after a space, the words themselves."""
    start = re.split(r"[^a-z]", line.lower())[-1]
    if "#" in line or not (start or line.endswith(" ")):
        return []
    words = [*_WORDS, *(_OPTIONS if start else [])]
    return [word[len(start) :] for word in words if word.startswith(start) and word != start]


def _label(text: str) -> str:
    label = printable(text.replace("`", "")) or "…"
    return label if len(label) <= MOST_CHARACTERS else label[: MOST_CHARACTERS - 1] + "…"
