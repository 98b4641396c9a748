"""Where everything is in the picture: classic.toml, read into pixels."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from bot.views.map.shapes import Point, Polyline, curve, rounded_together

WIDTH, HEIGHT = 1440, 1180  # of the world; the legend goes below it
_PIXELS = 10  # to a unit of the file


@dataclass(frozen=True)
class Region:
    middle: Point
    room: float  # the greatest width that its count may have
    outline: Polyline
    capital: Point  # where its castle stands, if it is one


@dataclass(frozen=True)
class Atlas:
    regions: Mapping[str, Region]
    borders: Mapping[tuple[str, str], Polyline]  # by land, under both orders of the two names
    lanes: Mapping[tuple[str, str], Polyline]  # by sea, each from the first name to the second
    round_the_back: Mapping[str, Polyline]  # from each of two shores to the picture's edge
    captions: Mapping[str, Point]


@cache
def atlas() -> Atlas:
    data = tomllib.loads(files(__package__).joinpath("classic.toml").read_text("utf-8"))
    territories = data["territories"]
    outlines = rounded_together({name: _points(t["outline"]) for name, t in territories.items()})
    regions = {
        name: Region(
            _points(t["middle"])[0], t["room"] * _PIXELS, outlines[name], _points(t["capital"])[0]
        )
        for name, t in territories.items()
    }
    lanes = {(start, end): curve(*_points(points)) for start, end, points in data["lanes"]}
    return Atlas(
        regions,
        _borders(outlines),
        lanes | {(end, start): lane[::-1] for (start, end), lane in lanes.items()},
        {name: curve(*_points(points)) for name, points in data["round_the_back"].items()},
        {name: _points(point)[0] for name, point in data["captions"].items()},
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
