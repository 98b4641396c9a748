"""What is the same in every picture, prepared once: the sea, and stencils for the land."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bot.views.map.atlas import HEIGHT, WIDTH, atlas
from bot.views.map.inks import in_few_colours
from bot.views.map.lettering import MEDIUM, font, write
from bot.views.map.palette import CONTINENTS, GRATICULE, INK, LANE, SEA, SHALLOWS, mix
from bot.views.map.shapes import Polyline, spaced
from bot.views.map.stencils import Stencil, area, dots, stroke
from engine.board import Continent

_BORDER = 2  # half the width of the line between two territories
_GRATICULE_GAP = 120


@dataclass(frozen=True)
class Land:
    whole: Stencil
    heart: Stencil  # fades out towards the edge, which gives the land some relief


@dataclass(frozen=True)
class Backdrop:
    sea: Image.Image  # a byte a pixel
    lands: Mapping[str, Land]
    seams: list[tuple[Stencil, str]]  # with their colours, to go over the land


@lru_cache(maxsize=1)
def backdrop(continents: tuple[Continent, ...]) -> Backdrop:
    lands = {name: _land(region.outline) for name, region in atlas().regions.items()}
    return Backdrop(in_few_colours(_sea(continents)), lands, _seams(continents))


def _land(outline: Polyline) -> Land:
    inner = area(outline, -_BORDER - 7)
    heart = Stencil(inner.mask.filter(ImageFilter.GaussianBlur(3)), inner.corner)
    return Land(area(outline, -_BORDER), heart)


def _sea(continents: tuple[Continent, ...]) -> Image.Image:
    """Draw the sea, in which each continent stands in shallows of its own colour."""
    sea = Image.new("RGB", (WIDTH, HEIGHT), SEA)
    draw = ImageDraw.Draw(sea)
    for offset in range(_GRATICULE_GAP // 2, WIDTH, _GRATICULE_GAP):
        draw.line((offset, 0, offset, HEIGHT), GRATICULE, 2)
        draw.line((0, offset, WIDTH, offset), GRATICULE, 2)
    regions = atlas().regions
    for reach, strength in SHALLOWS:
        for continent in continents:
            water = mix(SEA, CONTINENTS[continent.name], strength)
            for name in continent.territories:
                area(regions[name].outline, reach).paint(sea, water)
    for region in regions.values():
        area(region.outline, _BORDER + 1.5).paint(sea, INK)
    _paint_lanes(sea)
    return sea


def _paint_lanes(sea: Image.Image) -> None:
    """Paint the sea lanes, with a signpost at each edge for the lane that leaves the picture."""
    world = atlas()
    one_way = [lane for (start, end), lane in world.lanes.items() if start < end]
    for lane in (*one_way, *world.round_the_back.values()):
        stroke(lane, 13).paint(sea, INK)
        stroke(lane, 6.5).paint(sea, LANE)
    (west, westward), (east, eastward) = world.round_the_back.items()
    face = font(32, MEDIUM)
    write(sea, westward[-1] + 10 - 36j, f"← {east}", face, LANE, "l")
    write(sea, eastward[-1] - 10 - 36j, f"{west} →", face, LANE, "r")


def _seams(continents: tuple[Continent, ...]) -> list[tuple[Stencil, str]]:
    """The dots along each land border between continents: marked, but plainly open."""
    home = {name: each.name for each in continents for name in each.territories}
    marks = []
    for (one, other), border in atlas().borders.items():
        if home[one] < home[other]:
            beads = spaced(border, 21)
            marks += [(dots(beads, 6), INK), (dots(beads, 4), LANE)]
    return marks
