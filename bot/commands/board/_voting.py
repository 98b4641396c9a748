"""Deciding something by a vote of the people who are still playing."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.commands.board._turn import change
from bot.log.boards import Board
from bot.log.votes import Motion, Stance, Vote
from bot.messages import Refusal, Reply
from bot.pipeline.context import Context
from bot.views.board import votes


async def vote(
    board: Board,
    motion: Motion,
    answer: str,
    context: Context,
    carried: Callable[[Board], Awaitable[Reply]],
) -> Reply:
    """Cast the asker's vote: `CONFIRM` is for, `WITHDRAW` is against, and no answer asks first.

    `carried` does what was voted for, once the deciding vote is in the log.
    """
    player, now = context.request.player, context.store.now()
    seat = board.seat_of(player)
    if not board.in_play:
        raise Refusal("The game is over.")
    if seat is None or seat not in board.people:
        raise Refusal("Only those who are still playing have a vote.")
    if seat not in board.voters(motion):
        raise Refusal("That is for the other team to decide.")
    player, cast = board.acting(seat, player), board.votes_on(motion, now)
    agreed = sorted({*board.agreed_to(motion, now), seat})
    more = board.votes_missing(motion, agreed)

    if answer == votes.WITHDRAW:
        if cast.get(seat) is Stance.AGAINST:
            return replace(votes.against(board, motion, seat), private=True)
        await change(board, seat, Vote(Stance.AGAINST, motion), player, context)
        return votes.against(board, motion, seat)
    if more and cast.get(seat) is Stance.FOR:
        return replace(votes.tally(board, motion, agreed), private=True)
    if not answer:
        return votes.whether_to(board, motion, more)
    stance = Stance.FOR if more else Stance.DECIDING
    after = await change(board, seat, Vote(stance, motion), player, context)
    if not more:
        return votes.with_count(await carried(after), board, motion, agreed)
    # A vote that is withdrawn still stands as one against, so nobody can call the table twice.
    call = None if cast else votes.call(after, motion, seat)
    return replace(votes.tally(after, motion, agreed), then=call)
