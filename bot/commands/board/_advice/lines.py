"""The goal of a line: in the engine's words, or in the code that a button carries."""

import re

from bot.commands.board._mentions import players_at
from bot.log.boards import Board
from bot.views.board.advice.goals import CODED, Objective, decoded
from engine import RiskError
from engine.grammar.board.questions import Verb, Wish, parse_wish

_CODE = re.compile(rf"{CODED} ([0-9a-f]{{1,16}})")


def coded_wish(line: str, board: Board) -> Wish | None:
    if not (code := _CODE.fullmatch(line.strip())):
        return None
    goal = decoded(int(code[1], 16), board)
    return Wish(Verb.TAKE, goal.territories, goal.continents, goal.rivals)


def read_wish(line: str, board: Board, seat: int) -> Wish:
    return coded_wish(line, board) or parse_wish(line, board.position, seat, players_at(board))


def read_goal(line: str, board: Board, seat: int) -> Objective:
    """For Go. The territories that its list starts with may have been taken by now."""
    wish = read_wish(line, board, seat)
    if wish.verb is not Verb.TAKE or (wish.stacks and "," not in line):
        raise RiskError("`go` takes only what is to be taken: territories, continents or players.")
    return Objective((*wish.stacks, *wish.territories), wish.continents, wish.rivals)
