"""`/luck`: each player's dice against the exact expectation."""

import re
from dataclasses import replace

from bot.log.standings import standings
from bot.messages import Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.work import is_short
from bot.views.luck import ranking
from engine import RiskError
from engine.text import fold


async def read(line: str, context: Context) -> str:
    """The one player asked about, if any."""
    mention = fold(line)
    if not re.fullmatch(r"(?i)|me|<@!?\d{1,20}>|@.{1,32}", mention):
        raise RiskError("Name one player, or nobody.", "@Ann")
    return mention


async def run(mention: str, context: Context) -> Reply:
    game = await context.game()
    first, last = game.first if game else 1, await context.store.entries.last_number(context.place)
    async with context.work.admitted(everyday=is_short(first, last)):
        players = await standings(context.store, context.place, first, last)
        if mention:
            key = (await context.player(mention.lower())).key
            players = [standing for standing in players if standing.player.key == key]
        reply = ranking(players, game, first)
    return replace(reply, buttons=context.share(mention)) if players else reply


COMMAND = Command(
    "luck",
    Group.HISTORY,
    "who has been lucky",
    "Each player's luck against the exact odds, in this game or else this channel.",
    {"": "every player", "@Ann": "one player"},
    Action(read, run),
    needs_line=False,
)
