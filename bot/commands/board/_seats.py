"""Coming and going: `/game join`, `/game resign`, `/game open` and `/game list`."""

import re
from typing import NamedTuple

from bot.commands.board import _lobby as lobby
from bot.commands.board._turn import Order, answer_to, change, make, seat_in_play
from bot.commands.board._voting import vote
from bot.log.boards import Board
from bot.log.events import Change
from bot.log.pins import unpinned
from bot.log.votes import Motion, Proposal
from bot.messages import Player, Refusal, Reply, alias
from bot.pipeline.boards import board_here, board_of
from bot.pipeline.command import Action, nothing_after
from bot.pipeline.context import Context
from bot.views.board import seats
from bot.views.board.choices import (
    OFFER,
    TO_A_COMPUTER,
    whether_to_hand_over,
    whether_to_resign,
    which_seat,
)
from bot.views.board.lines import CONFIRM
from bot.views.board.votes import WITHDRAW
from bot.views.map import look
from bot.views.markup import quote, who
from engine import RiskError
from engine.board import Resign
from engine.grammar.mentions import MENTION
from engine.text import split_note

_MOST_LISTED = 25
_HEIR = re.compile(rf"(?:\bto )?({MENTION.pattern})$")


class Taking(NamedTuple):
    board: Board
    seats: list[int]  # that the asker may have
    sure: bool


async def _read_join(line: str, context: Context) -> lobby.Lobby | Taking:
    game, named = await context.running(), split_note(unpinned(line)[1])[0].lower()
    from_a_lobby = named.isdecimal()  # whose Join names its game
    this_game = game and game.options and (not from_a_lobby or named == str(game.id))
    if not this_game or await lobby.lobby_here(context):
        return await lobby.read_join(line, context)
    board = await board_here(context)
    free = await _open_to(board, context)
    if from_a_lobby:  # they meant to join a new game, so ask
        return Taking(board, free, sure=False)
    if not named:
        return Taking(board, free, sure=len(free) == 1)
    if chosen := [seat for seat in free if look(seat).name.lower() == named]:
        return Taking(board, chosen, sure=True)
    raise RiskError(
        "That seat is not open to you.", *(f"join {look(s).name.lower()}" for s in free)
    )


async def _open_to(board: Board, context: Context) -> list[int]:
    """The seats that the asker may take: their own again, or if they are new, any on offer."""
    player, attendance = context.request.player, board.progress.attendance
    if not board.in_play:
        raise Refusal("The game is over.")
    if any(attendance[seat].vacant for seat in board.people):
        raise Refusal("A computer is just taking a seat over. Try again in a moment.")
    playing = board.position.playing
    promised = {seat: entry for seat in playing if (entry := attendance[seat].promised)}
    loose = sorted({*board.open_seats, *board.minded_seats, *promised})
    if own := [seat for seat in loose if board.person(seat).key == board.acting(seat, player).key]:
        return own
    if board.seat_of(player) in playing:
        raise Refusal("You have a seat already.")
    free = board.open_seats
    for seat, entry in promised.items():
        if (await context.entry(entry)).note == f"<@{player.key}>":
            free.append(seat)
    if not free:
        raise Refusal(f"The game here has begun, and no seat is open to you. {_instead(board)}")
    if _has_played(player, board):
        raise Refusal("You have played in this game, so you can't take another seat in it.")
    return free


def _instead(board: Board) -> str:
    if board.minded_seats:
        return "An absent player's seat stays theirs, unless the table votes with `/game open`."
    return "`/map` shows the board."


def _has_played(player: Player, board: Board) -> bool:
    return any(each.key == player.key for _, each in board.sittings)


async def _join(asked: lobby.Lobby | Taking, context: Context) -> Reply:
    if isinstance(asked, lobby.Lobby):
        return await lobby.join(asked, context)
    board, (seat, *_), sure = asked
    if not sure:
        return which_seat(board, asked.seats)
    holder = board.player(seat)
    player = board.acting(seat, context.request.player)
    if holder.key == player.key:
        return seats.kept(await change(board, seat, Change.KEPT, player, context), seat)
    return seats.taken(await change(board, seat, Change.TAKEN, player, context), seat, holder)


class Leaving(NamedTuple):
    board: Board
    seat: int
    answer: str
    heir: Player | None  # the one person to whom the seat is to go


