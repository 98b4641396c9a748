"""What a command's module declares about it."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, Literal, TypeVar

from bot.log.store import StoreError
from bot.messages import Reply
from bot.pipeline.context import Context
from engine import RiskError, Rules
from engine.grammar.glances import without_glance
from engine.text import fold, split_note

T = TypeVar("T")


class Group(StrEnum):
    """A heading of `/help` and of the docs. Each is a folder of `commands`."""

    PLAY = "Roll"
    ASK = "Ask"
    BOARD = "The board"
    HISTORY = "Look back"
    HELP = "Help"


@dataclass(frozen=True)
class Action(Generic[T]):
    """What a line asks for, and how that is done.

    Autocomplete calls `read` on every key, so it changes nothing and does no arithmetic.
    """

    read: Callable[[str, Context], Awaitable[T]]
    run: Callable[[T, Context], Awaitable[Reply]]
    # A tidy line that reads as the same value under these rules. Without it, the line as typed.
    spell: Callable[[T, Rules], str] | None = None
    # Whole lines that autocomplete may offer for what has been typed, in place of the usual ones.
    # With None it offers those after all.
    offers: Callable[[str, Context], Awaitable[Sequence[str] | None]] | None = None
    # The answer in a few words, for the first suggestion; or "" if that takes over milliseconds.
    glance: Callable[[T], str] | None = None


def nothing_after(word: str) -> Callable[[str, Context], Awaitable[None]]:
    """The `read` of a sub-command that is one word."""

    async def read(line: str, context: Context) -> None:
        if split_note(line)[0]:
            raise RiskError(f"`{word}` takes nothing after it.", word)

    return read


@dataclass(frozen=True)
class Command:
    name: str
    group: Group
    gist: str  # a few words, for the list in `/help`
    description: str  # at most 100 characters
    examples: Mapping[str, str]  # lines and what they do, for `/help` and the docs
    action: Action[Any]
    subcommands: Mapping[str, Action[Any]] = field(default_factory=dict)  # by their first word
    public: bool = False
    needs_line: bool = True
    # Which of the player's recent rolls autocomplete offers in an empty box.
    recent: Literal["armies", "dice", "numbers"] | None = None
    on_board: Action[Any] | None = None  # in place of `action`, where the bot keeps the board
    subcommands_on_board: Mapping[str, Action[Any]] = field(default_factory=dict)  # or a lobby
    file: str = ""  # what may be attached to it, if anything

    async def here(self, context: Context) -> "Command":
        """The command as it is in the request's channel."""
        if self.on_board or self.subcommands_on_board:
            with suppress(StoreError):  # a question is answered even if the log can't be read
                game = await context.running()
                if game and game.options:
                    action = self.action if game.lobby else self.on_board or self.action
                    subcommands = {**self.subcommands, **self.subcommands_on_board}
                    return replace(self, action=action, subcommands=subcommands)
        return self

    def action_for(self, line: str) -> tuple[Action[Any], str]:
        """The action that a line asks for, and the part of the line that it is to read."""
        if first := re.match(r"[^\s#＃﹟]+", line.strip()):
            word, rest = fold(first[0]).lower(), first.string[first.end() :]
            if word in self.subcommands:
                return self.subcommands[word], rest.strip()
        return self.action, without_glance(line) if self.action.glance else line
