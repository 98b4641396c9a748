"""Moves as command lines, and buttons that make them."""

from typing import Literal, NamedTuple

from bot.log.boards import Board
from bot.log.pins import for_this_move
from bot.messages import Button, Show
from engine.board import Done, Fortify, Invade, Move, MoveIn, Place, Position, Trade, Undo
from engine.text import spaced

CONFIRM = "confirm"


class Typed(NamedTuple):
    command: str
    word: str  # its sub-command, if any
    line: str

    def __str__(self) -> str:
        return spaced(f"/{self.command}", self.word, self.line)


def typed_as(move: Move) -> Typed:
    """What a player would type. A trade's line names its cards, so it is for that player alone."""
    match move:
        case Place():
            return Typed("place", "", ", ".join(f"{n} {name.lower()}" for name, n in move.armies))
        case Trade():
            return Typed("cards", "trade", ", ".join(move.cards).lower())
        case Invade():
            keep = f"keep {move.keep}" if move.keep != 1 else ""
            dice = f"dice {move.dice}" if move.dice else ""
            line = spaced(" > ".join(move.path).lower(), keep, str(move.stop), dice)
            return Typed("battle" if move.rounds else "attack", "", line)
        case MoveIn():
            return Typed("move", "", str(move.armies))
        case Fortify():
            return Typed("move", "", f"{move.armies} {move.source} > {move.target}".lower())
        case Done():
            return Typed("done", "", "")
        case Undo():
            return Typed("move", "undo", "")
    raise ValueError(f"`{move}` asks first, so no one line makes it.")


def fortify_word(position: Position, move: Move) -> str:
    """`fortify`, if without it the move's line would be read as moving into the last conquest."""
    advance = position.turn.advance
    if isinstance(move, Fortify) and advance:
        return "fortify" * ((move.source, move.target) == (advance.source, advance.target))
    return ""


def move_button(
    board: Board,
    move: Move,
    label: str,
    style: Literal["secondary", "primary"] = "secondary",
    show: Show = Show.PRIVATE,
) -> Button:
    """It makes that move, unless any other has been made since. An attack is always public."""
    command, word, line = typed_as(move)
    if board.venue.typed_controls:
        line = line.replace(" > ", " ")  # which a shell would take for its own
        line = spaced(fortify_word(board.position, move), line)
    where = Show.PUBLIC if isinstance(move, Invade) else show
    return for_this_move(board, Button(label, command, line, where, style), word)
