"""What the channel hears when a player acts off the board, and the list of one's games."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.pins import for_this_game
from bot.log.votes import Proposal
from bot.messages import Button, Player, Reply, Show
from bot.views.board.choices import take_button
from bot.views.board.turns import time_left
from bot.views.board.words import listed, seat_name
from bot.views.formatting import dotted
from bot.views.map import look
from bot.views.map.words import standing
from bot.views.markup import channel, moment, ping, quote, who
from engine.board import MOST_SKIPS


def skipped(board: Board, by: Player) -> Reply:
    """Say that a player has been skipped. `board` is as that left it."""
    seat = board.position.turn.seat
    name, whose = seat_name(board, seat), "" if by == board.player(seat) else f" by {who(by)}"
    if board.progress.activity:
        return Reply(f"{name}'s turn is ended{whose}")
    misses = board.progress.attendance[seat].misses
    return Reply(f"{name} is skipped{whose}: {misses} of {MOST_SKIPS}")


def or_concede(asked: Reply, board: Board, seat: int) -> Reply:
    """The question whether to resign, for a player who would leave a partner behind."""
    if not (partners := _partners(board, seat)):
        return asked
    said = (
        f"If you resign, {partners} would play on without your land. "
        "**Concede** asks your whole team to give up."
    )
    concede = for_this_game(board, Button("Concede", "game", "", Show.PUBLIC), Proposal.CONCEDE)
    *answers, no = asked.buttons
    asked = replace(asked, body=[*asked.body, said], buttons=[*answers, concede, no])
    return showing_partners_cards(asked, board, seat)


def showing_partners_cards(asked: Reply, board: Board, seat: int) -> Reply:
    """A question about giving a seat away, with what its new player would see."""
    partners = _partners(board, seat)
    if not (partners and board.position.options.cards) or board.venue.shared_screen:
        return asked
    return replace(
        asked, body=[*asked.body, f"Whoever has your seat sees the cards of {partners}."]
    )


def _partners(board: Board, seat: int) -> str:
    """The names of those who are still in."""
    position = board.position
    others = (each for each in position.playing if each != seat)
    return listed([seat_name(board, each) for each in others if position.friends(seat, each)])


def _with_partners(board: Board, seat: int) -> list[str]:
    partners = _partners(board, seat)
    return [f"It is on a team with {partners}."] if partners else []


def offered(board: Board, seat: int) -> Reply:
    return Reply(
        f"{seat_name(board, seat)} **offers their seat**",
        [
            f"It has {standing(board.position, seat)}.",
            *_with_partners(board, seat),
            "Anybody who has not played in this game can take it. Until then they play on, "
            "and their own `/game join` withdraws the offer.",
        ],
        buttons=[take_button(board, seat, "Take the seat")],
    )


def promised(board: Board, seat: int, heir: Player) -> Reply:
    call = Reply(
        f"{ping(heir)}, press **Take the seat** to play on as {look(seat).name}.",
        pings=[heir],
        cause=f"{board.game.id}.seat.{seat}.{heir.key}",
    )
    return Reply(
        f"{seat_name(board, seat)} **offers their seat** to {who(heir)}",
        [
            f"It has {standing(board.position, seat)}.",
            *_with_partners(board, seat),
            "Until it is taken they play on, and their own `/game join` withdraws the offer.",
        ],
        buttons=[take_button(board, seat, "Take the seat")],
        then=call,
    )


def opened(board: Board, seat: int) -> Reply:
    return Reply(
        f"**{look(seat).name}'s seat is open**",
        [
            f"It has {standing(board.position, seat)}.",
            *_with_partners(board, seat),
            f"Anybody who has not played in this game can take it, or {who(board.person(seat))}.",
        ],
        buttons=[take_button(board, seat, "Take the seat")],
    )


def kept(board: Board, seat: int) -> Reply:
    return Reply(f"{seat_name(board, seat)} **keeps their seat**")


def left(board: Board, seat: int) -> Reply:
    return Reply(
        f"{seat_name(board, seat)} **leaves their seat to a computer**",
        ["It stays theirs, and their `/game join` takes it back."],
    )


def taken(board: Board, seat: int, predecessor: Player) -> Reply:
    return Reply(
        f"{seat_name(board, seat)} **takes over** from {who(predecessor)}",
        [f"{look(seat).name} has {standing(board.position, seat)}.", *_with_partners(board, seat)],
        buttons=[Button("Map", "map", "", Show.PRIVATE)],
    )


def paused(board: Board, by: Player) -> Reply:
    return Reply(
        f"{who(by)} **pauses the clock**",
        [f"{time_left(board)} Play can go on, and `/game resume` starts it sooner."],
    )


def resumed(board: Board, by: Player) -> Reply:
    turn = f"It is {seat_name(board, board.position.turn.seat)}'s turn."
    return Reply(f"{who(by)} **starts the clock again**", [f"{turn} {time_left(board)}"])


def own_games(player: Player, boards: Sequence[Board], lobbies: Sequence[Game]) -> Reply:
    """Those that wait for the player come first, the most pressing at the top."""

    def waits_for_others(board: Board) -> bool:
        return board.seat_of(player) != board.position.turn.seat

    def line(board: Board) -> str:
        seat = board.seat_of(player)
        if seat is None:
            state = "a computer has your seat"
        elif board.position.seats[seat].out:
            state = "you are out, but your team plays on"
        elif waits_for_others(board):
            state = f"{seat_name(board, board.position.turn.seat)}'s turn"
        else:
            running = board.has_clock and board.game.paused is None
            state = dotted("**your turn**", f"time is up {moment(board.deadline)}" * running)
        pause = "" if board.game.paused is None else "paused"
        partners = "" if seat is None else _partners(board, seat)
        team = partners and f"with {partners}"
        return dotted(channel(board.place.channel), quote(board.game.name), state, team, pause)

    in_order = sorted(boards, key=lambda b: (waits_for_others(b), not b.has_clock, b.deadline))
    lines = [
        *map(line, in_order),
        *(dotted(channel(game.place.channel), quote(game.name), "not begun") for game in lobbies),
    ]
    if not lines:
        return Reply("You are in no game here. `/game start solo` begins one.", private=True)
    return Reply("Your games here", lines, private=True)
