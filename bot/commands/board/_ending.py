"""`/game end` for a lobby, which closes, and for a board, whose players must agree."""

from dataclasses import replace
from typing import NamedTuple

from bot.commands.board._lobby import Lobby, check_in_charge, lobby_here
from bot.commands.board._turn import answer_to, change
from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.events import Change
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged
from bot.views.board import seats
from bot.views.board.choices import whether_to_end
from bot.views.board.lines import CONFIRM
from bot.views.board.lobby import lobby_closed
from bot.views.markup import who


class Ending(NamedTuple):
    board: Board
    seat: int | None  # the asker's, if they have a vote
    answer: str
    agreed: list[int]  # the seats, once the asker has
    needed: int  # 0: the asker needs nobody


async def _read(line: str, context: Context) -> Lobby | Ending:
    request, now = context.request, context.store.now()
    answer = answer_to("end", line, context, CONFIRM, seats.WITHDRAW)
    if found := await lobby_here(context):
        check_in_charge(found, context, "close this lobby")
        return found
    board = await board_here(context)
    seat = board.seat_of(request.player)
    if board.venue.shared_screen or not board.in_play:
        return Ending(board, None, CONFIRM, [], 0)
    alone = request.rights.moderator or board.abandoned(now)
    seat = seat if seat in board.people else None
    if seat is None and (not alone or answer == seats.WITHDRAW):
        raise Refusal("Only those who are still playing, or a moderator, can end this game.")
    agreed = sorted({*board.agreed_to_end(now), *([] if seat is None else [seat])})
    return Ending(board, seat, answer, agreed, 0 if alone else len(board.people) // 2 + 1)


async def _end(asked: Lobby | Ending, context: Context) -> Reply:
    player = context.request.player
    if isinstance(asked, Lobby):
        return lobby_closed(await _ended(asked.game, context), player)
    board, seat, answer, agreed, needed = asked
    if not answer and len(agreed) < needed and seat in board.agreed_to_end(context.store.now()):
        return replace(seats.voted(board, agreed, needed), private=True)
    if not answer:
        return whether_to_end(board, max(0, needed - len(agreed)))
    if seat is not None and answer == seats.WITHDRAW:
        return seats.plays_on(await change(board, seat, Change.PLAYS_ON, player, context), seat)
    if seat is not None and len(agreed) < needed:
        board = await change(board, seat, Change.VOTED, player, context)
        return replace(seats.voted(board, agreed, needed), then=seats.call_to_vote(board, agreed))
    await _ended(board.game, context)
    together = f", with {len(agreed)} of {len(board.people)} agreed" if needed > 1 else ""
    return Reply(f"{who(player)} **ends the game**{together}")


async def _ended(game: Game, context: Context) -> Game:
    """End a game. The referee then posts a board's ending, with its seed."""
    await context.request.acknowledge()
    if ended := await context.store.games.end(game):
        return ended
    raise LogChanged


END = Action(_read, _end)
