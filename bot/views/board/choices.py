"""The private questions that lead to a move by taps: where to, how many, and whether."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.log.pins import for_this_game, for_this_move, for_this_turn
from bot.messages import Button, Menu, Option, Player, Reply, Show
from bot.views.board.controls import MENU, counts, facing, partners_mark, territory_option
from bot.views.board.lines import CONFIRM, move_button, typed_as
from bot.views.board.words import listed, seat_name
from bot.views.formatting import percent
from bot.views.map import look
from bot.views.map.words import standing
from bot.views.markup import who
from engine.board import MOST_SKIPS, Fortify, Invade, Place
from engine.text import spaced

TO_A_COMPUTER, OFFER = "computer", "offer"  # the other answers to "Resign?"
_TARGET_BUTTONS, _COUNT_BUTTONS = 20, 10  # any others are in a menu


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
    """Buttons, which take one tap where a menu takes two. The front comes first."""
    position = board.position
    labels, armies = position.map.labels, position.armies

    def rank(name: str) -> tuple[bool, bool, int]:
        threat = sum(armies[enemy] for enemy in facing(position, name))
        return not threat, bool(partners_mark(position, name)), -threat

    def button(name: str) -> Button:
        label = spaced(partners_mark(position, name), f"{labels[name]} ({armies[name]:,})")
        to = Button(label, "move", f"{source} > {name}".lower(), Show.REPLACE)
        to = to._replace(style="primary") if facing(position, name) else to
        return for_this_move(board, to, "choose")

    targets = sorted(position.reachable(source), key=rank)
    others = [territory_option(position, name) for name in targets[_TARGET_BUTTONS:][:MENU]]
    menu = Menu("Somewhere else…", "move", f"{source.lower()} >", Show.REPLACE, others)
    return Reply(
        f"Fortify from **{source}** to where? That ends your turn.",
        buttons=list(map(button, targets[:_TARGET_BUTTONS])),
        menus=[for_this_move(board, menu, "choose")] if others else [],
    )


def how_many_to_fortify(board: Board, most: Fortify) -> Reply:
    offered = counts(1, most.armies, _COUNT_BUTTONS)
    buttons = [
        move_button(board, replace(most, armies=count), f"{count:,}", show=Show.REPLACE)
        for count in offered[1:]
    ]
    everybody = move_button(board, most, f"Move {most.armies:,}", "primary", Show.REPLACE)
    others = [replace(most, armies=n) for n in counts(1, most.armies) if n not in offered]
    options = [
        Option(f"{move.armies:,}", typed_as(move).line, f"leaves {most.armies + 1 - move.armies:,}")
        for move in others
    ]
    menu = for_this_move(board, Menu("Another number…", "move", "", Show.REPLACE, options))
    return Reply(
        f"How many move from **{most.source}** to **{most.target}**? That ends your turn.",
        buttons=[everybody, *buttons],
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
    cards = ", and your cards are discarded" if board.position.options.cards else ""
    body = [f"Your armies turn neutral{cards}. This can't be undone."]
    buttons = [yes_button(board, "Yes, resign")]
    if len(board.people) > 1:
        body.append("Or keep your seat in the game: a computer can play it.")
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
    options = board.position.options
    secrets = listed(["your cards"] * options.cards + ["your mission"] * options.missions)
    body = [spaced(secrets and f"They get {secrets}.", "The seat is yours until they take it.")]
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
