"""Coming and going: `/game join`, `/game resign` and `/game list`."""

from typing import NamedTuple

from bot.commands.board import _lobby as lobby
from bot.commands.board._turn import Order, answer_to, change, make, seat_in_play
from bot.log.boards import Board
from bot.log.events import Change
from bot.log.pins import unpinned
from bot.messages import Player, Refusal, Reply
from bot.pipeline.boards import board_here, board_of
from bot.pipeline.command import Action, nothing_after
from bot.pipeline.context import Context
from bot.views.board import seats
from bot.views.board.choices import OFFER, TO_A_COMPUTER, whether_to_resign, which_seat
from bot.views.board.lines import CONFIRM
from bot.views.map import look
from engine import RiskError
from engine.board import Resign
from engine.text import split_note

_MOST_LISTED = 25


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
    free = _open_to(context.request.player, board)
    if from_a_lobby:  # they meant to join a new game, so ask
        return Taking(board, free, sure=False)
    if not named:
        return Taking(board, free, sure=len(free) == 1)
    if chosen := [seat for seat in free if look(seat).name.lower() == named]:
        return Taking(board, chosen, sure=True)
    raise RiskError(
        "That seat is not open to you.", *(f"join {look(s).name.lower()}" for s in free)
    )


def _open_to(player: Player, board: Board) -> list[int]:
    """The seats that a player may take: their own again, or any open one if they are new."""
    if not board.in_play:
        raise Refusal("The game is over.")
    if board.venue.shared_screen and board.open_seats:
        return board.open_seats
    if own := [seat for seat in board.open_seats if board.person(seat).key == player.key]:
        return own
    if board.seat_of(player) in board.position.playing:
        raise Refusal("You have a seat already.")
    if not board.open_seats:
        raise Refusal("The game here has begun, and no seat is open. `/map` shows the board.")
    if any(each.key == player.key for _, each in board.sittings):
        raise Refusal("You have played in this game, so you can't take another seat in it.")
    return board.open_seats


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


async def _read_resign(line: str, context: Context) -> Leaving:
    board = await board_here(context)
    answer = answer_to("resign", line, context, CONFIRM, TO_A_COMPUTER, OFFER)
    if not board.in_play:
        raise Refusal("The game is over.")
    return Leaving(board, seat_in_play(board, context), answer)


async def _resign(asked: Leaving, context: Context) -> Reply:
    board, seat, answer = asked
    player = board.acting(seat, context.request.player)
    if answer == CONFIRM:
        return await make(Order(board, Resign(seat), "", pinned=True), context)
    if answer == TO_A_COMPUTER:
        return seats.left(await change(board, seat, Change.LEFT, player, context), seat)
    if answer == OFFER and not board.venue.shared_screen:
        return seats.offered(await change(board, seat, Change.OFFERED, player, context), seat)
    return whether_to_resign(board, seat)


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
        elif any(board.person(seat).key == player.key for seat in board.position.playing):
            boards.append(board)
    return seats.own_games(player, boards, lobbies)


JOIN = Action(_read_join, _join)
RESIGN = Action(_read_resign, _resign)
LIST = Action(nothing_after("list"), _list)
