"""`/map add`, `/map list`, `/map remove` and `/map show`: maps with no game on them."""

import re
from dataclasses import replace
from pathlib import PurePath

from bot.commands.board._map_choice import (
    NO_SUCH_MAP,
    map_named,
    maps_on_offer,
    name_among,
    names_begun,
)
from bot.log.store.maps import MOST_MAPS, AddedMap
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action, nothing_after
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged
from bot.views.board.library import map_added, map_list, map_removed, map_shown
from bot.views.markup import quote, who
from engine import RiskError
from engine.board import Options
from engine.board.map import name_key
from engine.grammar.board.start_lines import Start, parse_start
from engine.maps.files import check_file_size, read_map_file
from engine.maps.naming import plain_name
from engine.maps.shipped import SHIPPED
from engine.players import LEVELS
from engine.text import split_note

_NO_FILE = "Attach a `.map` file of Domination or Conquest, in the command's `file` option."
_NO_PATH = "Give a `.map` file of Domination or Conquest, as in `/map add isles.map`."


async def _read_add(line: str, context: Context) -> str:
    """The name that the line gives, if any. Autocomplete is not told of the file."""
    typed = re.sub(r"(?i)^as\s+", "", split_note(line)[0])
    if not typed:
        return ""
    name = plain_name(typed)
    if not name_key(typed) or not _is_free(name):
        raise Refusal(
            f"A map can't be called {quote(typed)}, since `/game start` would not take that as "
            "its name. Choose another."
        )
    return name


def _is_free(name: str) -> bool:
    """Whether a start line would take these words for this map, and has no other use for them."""

    def reading(*added: str) -> Start | None:
        try:
            return parse_start(f"solo {name}", LEVELS, maps=[*SHIPPED, *added])
        except RiskError:
            return None

    if name_among(name, SHIPPED) or reading() or not any(map(str.isalpha, name)):
        return False
    with_it = reading(name)
    return bool(with_it and with_it.map == name and with_it.options == Options())


async def _add(given: str, context: Context) -> Reply:
    request, maps = context.request, context.store.maps
    if (attached := request.attachment) is None:
        raise Refusal(_NO_PATH if request.origin.terminal else _NO_FILE)
    name = given or plain_name(PurePath(attached.name).stem)
    if not _is_free(name):
        name = plain_name(f"custom {name}")
    try:
        check_file_size(attached.size)
        await _check_room(name, context)
        await request.acknowledge()
        data = await attached.read()
        file = await context.work.compute(lambda: read_map_file(data, name))
    except Refusal:
        raise
    except RiskError as error:
        raise Refusal(f"{error.cause} Nothing was added.") from None
    if not await maps.add(context.place, file.map, request.player):
        await _check_room(name, context)
        raise LogChanged
    return _to_share(map_added(file, f"start solo {file.map.name}"), name, context)


async def _check_room(name: str, context: Context) -> None:
    names = [each.name for each in await context.store.maps.added(context.place)]
    if taken := name_among(name, names):
        how = "FILE as NAME" if context.request.origin.terminal else "NAME"
        raise Refusal(
            f"There is a map called {quote(taken)} here already. Remove that one first, "
            f"or give this one another name: `/map add {how}`."
        )
    if len(names) >= MOST_MAPS:
        raise Refusal(
            f"There is room for {MOST_MAPS} maps here, and it is full. `/map remove` takes one out."
        )


async def _list(_: None, context: Context) -> Reply:
    return map_list(await context.store.maps.added(context.place))


async def _read_remove(line: str, context: Context) -> AddedMap:
    request, typed = context.request, split_note(line)[0]
    added = {each.name: each for each in await context.store.maps.added(context.place)}
    if not typed:
        raise Refusal("Name the map to remove. `/map list` has them all.")
    if name_among(typed, SHIPPED):
        raise Refusal("That map comes with the bot, so it can't be removed.")
    if not (name := name_among(typed, added)):
        raise Refusal(NO_SUCH_MAP)
    if added[name].by.key != request.player.key and not request.rights.moderator:
        raise Refusal(f"Only {who(added[name].by)}, who added it, or a moderator can remove it.")
    return added[name]


async def _remove(added: AddedMap, context: Context) -> Reply:
    await context.request.acknowledge()
    if not await context.store.maps.remove(context.place, added):
        raise LogChanged
    return map_removed(added)


async def _offer_removals(typed: str, context: Context) -> list[str]:
    names = [each.name for each in await context.store.maps.added(context.place)]
    return [f"remove {name}" for name in names_begun(typed, names)]


async def _read_show(line: str, context: Context) -> str:
    if name := name_among(split_note(line)[0], await maps_on_offer(context)):
        return name
    raise Refusal(NO_SUCH_MAP)


async def _show(name: str, context: Context) -> Reply:
    map_ = await map_named(name, context)
    return _to_share(map_shown(map_, f"start solo {map_.name}"), name, context)


async def _offer_shows(typed: str, context: Context) -> list[str]:
    return [f"show {name}" for name in names_begun(typed, await maps_on_offer(context))]


def _to_share(reply: Reply, name: str, context: Context) -> Reply:
    return replace(reply, buttons=context.share(f"show {name}"))


ADD = Action(_read_add, _add)
LIST = Action(nothing_after("list"), _list)
REMOVE = Action(_read_remove, _remove, offers=_offer_removals)
SHOW = Action(_read_show, _show, offers=_offer_shows)
