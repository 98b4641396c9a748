"""Signs on borders: arrows on those that go one way, and letters on those that can't be drawn."""

from collections.abc import Collection
from itertools import count, product
from string import ascii_uppercase

from PIL import Image

from bot.views.map.atlas import atlas
from bot.views.map.lettering import font, write
from bot.views.map.palette import INK, LANE
from bot.views.map.shapes import Point, along, heading, length
from bot.views.map.stencils import area, plate
from engine.board import Map
from engine.maps.layout.atlas import MARK_SIZE, ONE_WAY_MARK

_DART = [15, -11 + 13j, -5, -11 - 13j]


def paint_signs(picture: Image.Image, map_: Map, territories: Collection[str]) -> None:
    """Paint the signs that are on those territories."""
    world, one_way = atlas(map_), set(map_.one_way)
    for border in map_.one_way:
        line = world.borders.get(border) or world.lanes.get(border)
        if line and border[0] in territories:
            half = length(line) / 2
            way = heading(along(line, max(half - 15, 0)), along(line, half + 15))
            paint_dart(picture, along(line, half), way * -1j if border in world.borders else way)
    letters = ("".join(each) for n in count(1) for each in product(ascii_uppercase, repeat=n))
    for pair, letter in zip(sorted(p for p in world.marks if p[0] < p[1]), letters, strict=False):
        for end in pair, pair[::-1]:
            if end[0] in territories:
                text = "→" * (end[::-1] in one_way) + letter + "→" * (end in one_way)
                paint_mark(picture, world.marks[end], text)


def paint_dart(picture: Image.Image, middle: Point, way: Point) -> None:
    outline = [middle + corner * way for corner in _DART]
    area(outline, 4).paint(picture, INK)
    area(outline).paint(picture, LANE)


def paint_mark(picture: Image.Image, middle: Point, text: str) -> None:
    width = ONE_WAY_MARK if "→" in text else MARK_SIZE
    plate(middle, width, MARK_SIZE, MARK_SIZE / 2).paint(picture, INK)
    plate(middle, width - 6, MARK_SIZE - 6, MARK_SIZE / 2 - 3).paint(picture, LANE)
    write(picture, middle, text, font(27 if len(text.strip("→")) == 1 else 21), INK)
