"""Where everything is in a map's picture: from classic.toml, or else from the engine's layout."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files

from bot.views.map.shapes import Polyline, curve, rounded_together
from engine.board import CLASSIC_MAP, Map
from engine.maps.layout import Atlas, Caption, Region, lay_out
from engine.maps.layout.atlas import WIDTH

MAPS_KEPT = 64  # whose atlas and backdrop stay in memory

_PIXELS = 10  # to a unit of the file
_ROOM_ENOUGH = 400  # the file's names and captions are placed where they fit


@lru_cache(maxsize=MAPS_KEPT)
def atlas(map_: Map) -> Atlas:
    return _classic() if map_ == CLASSIC_MAP else lay_out(map_)


def _classic() -> Atlas:
    data = tomllib.loads(files(__package__).joinpath("classic.toml").read_text("utf-8"))
    territories = data["territories"]
    outlines = rounded_together({name: _points(t["outline"]) for name, t in territories.items()})
    regions = {
        name: Region(
            outlines[name],
            _points(territory["middle"])[0],
            territory["room"] * _PIXELS,
            (CLASSIC_MAP.labels[name],),
            _ROOM_ENOUGH,
            _points(territory["capital"])[0],
        )
        for name, territory in territories.items()
    }
    lanes = {(start, end): curve(*_points(points)) for start, end, points in data["lanes"]}
    return Atlas(
        WIDTH,
        data["height"] * _PIXELS,
        regions,
        {name: Caption(_points(at)[0], _ROOM_ENOUGH) for name, at in data["captions"].items()},
        _borders(outlines),
        lanes | {(end, start): lane[::-1] for (start, end), lane in lanes.items()},
        round_the_back={name: curve(*_points(at)) for name, at in data["round_the_back"].items()},
    )


def _points(text: str) -> Polyline:
    pairs = (pair.split(",") for pair in text.split())
    return [complex(float(x), float(y)) * _PIXELS for x, y in pairs]


def _borders(outlines: Mapping[str, Polyline]) -> dict[tuple[str, str], Polyline]:
    """The stretch of each outline that it shares with another, in the first one's direction."""
    borders = {}
    for other, theirs in outlines.items():
        shared = set(theirs)
        for name, outline in outlines.items():
            if name != other and not shared.isdisjoint(outline):
                start = next(i for i, point in enumerate(outline) if point not in shared)
                from_elsewhere = outline[start:] + outline[:start]
                borders[name, other] = [point for point in from_elsewhere if point in shared]
    return borders
