"""What `/odds`, `/need` and `/plan` do on a board, where names do for numbers."""

from bot.commands.board._advice.go import GO
from bot.commands.board._advice.questions import (
    hold_on_board,
    need_on_board,
    odds_on_board,
    plan_on_board,
    without_board,
)

__all__ = [
    "GO",
    "hold_on_board",
    "need_on_board",
    "odds_on_board",
    "plan_on_board",
    "without_board",
]
