"""`/luck`: each player's dice against the exact expectation."""

from dataclasses import replace

from bot.commands.ask._hindsight import OF_A_BATTLE
from bot.commands.ask._usual_dice import WithDice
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
from engine.grammar.hindsight import is_about_a_battle
from engine.grammar.mentions import MENTION
from engine.odds.hindsight import Aftermath
from engine.text import fold


async def read(line: str, context: Context) -> str | WithDice[Aftermath]:
    """A battle that was rolled elsewhere; or else the one player asked about, if any."""
    if is_about_a_battle(line):
        return await OF_A_BATTLE.read(line, context)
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


async def run(asked: str | WithDice[Aftermath], context: Context) -> Reply:
    if isinstance(asked, str):
        return await _of_players(asked, context)
    return await OF_A_BATTLE.run(asked, context)


async def _of_players(mention: str, context: Context) -> Reply:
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
    "Each player's luck in this game or channel, or that of one battle rolled elsewhere.",
    {
        "": "every player",
        "@Ann": "one player, with their dice",
        "20 v 15 left 1 v 7": "a battle rolled elsewhere",
    },
    Action(read, run),
    needs_line=False,
)
