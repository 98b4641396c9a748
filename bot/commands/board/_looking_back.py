"""`/game review` and `/game ladder`.

Either may have many moves to play again. A command does a few seconds of that, keeps what it has
done, and offers to go on, so that its asker is never charged for long.
"""

from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic

from bot.commands.board._starting import finished_game
from bot.log.entries import Game
from bot.log.ladder import ladder_of
from bot.log.reviews import reviewed_through
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.boards import NO_BOARD, board_of
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.table.results import stored_result
from bot.views.board.ladder import ladder, ladder_unfinished
from bot.views.board.review import review, review_unfinished
from bot.views.markup import who
from engine import RiskError
from engine.text import split_note

LONGEST_WORK = 6.0  # seconds, which is well within a player's allowance
_AT_ONCE = 50  # moves


def _deadline(context: Context) -> float:
    """The terminal has nobody else to serve, and remembers no review."""
    return inf if context.request.origin.terminal else monotonic() + LONGEST_WORK


async def _review(game: Game, context: Context) -> Reply:
    store = context.store
    async with context.work.admitted():
        deadline, done = _deadline(context), store.reviews.of(game)
        while moves := await store.boards.moves(
            game, done.progress.number if done else game.first - 1, _AT_ONCE
        ):
            done = await context.work.compute(partial(reviewed_through, game, done, moves))
            assert done
            store.reviews.keep(game, done)
            if len(moves) == _AT_ONCE and monotonic() >= deadline:
                return review_unfinished(game, done.progress)
        if done:
            store.positions.keep(game, done.progress)
        board = await board_of(game, store, context.work)
    if done is None or board is None:  # a lobby that an earlier release closed
        raise Refusal(NO_BOARD)
    return review(board, done.review)


async def _read_page(line: str, context: Context) -> int:
    page = split_note(line)[0] or "1"
    if not (page.isdecimal() and len(page) < 7 and int(page)):
        raise RiskError("`ladder` takes nothing after it, or the number of a page.", "ladder")
    return int(page)


async def _ladder(page: int, context: Context) -> Reply:
    """It counts only the channels that the asker can read, so it is private until they share it."""
    store, work, request = context.store, context.work, context.request
    async with work.admitted():
        deadline, unstored = _deadline(context), await store.results.unstored(context.place)
        for count, (place, id_) in enumerate(unstored):
            if count and monotonic() >= deadline:
                return ladder_unfinished(len(unstored) - count)
            game = await store.games.numbered(place, id_)
            if board := game and await board_of(game, store, work):
                await stored_result(board, store)
        games = await store.results.stored(context.place, await context.readable_channels())
        standings = await work.compute(partial(ladder_of, games))
    reply = ladder(standings, page, request.player)
    if request.origin.pressed and request.show is Show.PUBLIC:
        return replace(reply, body=[*reply.body, f"Shared by {who(request.player)}."])
    share = context.place.venue.shortcuts(Button("Share", "game", f"ladder {page}", Show.PUBLIC))
    return replace(reply, private=True, buttons=[*reply.buttons, *share])


REVIEW = Action(finished_game, _review)
LADDER = Action(_read_page, _ladder)
