"""Discord opens no picker for `@`, so players type names, and a name may have spaces in it."""

from collections.abc import Iterable
from typing import TypeVar

from bot.messages import Player, alias
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from engine import RiskError
from engine.errors import Mendable
from engine.grammar.mentions import MENTION, with_mentions
from engine.text import fold

T = TypeVar("T")


async def read_with_names(action: Action[T], line: str, context: Context, public: bool) -> T:
    """`action.read`, with each known player's name made one word. A button's line has been."""
    if "@" not in fold(line) or context.request.origin.pressed:
        return await action.read(line, context)
    words = {
        player.name: one_word(player)
        for player in await context.known_players()
        if not _is_one_word(player.name) and f"@{fold(player.name).lower()}" in fold(line).lower()
    }
    joined = with_mentions(line, words) if words else line
    asked = await action.read(joined, context)
    # Somebody may be called "Bob keep 3", and a roll can't be taken back.
    if public and joined != line and await _reads_otherwise(action, line, asked, context):
        raise Mendable("That name could also be a shorter name and more words.", joined, line)
    return asked


async def _reads_otherwise(action: Action[T], line: str, asked: T, context: Context) -> bool:
    try:
        return await action.read(line, context) != asked
    except RiskError:
        return False


def one_word(player: Player) -> str:
    word = alias(player.name)
    return word if _is_one_word(word[1:]) else f"<@{player.key}>"


def with_names(line: str, players: Iterable[Player]) -> str:
    """The way back, for a line that a player will read."""
    spaced = (each for each in players if " " in each.name and one_word(each).startswith("@"))
    names = {one_word(player): f"@{player.name}" for player in spaced}
    body, mark, note = line.partition("#")
    return MENTION.sub(lambda word: names.get(word[0], word[0]), body) + mark + note


def _is_one_word(name: str) -> bool:
    return bool(MENTION.fullmatch(f"@{fold(name)}")) and "#" not in fold(name)
