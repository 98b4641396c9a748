"""What `/game` and a board's last move share: summing a game up, and ending it."""

from bot.log.audit.fingerprint import fingerprint_of
from bot.log.entries import Game
from bot.log.standings import highlights
from bot.messages import Refusal, Reply
from bot.pipeline.context import Context
from bot.views import games

NO_GAME = "No game is running here. `/game start` begins one."


async def summed_up(game: Game, context: Context) -> games.Summary:
    store, place, last = context.store, context.place, game.last
    if last is None:
        last = await store.entries.last_number(place)
    async with context.summing(game.first, last):
        found = await highlights(store, place, game.first, last)
        return games.Summary(found, await fingerprint_of(game, store, place))


async def end_game(running: Game, context: Context) -> Reply:
    """End it, and reveal its seed."""
    await context.request.acknowledge()
    game = await context.store.games.end(context.place, running)
    if game is None:
        raise Refusal(NO_GAME)
    try:
        return games.ended(game, context.request.player, await summed_up(game, context))
    except Refusal:  # it has ended all the same, so the seed must be shown
        return games.ended(game, context.request.player, None)
