"""How a refused line reads: its cause, and what to type instead."""

import re
from collections.abc import Sequence

from bot.log.pins import as_shown
from bot.messages import Button, Refusal, Reply, Show, Tone
from bot.views.markup import discord_length, typed
from engine.text import split_note

_MOST_CHARACTERS = 1_900  # of a message's 2,000
_ROUND_AN_OFFER = 20  # its command, its marks and the `or`


def with_examples(cause: str, command: str, lines: Sequence[str]) -> Reply:
    """Stock lines are only shown: a press must never roll what the player did not mean."""
    offers = " or ".join(typed(f"/{command} {line}".strip()) for line in _that_fit(cause, lines))
    return Reply(f"{cause} Try {offers}." if offers else cause, tone=Tone.REFUSED)


def with_mendings(cause: str, command: str, lines: Sequence[str], public: bool) -> Reply:
    """The player's own line, put right: a button for each reading, the likelier first."""
    show = Show.PUBLIC if public else Show.REPLACE
    buttons = [
        Button(as_shown(line), command, line, show, "secondary" if place else "primary")
        for place, line in enumerate(_that_fit(cause, lines))
    ]
    shown = [button.label for button in buttons]
    return Reply(with_examples(cause, command, shown).headline, tone=Tone.REFUSED, buttons=buttons)


def check_not_about_a_turn(line: str) -> None:
    """Send `/game end turn` to `/done`: it must never lead to the end of the game."""
    if re.search(r"(?i)\b(turn|go|done|pass)\b", split_note(line)[0]):
        raise Refusal("To end your turn, try `/done`. The game goes on.")


def _that_fit(cause: str, lines: Sequence[str]) -> Sequence[str]:
    """As many of the first lines as a message has room for. A line is never cut short."""
    room = _MOST_CHARACTERS - discord_length(cause)
    for count, line in enumerate(lines):
        room -= discord_length(line) + _ROUND_AN_OFFER
        if room < 0:
            return lines[:count]
    return lines
