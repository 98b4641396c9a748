"""What is the same in every picture of a map, prepared once: the sea, and stencils for the land."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from weakref import WeakValueDictionary

from PIL import Image, ImageDraw, ImageFilter

from bot.views.map.atlas import MAPS_KEPT, atlas
from bot.views.map.inks import RELIEF_STEPS, in_few_colours
from bot.views.map.lettering import MEDIUM, font, write
from bot.views.map.palette import GRATICULE, INK, LANE, SEA, SHALLOWS, TINTS, mix
from bot.views.map.shapes import Polyline, spaced
from bot.views.map.stencils import Packed, Stencil, area, dots, stroke
from engine.board import Map
from engine.maps.layout import Atlas

_BORDER = 2  # half the width of the line between two territories
_GRATICULE_GAP = 120
# The palette has only so many steps of relief, and a stencil with no more packs in half the room.
_IN_STEPS = [255 * round(level * RELIEF_STEPS / 255) // RELIEF_STEPS for level in range(256)]
_NEARBY = 330  # pixels between the middles of territories whose continents should differ in tint


@dataclass(frozen=True)
class Land:
    whole: Packed
    heart: Packed  # fades out towards the edge, which gives the land some relief
    seams: list[tuple[Packed, str]]  # with their colours, to go over all the land


@dataclass(frozen=True)
class Backdrop:
    sea: Packed  # its bytes are places in the fixed palette
    lands: Mapping[str, Land]
    tints: Mapping[str, str]  # by continent


# The maps whose backdrops are in the cache, which can't be asked.
READY: WeakValueDictionary[Map, Backdrop] = WeakValueDictionary()


@lru_cache(maxsize=MAPS_KEPT)
def backdrop(map_: Map) -> Backdrop:
    world = atlas(map_)
    tints = _tints(map_, world)
    lands = {
        name: _land(region.outline, _seams(map_, world, name))
        for name, region in world.regions.items()
    }
    sea = Stencil(in_few_colours(_sea(map_, world, tints)), (0, 0))
    READY[map_] = prepared = Backdrop(sea.packed(), lands, tints)
    return prepared


def _tints(map_: Map, world: Atlas) -> dict[str, str]:
    """Give each continent the tint that is least seen near it, and then least used."""
    tints: dict[str, str] = {}
    for continent in map_.continents:
        middles = [world.regions[name].middle for name in continent.territories]
        near = Counter(
            tints.get(map_.continent_of[name].name)
            for name, region in world.regions.items()
            if any(abs(region.middle - middle) < _NEARBY for middle in middles)
        )
        used = Counter(tints.values())
        tints[continent.name] = min(TINTS, key=lambda tint: (near[tint], used[tint]))
    return tints


def _land(outline: Polyline, seams: list[tuple[Packed, str]]) -> Land:
    inner = area(outline, -_BORDER - 7)
    heart = Stencil(inner.mask.filter(ImageFilter.GaussianBlur(3)).point(_IN_STEPS), inner.corner)
    return Land(area(outline, -_BORDER).packed(), heart.packed(), seams)


def _sea(map_: Map, world: Atlas, tints: Mapping[str, str]) -> Image.Image:
    """Draw the sea, in which each continent stands in shallows of its own colour."""
    sea = Image.new("RGB", (world.width, world.height), SEA)
    draw = ImageDraw.Draw(sea)
    for offset in range(_GRATICULE_GAP // 2, max(sea.size), _GRATICULE_GAP):
        draw.line((offset, 0, offset, sea.height), GRATICULE, 2)
        draw.line((0, offset, sea.width, offset), GRATICULE, 2)
    for reach, strength in SHALLOWS:
        for name, continent in map_.continent_of.items():
            water = mix(SEA, tints[continent.name], strength)
            area(world.regions[name].outline, reach).paint(sea, water)
    for region in world.regions.values():
        area(region.outline, _BORDER + 1.5).paint(sea, INK)
    _paint_lanes(sea, world)
    return sea


def _paint_lanes(sea: Image.Image, world: Atlas) -> None:
    """Paint the sea lanes, with a signpost at each edge for a lane that leaves the picture."""
    once_each = [lane for (start, end), lane in world.lanes.items() if start < end]
    for lane in (*once_each, *world.round_the_back.values()):
        stroke(lane, 13).paint(sea, INK)
        stroke(lane, 6.5).paint(sea, LANE)
    if world.round_the_back:
        (west, westward), (east, eastward) = world.round_the_back.items()
        face = font(32, MEDIUM)
        write(sea, westward[-1] + 10 - 36j, f"← {east}", face, LANE, "l")
        write(sea, eastward[-1] - 10 - 36j, f"{west} →", face, LANE, "r")


def _seams(map_: Map, world: Atlas, name: str) -> list[tuple[Packed, str]]:
    """The dots along a territory's land borders with later continents: marked, but plainly open."""
    home = map_.continent_of
    beads = [
        (start + end) / 2  # none is at a corner, where it would hide who meets whom
        for (one, other), border in world.borders.items()
        if one == name and home[one].name < home[other].name
        for start, end in pairwise(spaced(border, 21))
    ]
    return [(dots(beads, 6).packed(), INK), (dots(beads, 4).packed(), LANE)] if beads else []
