"""Moves as command lines, and buttons that make them.

A control's line is *pinned*: `after 7.12 siam india` is good only while entry 12 is the latest
move of game 7.
"""

import re
from typing import Literal, NamedTuple

from bot.log.boards import Board
from bot.log.entries import Game
from bot.messages import Button, Menu, Reply, Show
from engine.board import Done, Fortify, Invade, Move, MoveIn, Place, Position, Trade, Undo
from engine.text import spaced

CONFIRM = "confirm"
_PIN = re.compile(r"after (\d{1,18})\.(\d{1,18})(?: |$)")


class Pin(NamedTuple):
    game: int
    number: int

    def __str__(self) -> str:
        return f"after {self.game}.{self.number}"


def pin_of(board: Board) -> Pin:
    return Pin(board.game.id, board.progress.moved)


def pin_in(line: str) -> Pin | None:
    """The pin of a whole line, where it may follow a sub-command's word."""
    return unpinned(re.sub("^(?!after )[a-z]+ ", "", line.strip()))[0]


def turn_pin(board: Board) -> Pin:
    """For a control that is good until this turn ends."""
    return Pin(board.game.id, board.progress.turn_entry)


def lifetime(reply: Reply) -> str | None:
    """For how long a reply's controls work: a name from `live_controls`. None: they last."""
    controls: list[Menu | Button] = [*reply.menus, *reply.buttons]
    for command, line in ((each.command, each.line) for each in controls):
        word, _, rest = line.partition(" ")
        if command == "game" and word == "begin":
            return f"lobby {rest}"
        if pin := pin_in(line):
            if command != "game":
                return f"move {pin}"
            return f"turn {pin}" if word == "skip" else f"game {pin.game}"
    return None


def live_controls(game: Game, board: Board | None) -> set[str]:
    """The lifetimes that have not run out in a game's channel."""
    if game.ended is not None:
        return set()
    if board is None:
        return {f"lobby {game.id}"}
    return {f"game {game.id}", f"turn {turn_pin(board)}", f"move {pin_of(board)}"}


def unpinned(line: str) -> tuple[Pin | None, str]:
    found = _PIN.match(line.strip())
    if found is None:
        return None, line
    return Pin(int(found[1]), int(found[2])), found.string[found.end() :]


def as_shown(line: str) -> str:
    """For a player to read. A pin may follow a sub-command's word."""
    return re.sub(rf"^([a-z]+ )?{_PIN.pattern}", r"\1", line)


def pinned(board: Board, line: str = "") -> str:
    """In the terminal a control is a hint to type, and nothing there goes stale."""
    return line if board.at_one_screen else spaced(str(pin_of(board)), line)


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
    if board.at_one_screen:
        line = line.replace(" > ", " ")  # which a shell would take for its own
        line = spaced(fortify_word(board.position, move), line)
    where = Show.PUBLIC if isinstance(move, Invade) else show
    return Button(label, command, spaced(word, pinned(board, line)), where, style)
