"""`/luck`: each player's dice against the exact expectation."""

from dataclasses import replace

from bot.log.standings import courses, standings
from bot.log.store.figures import Span
from bot.messages import Reply, alias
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
    store, place, game = context.store, context.place, await context.game()
    span = Span(game.first if game else 1, await store.entries.last_number(place))
    sought = await context.player(mention) if mention else None
    newcomer = await context.newcomer()
    async with context.summing(*span):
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


COMMAND = Command(
    "luck",
    Group.HISTORY,
    "who has been lucky",
    "Each player's luck against the exact odds, in this game or else this channel.",
    {"": "every player", "@Ann": "one player, with their dice"},
    Action(read, run),
    needs_line=False,
)