async def _read_resign(line: str, context: Context) -> Leaving:
    board, words = await board_here(context), split_note(line)[0]
    named = None if board.venue.shared_screen else _HEIR.search(words)
    rest = words[: named.start()] if named else line
    answer = answer_to("resign", rest, context, CONFIRM, TO_A_COMPUTER, OFFER)
    if not board.in_play:
        raise Refusal("The game is over.")
    seat = seat_in_play(board, context)
    return Leaving(board, seat, answer, await _heir(named[1], board, context) if named else None)


async def _heir(mention: str, board: Board, context: Context) -> Player:
    heir = await context.player(mention)
    if not heir.key.isdecimal():  # anybody could take that nickname
        raise Refusal(
            f"I don't know who {quote(mention)} is. "
            "Paste their mention, or have them `/roll` here once, and try again."
        )
    if _has_played(heir, board):
        raise Refusal(f"{who(heir)} has played in this game, so can't take another seat in it.")
    return heir


async def _resign(asked: Leaving, context: Context) -> Reply:
    board, seat, answer, heir = asked
    player = board.acting(seat, context.request.player)
    if heir and answer == OFFER:  # as a note, the name is erased with its bearer
        after = await change(board, seat, Change.PROMISED, player, context, f"<@{heir.key}>")
        return seats.promised(after, seat, heir)
    if heir:
        return seats.showing_partners_cards(whether_to_hand_over(board, heir), board, seat)
    if answer == CONFIRM:
        return await make(Order(board, Resign(seat), "", pinned=True), context)
    if answer == TO_A_COMPUTER:
        return seats.left(await change(board, seat, Change.LEFT, player, context), seat)
    if answer == OFFER and not board.venue.shared_screen:
        return seats.offered(await change(board, seat, Change.OFFERED, player, context), seat)
    return seats.or_concede(whether_to_resign(board, seat), board, seat)


class Opening(NamedTuple):
    board: Board
    seat: int
    answer: str


async def _read_open(line: str, context: Context) -> Opening:
    """Read `red` or `@Ann`, which may be left out if only one player is away."""
    board = await board_here(context)
    if board.venue.shared_screen:
        raise Refusal("At one screen, `/game join` takes a seat back for whoever is there.")
    named, _, rest = split_note(unpinned(line)[1])[0].lower().partition(" ")
    away = [seat for seat in board.minded_seats if seat not in board.open_seats]
    if not away:
        raise Refusal("No seat is being kept for an absent player.")
    chosen = [seat for seat in away if not named or named in _names_of(board, seat)]
    if len(chosen) != 1:
        lines = (f"open {look(seat).name.lower()}" for seat in away)
        raise RiskError("Name the seat of a player who is away.", *lines)
    if board.majority(Motion(Proposal.OPEN, chosen[0])) > len(board.people):
        raise Refusal("It takes two players to give a seat away, so the computer plays on.")
    return Opening(board, chosen[0], answer_to("open", rest, context, CONFIRM, WITHDRAW))


def _names_of(board: Board, seat: int) -> list[str]:
    person = board.person(seat)
    return [look(seat).name.lower(), alias(person.name), f"<@{person.key}>"]


async def _open(asked: Opening, context: Context) -> Reply:
    board, seat, answer = asked

    async def opened(after: Board) -> Reply:
        return seats.opened(after, seat)

    return await vote(board, Motion(Proposal.OPEN, seat), answer, context, opened)


async def _list(_: None, context: Context) -> Reply:
    player, store = context.request.player, context.store
    if context.request.origin.terminal:
        raise Refusal("A terminal holds one game at a time. `/game status` shows it.")
    games = [g for g in await store.games.sat_in(player) if g.place.server == context.place.server]
    boards, lobbies = [], []
    for game in games[-_MOST_LISTED:]:
        board = await board_of(game, store, context.work)
        if board is None:
            lobbies.append(game)
        elif _has_a_stake(player, board):
            boards.append(board)
    return seats.own_games(player, boards, lobbies)


def _has_a_stake(player: Player, board: Board) -> bool:
    """Whether they can still win: their seat is in the game, or a partner's is."""
    position = board.position
    seats = (seat for playing in position.playing for seat in position.side(playing))
    return any(board.person(seat).key == player.key for seat in seats)


JOIN = Action(_read_join, _join)
RESIGN = Action(_read_resign, _resign)
OPEN = Action(_read_open, _open)
LIST = Action(nothing_after("list"), _list)
