"""The public message that follows a reply: the next turn, or the end of the game."""

from contextlib import suppress
from dataclasses import replace

from bot.commands.play._summing import end_game
from bot.log.boards import Board
from bot.messages import Refusal, Reply
from bot.pipeline.boards import Played, board_here
from bot.pipeline.context import Context
from bot.views.board.endings import armies_chart, with_last_map
from bot.views.board.turns import turn_begins


async def after_move(reply: Reply, played: Played, context: Context) -> Reply:
    if played.outcome.started:
        return replace(reply, then=turn_begins(played.board))
    if played.outcome.winner is None:
        return reply
    # A message has one picture, and the winner's has the map.
    return await with_untold(
        replace(reply, chart=armies_chart(played.board)), played.board, context
    )


async def with_untold(reply: Reply, board: Board, context: Context) -> Reply:
    """Add what the channel has yet to hear. If it can't be logged as told, the next asker tries."""
    if board.untold:
        with suppress(Refusal):
            if board.position.winner is not None:
                return replace(
                    reply, then=with_last_map(await end_game(board.game, context), board)
                )
            if await context.store.boards.tell(board.place, board.game):
                return replace(reply, then=turn_begins(board))
    return reply


async def with_untold_here(reply: Reply, context: Context) -> Reply:
    """The same, for a command that may have no board."""
    with suppress(Refusal):
        return await with_untold(reply, await board_here(context), context)
    return reply
