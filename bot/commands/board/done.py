"""`/done`: the end of a turn."""

import re

from bot.commands.board._turn import make, on_turn
from bot.pipeline.command import Command, Group
from engine import RiskError
from engine.board import Done, Position, check
from engine.grammar.board.names import names_of
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.text import split_note

_ANOTHER_MOVE = {Role.LABEL, Role.NUMBER, Role.MOVE, Role.PLACE, Role.TRADE, Role.ATTACKS}
_SECOND_THOUGHTS = {"wait", "undo", "yet", "dont", "not", "cancel", "game", "resign", "quit", "?"}
_SECOND_THOUGHTS |= {"if", "unless", "after", "before", "until", "later", "first", "almost", "fort"}
_DECLINED = re.compile(r"\b(?:no|skip|without) (?:more )?(?:fort\w*|moves?|attacks?)\b")


def parse(line: str, position: Position, seat: int) -> Done:
    """The line may say anything, but for what hints at another move or at second thoughts."""
    body = _DECLINED.sub("", split_note(line)[0].lower())
    typed = read_line(
        body, lambda words: words if words[2:] and names_of(position.map).matching(words) else None
    )
    said = set(re.findall(r"\w+|\?", body.replace("'", "")))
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
