"""`/done`: the end of a turn."""

from bot.commands.board._turn import make, on_turn
from bot.pipeline.command import Command, Group
from engine.grammar.board.move_lines import parse_done

COMMAND = Command(
    "done",
    Group.BOARD,
    "end your turn",
    "End your turn, and draw a card if you have taken a territory.",
    {"": "end your turn", "# good luck": "with a note for the log"},
    on_turn(parse_done, make),
    needs_line=False,
)
