"""Maps with no game on them: a look at one, the list, and adding and removing a server's own."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.store.maps import MOST_MAPS, AddedMap
from bot.messages import Picture, Reply
from bot.views.formatting import counted, dotted
from bot.views.map import bare_chart, preparation
from bot.views.map.words import map_facts
from bot.views.markup import quote, typed, who
from engine.board import Map
from engine.maps.files import MapFile
from engine.maps.shipped import SHIPPED, shipped_map

_PAGE = 25  # of a server's maps: that many of the longest names fit one message


def bare_picture(map_: Map, instead: Sequence[str] = ()) -> Picture:
    alt, draw, _ = bare_chart(map_)
    return Picture(alt, draw, instead, preparation(map_))


def map_shown(map_: Map, start: str) -> Reply:
    """`start` is the line of `/game` that plays it."""
    continents = [
        quote(f"{each.name} +{each.bonus}: {', '.join(each.territories)}")
        for each in map_.continents
    ]
    return Reply(
        dotted(f"The map {quote(map_.name)}", *map_facts(map_)),
        [f"{typed(f'/game {start}')} plays it."],
        picture=bare_picture(map_, continents),
        data={
            "name": map_.name,
            "territories": len(map_.territories),
            "continents": len(map_.continents),
            "borders": len(map_.borders) + len(map_.one_way),
            "one_way": len(map_.one_way),
        },
    )


def map_added(file: MapFile, start: str) -> Reply:
    shown = map_shown(file.map, start)
    return replace(
        shown,
        headline=dotted(f"**Added** the map {quote(file.map.name)}", *map_facts(file.map)),
        body=[*map(quote, file.oddities), *shown.body],
    )


def map_removed(added: AddedMap) -> Reply:
    return Reply(
        f"**Removed** the map {quote(added.name)}",
        ["Games that use it have their own copies, and go on."],
        data={"name": added.name},
    )


def map_list(added: Sequence[AddedMap]) -> Reply:
    shipped = {name: len(shipped_map(name).territories) for name in SHIPPED}
    lines = [
        dotted(quote(name), counted(size, "territory"), f"added by {who(by)}")
        for name, size, by in added
    ]
    return Reply(
        dotted("**Maps**", f"{len(added)} of {MOST_MAPS} added here" if added else ""),
        [
            *(dotted(name, counted(size, "territory")) for name, size in shipped.items()),
            dotted("random", "a new world for each game"),
            *lines[:_PAGE],
            "`/map europe` shows one, and `/map add` adds a `.map` file of your own.",
        ],
        data={"shipped": list(shipped), "added": [each.name for each in added]},
        then=Reply("**More maps**", lines[_PAGE:], private=True) if lines[_PAGE:] else None,
    )
