"""What any game comes to: its highlights, its fingerprint, and for a board its stored result."""

from bot.log.audit.fingerprint import fingerprint_of
from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.results import ResultRecord, result_of
from bot.log.standings import highlights
from bot.log.store import Store
from bot.log.store.figures import Span
from bot.views.games import Summary


async def summed_up(game: Game, store: Store, last: int) -> Summary:
    """A game's highlights up to an entry. It reads them all, so call it as heavy work."""
    found = await highlights(store, game.place, Span(game.first, last, game.id))
    return Summary(found, await fingerprint_of(game, store))


async def stored_result(board: Board, store: Store) -> ResultRecord:
    """The result of a game that has ended, which is stored the first time that it is asked for."""
    result = board.game.result or result_of(board.position)
    if board.game.result is None:
        await store.games.keep_result(board.game, result)
    return result
