"""`/game review`, with the maps that it offers, and `/game ladder`.

Either may have many moves to play again. A command does a few seconds of that, keeps what it has
done, and offers to go on, so that its asker is never charged for long.
"""

import re
from functools import partial
from math import inf
from time import monotonic
from typing import NamedTuple

from bot.commands._sharing import private_until_shared
from bot.commands.board._starting import finished_game
from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.ladder import ladder_of
from bot.log.reviews import Reviewed, people_in, reviewed_through, with_one_more_judged
from bot.messages import Player, Refusal, Reply
from bot.pipeline.boards import NO_BOARD, board_of, earlier
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.table.results import stored_result
from bot.views.board.ladder import ladder, ladder_unfinished
from bot.views.board.mistakes import as_it_stood
from bot.views.board.review import review, review_unfinished
from engine import RiskError
from engine.text import split_note

LONGEST_WORK = 6.0  # seconds, which is well within a player's allowance
_AT_ONCE = 50  # moves


def _deadline(context: Context) -> float:
    """The terminal has nobody else to serve, and remembers no review."""
    return inf if context.request.origin.terminal else monotonic() + LONGEST_WORK


class ReviewRequest(NamedTuple):
    game: Game
    person: int | None = None  # whose game it opens with, if not the asker's


async def _read_review(line: str, context: Context) -> ReviewRequest:
    """Only the review's own buttons name a person, as in `7 for 2`."""
    if named := re.fullmatch(r"(\d+) for (\d{1,9})", line):
        return ReviewRequest(await finished_game(named[1], context), int(named[2]))
    return ReviewRequest(await finished_game(line, context))


async def _review(asked: ReviewRequest, context: Context) -> Reply:
    async with context.work.admitted():
        done, whole = await _reviewed(asked.game, context)
        if not whole:
            return review_unfinished(asked.game, done)
        board = await _last_board(asked.game, context)
    return review(board, done, _in_full(board, asked.person, context.request.player))


async def _last_board(game: Game, context: Context) -> Board:
    board = await board_of(game, context.store, context.work)
    if board is None:
        raise Refusal(NO_BOARD)
    return board


async def _reviewed(game: Game, context: Context) -> tuple[Reviewed, bool]:
    """The review as far as there is time for, and whether that is all of it."""
    store, work = context.store, context.work
    deadline, done = _deadline(context), store.reviews.of(game)
    sittings = await store.boards.sittings(game)
    while moves := await store.boards.moves(
        game, done.progress.number if done else game.first - 1, _AT_ONCE
    ):
        done = await work.compute(partial(reviewed_through, game, sittings, done, moves))
        assert done
        store.reviews.keep(game, done)
        if len(moves) == _AT_ONCE and monotonic() >= deadline:
            return done, False
    if done is None:  # a lobby that an earlier release closed
        raise Refusal(NO_BOARD)
    store.positions.keep(game, done.progress)
    while done.unjudged:
        done = await work.compute(partial(with_one_more_judged, done))
        store.reviews.keep(game, done)
        if done.unjudged and monotonic() >= deadline:
            return done, False
    return done, True


def _in_full(board: Board, named: int | None, asker: Player) -> list[int]:
    """The people whose games open the review. At a shared screen, all are asking."""
    people = people_in(board)
    if named is not None:
        if named not in people:
            raise Refusal("That game had no such player. `/game review` has a button for each.")
        return [named]
    if board.venue.shared_screen or len(people) == 1:
        return people
    return [each for each in people if board.sittings[each].player.key == asker.key][-1:]


async def _read_moment(line: str, context: Context) -> tuple[Game, int]:
    """Read `7 at 123`: a game that is over, and one of its entries."""
    if named := re.fullmatch(r"(\d+) at (\d{1,15})", line):
        game, entry = await finished_game(named[1], context), int(named[2])
        if entry in (each.number for each in await context.store.boards.moves(game, entry - 1, 1)):
            return game, entry
    raise Refusal("There is no such move. `/game review` has a button for each of its maps.")


async def _map_then(moment: tuple[Game, int], context: Context) -> Reply:
    game, entry = moment
    board = await _last_board(game, context)
    return as_it_stood(await earlier(board, context.store, context.work, entry=entry))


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
    share = f"ladder {page} # shared"  # the note tells it from More, whose line has only the page
    return private_until_shared(ladder(standings, page, request.player), request, share)


REVIEW = Action(_read_review, _review)
REVIEWED_MAP = Action(_read_moment, _map_then)
LADDER = Action(_read_page, _ladder)
