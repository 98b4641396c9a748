"""`/game undo`: taking back a move that threw no dice."""

from bot.commands.board._turn import make, on_turn
from engine import RiskError
from engine.board import Position, Undo, check
from engine.text import split_note


def parse(line: str, position: Position, seat: int) -> Undo:
    if split_note(line)[0]:
        raise RiskError("`undo` takes nothing after it: it takes back your last move.")
    check(position, Undo(seat))
    return Undo(seat)


UNDO = on_turn(parse, make)
