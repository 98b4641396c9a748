"""The goal of a line: in the engine's words, or in the code that a button carries."""

import re

from bot.commands.board._advice.advising import check_can_win_by
from bot.commands.board._mentions import players_at
from bot.log.boards import Board
from bot.views.board.advice.goals import CODED, decoded
from engine import RiskError
from engine.grammar.board.questions import BoardGoal, Verb, parse_board_goal

_CODE = re.compile(rf"{CODED} ([0-9a-f]{{1,99}})")


def coded_goal(line: str, board: Board) -> BoardGoal | None:
    code = _CODE.fullmatch(line.strip())
    return decoded(int(code[1], 16), board) if code else None


def read_goal(line: str, board: Board, seat: int) -> BoardGoal:
    coded = coded_goal(line, board)
    return (
        parse_board_goal(line, board.position, seat, players_at(board)) if coded is None else coded
    )


def read_goal_for_go(line: str, board: Board, seat: int) -> BoardGoal:
    """The territories that its list starts with may have been taken by now, and are no stacks."""
    goal = read_goal(line, board, seat)
    if goal.victory:
        check_can_win_by(goal.verb, board)
        return goal
    if goal.verb is not Verb.TAKE or (goal.stacks and "," not in line):
        raise RiskError("`go` takes only what is to be taken: territories, continents or players.")
    return BoardGoal(Verb.TAKE, (*goal.stacks, *goal.territories), goal.continents, goal.rivals)
