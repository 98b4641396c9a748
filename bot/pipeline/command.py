"""What a row of the table says about a command."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from bot.log.store import Store
from bot.messages import Reply, Request
from engine import Rules


@dataclass(frozen=True)
class Command:
    run: Callable[[Request, Store], Awaitable[Reply]]
    gist: str  # a few words, for the list in `/help`
    description: str  # at most 100 characters
    examples: Mapping[str, str]  # lines and what they do; errors offer the first
    public: bool = False
    needs_line: bool = True
    # For autocomplete: how a line is understood, and what to offer of the player's recent rolls.
    read: Callable[[str, Rules], str] | None = None
    recent: Literal["armies", "dice", "numbers"] | None = None
