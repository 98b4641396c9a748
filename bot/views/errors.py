"""How a refused line reads: its cause, and what to type instead."""

from collections.abc import Sequence

from bot.messages import Button, Reply, Show, Tone
from bot.views.board.lines import as_shown
from bot.views.markup import typed


def with_examples(cause: str, command: str, lines: Sequence[str]) -> Reply:
    """Stock lines are only shown: a press must never roll what the player did not mean."""
    offers = " or ".join(typed(f"/{command} {line}".strip()) for line in lines)
    return Reply(f"{cause} Try {offers}.", tone=Tone.REFUSED)


def with_mendings(cause: str, command: str, lines: Sequence[str], public: bool) -> Reply:
    """The player's own line, put right: a button for each reading, the likelier first."""
    show = Show.PUBLIC if public else Show.REPLACE
    buttons = [
        Button(as_shown(line), command, line, show, "secondary" if place else "primary")
        for place, line in enumerate(lines)
    ]
    shown = [button.label for button in buttons]
    return Reply(with_examples(cause, command, shown).headline, tone=Tone.REFUSED, buttons=buttons)
