"""Which maps a game here may be played on, and getting one by its name."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from bot.log.entries import ChosenMap
from bot.messages import Refusal
from bot.pipeline.context import Context
from engine.board import Map
from engine.board.map import name_key
from engine.grammar.board.start_lines import RANDOM
from engine.maps.shipped import SHIPPED, shipped_map
from engine.maps.worlds import USUAL_WORLD, new_world

NO_SUCH_MAP = "There is no map of that name here. `/map list` has them all."


class WantedMap(NamedTuple):
    name: str | None = None  # one on offer, or RANDOM. With none, the default
    size: int | None = None  # of a random one


async def maps_on_offer(context: Context) -> list[str]:
    return [*SHIPPED, *(each.name for each in await context.store.maps.added(context.place))]


def name_among(typed: str, names: Iterable[str]) -> str | None:
    """The name that has the same letters and digits."""
    return next((name for name in names if name_key(name) == name_key(typed)), None)


def names_begun(typed: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name_key(name).startswith(name_key(typed))]


async def map_named(name: str, context: Context) -> Map:
    if name in SHIPPED:
        return shipped_map(name)
    if found := await context.store.maps.named(context.place, name):
        return found
    raise Refusal(NO_SUCH_MAP)


async def choose_map(wanted: WantedMap, context: Context) -> ChosenMap:
    if wanted.name is None:
        return ChosenMap()
    if wanted.name != RANDOM:
        return ChosenMap(await map_named(wanted.name, context))
    seed, size = secrets.randbits(64), wanted.size or USUAL_WORLD
    return ChosenMap(await context.work.compute(lambda: new_world(seed, size)), random=True)
