"""Tying a control to the moment of the game that it was made for.

A control's line is *pinned*: `after 7.12 siam india` is good only while entry 12 is the latest
move of game 7. Buttons already posted hold this form, so it does not change.
"""

import re
from typing import NamedTuple, TypeVar

from bot.log.boards import Board
from bot.log.entries import Game
from bot.messages import Button, Life, Menu
from engine.text import spaced

Control = TypeVar("Control", Button, Menu)

_PIN = re.compile(r"after (\d{1,18})\.(\d{1,18})(?: |$)")


class Pin(NamedTuple):
    game: int
    number: int

    def __str__(self) -> str:
        return f"after {self.game}.{self.number}"


def pin_of(board: Board) -> Pin:
    return Pin(board.game.id, board.progress.moved)


# Making controls. `word` is a sub-command's, which goes before the pin.


def for_this_move(board: Board, control: Control, word: str = "") -> Control:
    """The control, good until the next move is made."""
    return _pinned(board, control, word, pin_of(board), _move(board))


def for_this_turn(board: Board, control: Control, word: str = "") -> Control:
    pin = Pin(board.game.id, board.progress.turn_entry)
    return _pinned(board, control, word, pin, _turn(board))


def for_this_game(board: Board, control: Control, word: str = "") -> Control:
    return _pinned(board, control, word, pin_of(board), Life("game", board.game.id))


def for_this_lobby(game: Game, control: Control) -> Control:
    """A lobby has no moves, so its control's line ends with its game's id."""
    return control._replace(line=spaced(control.line, game.id), life=Life("lobby", game.id))


def live_controls(game: Game, board: Board | None) -> set[Life]:
    """The lives that have not run out in a game's channel."""
    if game.ended is not None:
        return set()
    if board is None:
        return {Life("lobby", game.id)}
    return {Life("game", game.id), _turn(board), _move(board)}


def _move(board: Board) -> Life:
    return Life("move", board.game.id, board.progress.moved)


def _turn(board: Board) -> Life:
    return Life("turn", board.game.id, board.progress.turn_entry)


def _pinned(board: Board, control: Control, word: str, pin: Pin, life: Life) -> Control:
    line = pinned_line(board, control.line, word, pin)
    return control._replace(line=line, life=life)


def pinned_line(board: Board, line: str, word: str, pin: Pin) -> str:
    """Where controls are lines to type they have no pin, since nothing there goes stale."""
    return spaced(word, "" if board.venue.typed_controls else str(pin), line)


# Reading their lines.


def unpinned(line: str) -> tuple[Pin | None, str]:
    found = _PIN.match(line.strip())
    if found is None:
        return None, line
    return Pin(int(found[1]), int(found[2])), found.string[found.end() :]


def pin_in(line: str) -> Pin | None:
    """The pin of a whole line, where it may follow a sub-command's word."""
    return unpinned(re.sub("^(?!after )[a-z]+ ", "", line.strip()))[0]


def as_shown(line: str) -> str:
    """A whole line without its pin, for a player to read."""
    return re.sub(rf"^([a-z]+ )?{_PIN.pattern}", r"\1", line)
