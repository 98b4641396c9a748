"""`/done`: the end of a turn."""

from bot.commands.board._turn import make, on_turn
from bot.pipeline.command import Command, Group
from engine import RiskError
from engine.board import Done, Position, check
from engine.text import split_note


def parse(line: str, position: Position, seat: int) -> Done:
    if split_note(line)[0]:
        raise RiskError("`/done` takes nothing after it. To fortify first, use `/move`.")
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
