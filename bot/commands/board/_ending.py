"""`/game end` for a lobby or a board, and `/game concede` for a team. Players must agree."""

import re
from typing import NamedTuple

from bot.commands.board._lobby import Lobby, check_in_charge, lobby_here
from bot.commands.board._turn import answer_to, seat_in_play
from bot.commands.board._voting import vote
from bot.log import votes
from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.pins import unpinned
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged
from bot.views.board.lines import CONFIRM
from bot.views.board.lobby import lobby_closed
from bot.views.board.votes import OUTRIGHT, WITHDRAW, or_outright, whether_to_end_outright
from bot.views.board.words import side_name
from bot.views.markup import who

_TEAM = re.compile(r"team ([1-9])\b *", re.IGNORECASE)


class Ending(NamedTuple):
    board: Board
    answer: str
    has_a_vote: bool
    alone: bool  # the asker may end it outright


async def _read(line: str, context: Context) -> Lobby | Ending:
    request = context.request
    answer = answer_to("end", line, context, CONFIRM, WITHDRAW, OUTRIGHT)
    if found := await lobby_here(context):
        check_in_charge(found, context, "close this lobby")
        return found
    board = await board_here(context)
    if board.venue.shared_screen or not board.in_play:
        return Ending(board, OUTRIGHT, has_a_vote=False, alone=True)
    has_a_vote = board.seat_of(request.player) in board.people
    alone = request.rights.moderator or board.abandoned(context.store.now())
    if not has_a_vote and (not alone or answer == WITHDRAW):
        raise Refusal("Only those who are still playing, or a moderator, can end this game.")
    if answer == OUTRIGHT and not alone:
        raise Refusal("Only a moderator can end this game with no vote.")
    return Ending(board, answer, has_a_vote, alone)


async def _end(asked: Lobby | Ending, context: Context) -> Reply:
    player = context.request.player
    if isinstance(asked, Lobby):
        return lobby_closed(await _ended(asked.game, context), player)

    async def end(board: Board) -> Reply:
        await _ended(board.game, context)
        return Reply(f"{who(player)} **ends the game**")

    board, answer, has_a_vote, alone = asked
    if answer == OUTRIGHT:
        return await end(board)
    if not has_a_vote:
        return whether_to_end_outright(board)
    reply = await vote(board, votes.END, answer, context, end)
    also_outright = alone and not answer and board.majority(votes.END) > 1
    return or_outright(reply, board) if also_outright else reply


async def _ended(game: Game, context: Context) -> Game:
    """End a game. The referee then posts a board's ending, with its seed."""
    await context.request.acknowledge()
    if ended := await context.store.games.end(game):
        return ended
    raise LogChanged


class Conceding(NamedTuple):
    board: Board
    seat: int
    motion: votes.Motion
    answer: str


async def _read_concede(line: str, context: Context) -> Conceding:
    """A button's line names its team. A typed one need not."""
    board, line = await board_here(context), unpinned(line)[1]
    if not board.position.teams:
        raise Refusal("This game has no teams. `/game resign` gives it up for you alone.")
    seat, named = seat_in_play(board, context), _TEAM.match(line)
    side = int(named[1]) - 1 if named else board.position.options.side_of(seat)
    answer = answer_to(
        "concede", line[named.end() :] if named else line, context, CONFIRM, WITHDRAW
    )
    return Conceding(board, seat, votes.Motion(votes.Proposal.CONCEDE, side=side), answer)


async def _concede(asked: Conceding, context: Context) -> Reply:
    """Once the vote is carried, the referee resigns each seat of the side."""

    async def conceded(board: Board) -> Reply:
        return Reply(f"{side_name(board, asked.seat)} **concedes**")

    return await vote(asked.board, asked.motion, asked.answer, context, conceded)


END = Action(_read, _end)
CONCEDE = Action(_read_concede, _concede)
