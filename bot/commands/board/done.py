"""`/done`: the end of a turn."""

import re

from bot.commands.board._turn import make, on_turn
from bot.pipeline.command import Command, Group
from engine import RiskError
from engine.board import Done, Position, check
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.text import split_note

_ANOTHER_MOVE = {Role.LABEL, Role.NUMBER, Role.MOVE, Role.PLACE, Role.TRADE}
_SECOND_THOUGHTS = {"wait", "undo", "yet", "dont", "not", "cancel", "game", "resign", "quit", "?"}


def parse(line: str, position: Position, seat: int) -> Done:
    """The line may say anything, but for what hints at another move or at second thoughts."""
    typed = read_line(
        line, lambda words: words if words[2:] and position.map.names.matching(words) else None
    )
    said = set(re.findall(r"\w+|\?", split_note(line)[0].lower().replace("'", "")))
    if said & _SECOND_THOUGHTS or any(token.role in _ANOTHER_MOVE for token in typed.tokens):
        raise RiskError("`/done` only ends your turn. To fortify first, use `/move`.")
    check(position, Done(seat))
    return Done(seat)


COMMAND = Command(
    "done",
    Group.BOARD,
    "end your turn",
    "End your turn, and draw a card if you have taken a territory.",
    {"": "end your turn", "# good luck": "with a note for the log"},
    on_turn(parse, make),
    needs_line=False,
)
