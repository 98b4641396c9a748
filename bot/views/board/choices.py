"""The private questions that lead to a move by taps: where to, how many, and whether."""

from typing import Literal

from bot.log.boards import Board
from bot.messages import Button, Menu, Option, Reply, Show
from bot.views.board.controls import MENU, counts, territory_option
from bot.views.board.lines import CONFIRM, move_button, pinned, typed_as
from bot.views.board.words import seat_name
from engine.board import MOST_SKIPS, Fortify, Place
from engine.text import spaced


def how_many_to_place(board: Board, name: str) -> Reply:
    turn, there = board.position.turn, board.position.armies[name]
    moves = [Place(turn.seat, ((name, count),)) for count in counts(1, turn.to_place)[::-1]]
    options = [
        Option(f"{move.total:,}", typed_as(move).line, f"makes {there + move.total:,}")
        for move in moves
    ]
    return Reply(
        f"How many of your {turn.to_place:,} go on **{name}**?",
        menus=[Menu("Place…", "place", pinned(board), Show.REPLACE, options)],
    )


def where_to_fortify(board: Board, source: str) -> Reply:
    position = board.position
    targets = sorted(position.reachable(source), key=lambda name: not position.enemies(name))
    options = [territory_option(position, name) for name in targets[:MENU]]
    line = spaced("choose", pinned(board, f"{source.lower()} >"))
    return Reply(
        f"Fortify from **{source}** to where? That ends your turn.",
        menus=[Menu("To…", "move", line, Show.REPLACE, options)],
    )


def how_many_to_fortify(board: Board, most: Fortify) -> Reply:
    fewer = [Fortify(most.seat, most.source, most.target, n) for n in counts(1, most.armies)[1:]]
    options = [
        Option(f"{move.armies:,}", typed_as(move).line, f"leaves {most.armies + 1 - move.armies:,}")
        for move in fewer
    ]
    return Reply(
        f"How many move from **{most.source}** to **{most.target}**? That ends your turn.",
        buttons=[move_button(board, most, f"Move {most.armies:,}", "primary", Show.REPLACE)],
        menus=[Menu("Fewer…", "move", pinned(board), Show.REPLACE, options)] if options else [],
    )


def whether_to_skip(board: Board) -> Reply:
    seat = board.position.turn.seat
    if board.position.seats[seat].skips + 1 == MOST_SKIPS:
        cost = f"That makes {MOST_SKIPS} in a row, so they are out, and their armies turn neutral."
    else:
        cost = f"They lose any armies not yet placed. After {MOST_SKIPS} in a row they are out."
    return _whether(board, "skip", f"Skip {seat_name(board, seat)}'s turn?", cost, "No, wait")


def whether_to_resign(board: Board, seat: int) -> Reply:
    cost = "Your armies turn neutral, and your cards are discarded. This can't be undone."
    return _whether(board, "resign", f"Resign as {seat_name(board, seat)}?", cost, "No, play on")


def _whether(board: Board, word: str, question: str, cost: str, no: str) -> Reply:
    style: Literal["secondary", "danger"] = "secondary" if board.at_one_screen else "danger"
    yes = Button(f"Yes, {word}", "game", f"{word} {pinned(board, CONFIRM)}", Show.PUBLIC, style)
    buttons = [yes, Button(no, "map", "", Show.REPLACE)]
    return Reply(question, [cost], buttons=buttons, asks=True, private=True)
