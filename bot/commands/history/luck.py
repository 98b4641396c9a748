"""`/luck`: each player's dice against the exact expectation."""

from dataclasses import replace

from bot.log.entries import Game
from bot.log.standings import courses, standings
from bot.log.store.figures import Span
from bot.log.store.search import Sought
from bot.messages import Player, Reply, alias
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views import luck
from engine import RiskError
from engine.errors import Mendable
from engine.grammar.mentions import MENTION
from engine.text import fold


async def read(line: str, context: Context) -> str:
    """The one player asked about, if any."""
    mention = fold(line)
    if mention.lower() in ("", "me"):
        return mention.lower()
    if MENTION.fullmatch(mention.replace(" ", "").replace(",", "")):  # a name may hold either
        return mention
    if several := MENTION.findall(mention):
        raise Mendable("Name one player, or nobody.", *list(dict.fromkeys(several))[:3])
    known = {alias(player.name): player.name for player in await context.known_players()}
    if name := known.get(alias(mention)):
        raise Mendable("A player's name starts with `@`.", f"@{name}")
    raise RiskError("Name one player, or nobody.", "@Ann")


async def run(mention: str, context: Context) -> Reply:
    store, place = context.store, context.place
    sought = await context.player(mention) if mention else None
    game = await _game_of(sought or context.request.player, context)
    last = await store.entries.last_number(place)
    span = Span(game.first, last, game.id) if game else Span(1, last)
    newcomer = await context.newcomer()
    async with context.summing(span.first, span.last):
        everybody = await standings(store, place, span, newcomer)
        asked = [s for s in everybody if s.player.key == sought.key] if sought else everybody
        if not asked:
            return luck.nothing_yet(game, sought)
        shown = luck.busiest(asked)
        ran = await courses(store, place, span, [s.player for s in shown], newcomer)
        reply = await context.work.compute(
            lambda: luck.ranking(asked, everybody, game), everyday=True
        )
    return replace(reply, chart=luck.chart(shown, ran, span.first), buttons=context.share(mention))


async def _game_of(player: Player, context: Context) -> Game | None:
    """The running game, unless it is on a board and the player has only rolled beside it."""
    game, store = await context.game(), context.store
    if game is None or game.options is None:
        return game
    if any(seated.key == player.key for _, seated in await store.boards.sittings(game)):
        return game
    rolled = await store.search.newest(context.place, Sought(player.key), 1)
    return None if rolled and rolled[0].number >= game.first else game


COMMAND = Command(
    "luck",
    Group.HISTORY,
    "who has been lucky",
    "Each player's luck against the exact odds, in this game or else this channel.",
    {"": "every player", "@Ann": "one player, with their dice"},
    Action(read, run),
    needs_line=False,
)
