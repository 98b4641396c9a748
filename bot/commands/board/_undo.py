"""`/game undo`, and `/void`, which it stands in for on a board."""

from bot.commands.board._turn import make, on_turn
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action
from engine import RiskError
from engine.board import Position, Undo, check
from engine.text import split_note

NO_VOIDS = "Nothing on a board is struck out. `/game undo` takes back a move that threw no dice."


def parse(line: str, position: Position, seat: int) -> Undo:
    if split_note(line)[0]:
        raise RiskError("`undo` takes nothing after it: it takes back your last move.")
    check(position, Undo(seat))
    return Undo(seat)


async def _refuse(*_: object) -> Reply:
    raise Refusal(NO_VOIDS)


UNDO = on_turn(parse, make)
VOID = Action(_refuse, _refuse)
