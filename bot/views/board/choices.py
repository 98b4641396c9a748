"""The private questions that lead to a move by taps: where to, how many, and whether."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.log.pins import for_this_game, for_this_move, for_this_turn
from bot.messages import Button, Menu, Option, Player, Reply, Show
from bot.views.board.controls import MENU, counts, territory_option
from bot.views.board.lines import CONFIRM, move_button, typed_as
from bot.views.board.words import seat_name
from bot.views.formatting import percent
from bot.views.map import look
from bot.views.map.words import standing
from bot.views.markup import who
from engine.board import MOST_SKIPS, Fortify, Invade, Place

TO_A_COMPUTER, OFFER = "computer", "offer"  # the other answers to "Resign?"


def how_many_to_place(board: Board, name: str) -> Reply:
    turn, there = board.position.turn, board.position.armies[name]
    moves = [Place(turn.seat, ((name, count),)) for count in counts(1, turn.to_place)[::-1]]
    options = [
        Option(f"{move.total:,}", typed_as(move).line, f"makes {there + move.total:,}")
        for move in moves
    ]
    return Reply(
        f"How many of your {turn.to_place:,} go on **{name}**?",
        menus=[for_this_move(board, Menu("Place…", "place", "", Show.REPLACE, options))],
    )


def where_to_fortify(board: Board, source: str) -> Reply:
    position = board.position
    targets = sorted(position.reachable(source), key=lambda name: not position.enemies(name))
    options = [territory_option(position, name) for name in targets[:MENU]]
    menu = Menu("To…", "move", f"{source.lower()} >", Show.REPLACE, options)
    return Reply(
        f"Fortify from **{source}** to where? That ends your turn.",
        menus=[for_this_move(board, menu, "choose")],
    )


def how_many_to_fortify(board: Board, most: Fortify) -> Reply:
    fewer = [Fortify(most.seat, most.source, most.target, n) for n in counts(1, most.armies)[1:]]
    options = [
        Option(f"{move.armies:,}", typed_as(move).line, f"leaves {most.armies + 1 - move.armies:,}")
        for move in fewer
    ]
    menu = for_this_move(board, Menu("Fewer…", "move", "", Show.REPLACE, options))
    return Reply(
        f"How many move from **{most.source}** to **{most.target}**? That ends your turn.",
        buttons=[move_button(board, most, f"Move {most.armies:,}", "primary", Show.REPLACE)],
        menus=[menu] if options else [],
    )


def how_far_to_attack(board: Board, move: Invade, chance: float) -> Reply:
    """For a risky attack picked from the menu, where a slip could not be taken back."""
    position, (target,) = board.position, move.targets
    armies, defenders = position.armies[move.source], position.armies[target]
    keeps = sorted({keep for share in range(1, 5) if 1 < (keep := armies * share // 5) < armies})
    stops = [
        Option(f"Stop with {keep:,} left", typed_as(replace(move, keep=keep)).line)
        for keep in keeps
    ]
    buttons = [move_button(board, move, "To the end", "primary")]
    if armies > 2:
        buttons.append(move_button(board, replace(move, rounds=1), "One round"))
    menu = for_this_move(board, Menu("Stop with some left…", "attack", "", Show.PUBLIC, stops))
    return Reply(
        f"**{percent(chance, 0)}** to take {target} ({armies:,} v {defenders:,}). How far?",
        buttons=buttons,
        menus=[menu] if stops else [],
        private=True,
    )


def whether_to_skip(board: Board) -> Reply:
    seat = board.position.turn.seat
    if board.progress.activity:
        cost = "They have moved, so a computer only ends the turn for them, and it is no miss."
    elif board.progress.attendance[seat].misses + 1 >= MOST_SKIPS:
        cost = f"That makes {MOST_SKIPS} misses in a row, so a computer takes their seat."
    else:
        cost = f"A computer places their armies. After {MOST_SKIPS} in a row it takes their seat."
    yes = for_this_turn(board, yes_button(board, "Yes, skip"), "skip")
    return question(f"Skip {seat_name(board, seat)}'s turn?", [cost], [yes], "No, wait")


def whether_to_resign(board: Board, seat: int) -> Reply:
    body = ["Your armies turn neutral, and your cards are discarded. This can't be undone."]
    buttons = [yes_button(board, "Yes, resign")]
    if len(board.people) > 1:
        body.append("Or keep your side in the game: a computer can play it.")
        buttons.append(Button("Leave it to a computer", "game", TO_A_COMPUTER, Show.PUBLIC))
    if len(board.people) > 1 and not board.venue.shared_screen:
        body.append(
            "**Hand over** offers it to anybody new, and `/game resign @name` to one person. "
            "It is yours until it is taken."
        )
        buttons.append(Button("Hand over", "game", OFFER, Show.PUBLIC))
    answers = [for_this_game(board, button, "resign") for button in buttons]
    return question(f"Resign as {seat_name(board, seat)}?", body, answers, "No, play on")


def whether_to_hand_over(board: Board, heir: Player) -> Reply:
    body = ["They get your cards and your mission. The seat is yours until they take it."]
    line = f"{OFFER} <@{heir.key}>"
    yes = for_this_game(board, Button("Yes, hand over", "game", line, Show.PUBLIC), "resign")
    return question(f"Hand your seat to {who(heir)}?", body, [yes], "No, play on")


def which_seat(board: Board, seats: Sequence[int]) -> Reply:
    body = [f"{seat_name(board, seat)}: {standing(board.position, seat)}" for seat in seats]
    buttons = [take_button(board, seat, f"Take {look(seat).name}") for seat in seats]
    return Reply("Take a seat in this game?", body, buttons=buttons, asks=True, private=True)


def take_button(board: Board, seat: int, label: str) -> Button:
    button = Button(label, "game", look(seat).name.lower(), Show.PUBLIC, "primary")
    return for_this_game(board, button, "join")


def yes_button(board: Board, label: str) -> Button:
    """The terminal takes a dangerous button for an erasure's."""
    return Button(
        label, "game", CONFIRM, Show.PUBLIC, "secondary" if board.venue.typed_controls else "danger"
    )


def question(asked: str, body: Sequence[str], answers: Sequence[Button], no: str) -> Reply:
    buttons = [*answers, Button(no, "map", "", Show.REPLACE)]
    return Reply(asked, body, buttons=buttons, asks=True, private=True)
