"""What a line takes from the place where it is typed: the game's rules, players and entries."""

import re
from contextlib import suppress

from bot.log.entries import Entry, Game
from bot.log.store import Store, StoreError
from bot.messages import Button, Refusal, Request, Show, alias
from engine import RiskError, Rules
from engine.notation import parse_rules
from engine.rules import CLASSIC
from engine.text import fold


def rules_of(game: Game | None) -> Rules:
    return parse_rules(game.rules) if game else CLASSIC


async def rules_in_force(request: Request, store: Store) -> Rules:
    """For analysis, which answers even when the log can't be read. Its reply names the rules."""
    with suppress(StoreError):
        return rules_of(await store.running_game(request.place))
    return CLASSIC


async def player_key(request: Request, store: Store, mention: str) -> str:
    """A bare @name is whoever rolled here under that name, if that is one player."""
    if mention == "me":
        return request.player.key
    if not mention.startswith("@"):
        return mention.strip("<@!>")
    known = [request.player, *await store.players(request.place)]
    keys = {player.key for player in known if alias(player.name) == alias(mention)}
    return keys.pop() if len(keys) == 1 else alias(mention)


def roll_number(text: str) -> int:
    """Read `12` or `#12`."""
    found = re.fullmatch(r"(?:roll)? ?#? ?(\d+|\d{1,3}(?:,\d{3})+)\.?", fold(text).lower())
    if not found:
        raise RiskError("Give one roll's number, as `/log` shows it.")
    number = int(found[1].replace(",", ""))
    if number >= 10**15:
        raise Refusal("No roll has so large a number.")
    return number


async def entry_numbered(request: Request, store: Store, number: int) -> Entry:
    if entry := await store.entry(request.place, number):
        return entry
    raise Refusal(f"There is no roll #{number} here. `/log` lists this channel's rolls.")


async def readable_channels(request: Request, store: Store) -> dict[int, int]:
    """The server's channels that the player may see, each with its last entry's number."""
    found, here = await store.channels(request.place), request.place.channel
    return {id_: last for id_, last in found.items() if id_ == here or request.can_read(id_)}


def share(request: Request, line: str, *others: Button) -> list[Button]:
    """The buttons of a private answer. Once it has been shared, it needs none."""
    if request.show is Show.PUBLIC:
        return []
    if request.in_terminal:
        return list(others)
    return [*others, Button("Share", request.command, line, Show.PUBLIC)]
