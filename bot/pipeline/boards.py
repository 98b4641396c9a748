"""How a board is got from the log: as it stands, or as it stood."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.progress import Logged, Progress, replay_moves
from bot.log.store import Store
from bot.messages import Refusal
from bot.pipeline.context import Context
from bot.pipeline.scheduler import Work

NO_BOARD = "There is no board here. `/game start board` sets one up."
NOT_BEGUN = "The board game here has not begun yet. `/game status` shows its lobby."
_OVER = "The board game here is over. `/map` shows it, and `/game start board` sets up another."
_ERASED = "That game is being erased."
_FEW_MOVES = 20  # so many are played again in a few milliseconds
_AT_ONCE = 250


async def board_here(context: Context, or_last: bool = False) -> Board:
    """The running game's board, or a refusal that says how to get one.

    With `or_last`, a game that has ended will do, until another is dealt.
    """
    running = await context.running()
    game = running or await context.store.games.latest(context.place)
    if or_last and game and game.lobby:
        game = await context.store.games.last_played(context.place) or game
    if game is None or game.options is None:
        raise Refusal(NO_BOARD)
    if not running and not or_last:
        dealt = game.last is not None and game.last >= game.first
        raise Refusal(_OVER if dealt else NO_BOARD)
    if (
        context.board is None or context.board.game.id != game.id
    ):  # autocomplete asks for every choice
        context.board = await board_of(game, context.store, context.work)
    if context.board is None:
        raise Refusal(NOT_BEGUN if game.ended is None else NO_BOARD)
    return context.board


async def board_of(game: Game, store: Store, work: Work) -> Board | None:
    """A game's board as it stands. None: it has none, or has not been dealt."""
    if game.options is None or game.lobby:
        return None
    progress = store.positions.of(game)
    news = await store.boards.moves(game, _after(game, progress), _FEW_MOVES + 1)
    if len(news) > _FEW_MOVES:
        async with work.admitted():
            progress = await _played_on(game, store.positions.of(game), store, work)
    elif news:
        progress = _through(game, progress, news)
    if progress is None:
        return None
    store.positions.keep(game, progress)
    return await _seated(game, progress, store)


async def earlier(
    board: Board, store: Store, work: Work, turns: int | None = None, entry: int | None = None
) -> Board:
    """The board after so many turns, or just after an entry."""

    def short_by(progress: Progress) -> int:
        return (entry or 0) - progress.number if turns is None else turns - progress.turns_finished

    game = board.game
    passed = [each for each in store.positions.bookmarks(game) if short_by(each) > 0]
    start = max(passed, key=lambda each: each.number, default=None)
    async with work.admitted():
        progress = await _played_on(game, start, store, work, lambda each: short_by(each) <= 0)
    if progress is None or short_by(progress):
        raise Refusal(_ERASED)
    return await _seated(game, progress, store)


async def _played_on(
    game: Game,
    progress: Progress | None,
    store: Store,
    work: Work,
    until: Callable[[Progress], bool] | None = None,
) -> Progress | None:
    """Play the log's moves to its end, or `until`. Then the way is bookmarked, for next time."""
    while not (progress and until and until(progress)):
        moves = await store.boards.moves(game, _after(game, progress), _AT_ONCE)
        if not moves:
            break
        progress = await work.compute(partial(_through, game, progress, moves, until))
        assert progress
        store.positions.keep(game, progress)  # autocomplete may not wait for the rest
        if until and not until(progress):
            store.positions.bookmark(game, progress)
    return progress


def _through(
    game: Game,
    start: Progress | None,
    moves: Sequence[Logged],
    until: Callable[[Progress], bool] | None = None,
) -> Progress | None:
    progress = start
    for progress in replay_moves(game, start, moves):
        if until and until(progress):
            break
    return progress


def _after(game: Game, progress: Progress | None) -> int:
    return progress.number if progress else game.first - 1


async def _seated(game: Game, progress: Progress, store: Store) -> Board:
    sittings = await store.boards.sittings(game, progress.number)
    if [seat for seat, _ in sittings[: len(progress.attendance)]] != sorted(
        progress.position.order
    ):
        raise Refusal(_ERASED)
    return Board(game, sittings, progress)
