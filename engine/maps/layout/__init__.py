"""Laying a map out as outlines, from its borders and points. docs/drawing.md gives the method."""

import numpy as np

from engine.board import Map
from engine.maps.layout import names
from engine.maps.layout.arranging import arrange
from engine.maps.layout.atlas import Atlas, Caption, Region
from engine.maps.layout.land import Ground, ground
from engine.maps.layout.lanes import lanes
from engine.maps.layout.placing import Spots
from engine.maps.layout.plane import Points, densely

__all__ = ["Atlas", "Caption", "Region", "lay_out"]

Border = tuple[int, int]

_FOR_A_CAPTION = 0.17  # more radius, shared among a continent's territories
_ONE_WAY_ARROW = 34 + 34j


def lay_out(map_: Map) -> Atlas:
    """Where everything goes in a picture of the map. The same map always gives the same atlas."""
    called = map_.territories
    number = {name: each for each, name in enumerate(called)}
    pairs = {(number[one], number[other]) for one, other in (*map_.borders, *map_.one_way)}
    borders = sorted({(min(pair), max(pair)) for pair in pairs})
    one_way = {(number[one], number[other]) for one, other in map_.one_way}
    one_way |= {(other, one) for one, other in one_way}
    sizes = np.array([len(continent.territories) for continent in map_.continents])
    homes = np.repeat(np.arange(len(sizes)), sizes)
    radii = np.array([names.radius(map_.labels[name]) for name in called])
    radii += _FOR_A_CAPTION / sizes[homes]
    given = np.array([complex(*map_.points.get(name, (0, 0))) for name in called])

    plan = arrange(given, np.array(borders, np.intp).reshape(-1, 2), radii)
    land = ground(plan, homes)
    apart = [border for border in borders if border not in land.borders]
    apart.sort(key=lambda border: abs(plan.points[border[0]] - plan.points[border[1]]))
    by_sea = lanes(land, apart[: len(called)])
    by_sea |= {(other, one): lane[::-1] for (one, other), lane in by_sea.items()}

    spots = _spots(land, by_sea, one_way)
    labels = [spots.label(each, map_.labels[name]) for each, name in enumerate(called)]
    marks = _marks(spots, plan.points, [each for each in apart if each not in by_sea], one_way)
    captions = {}
    for home in np.argsort(sizes, kind="stable"):
        continent = map_.continents[home]
        members = np.flatnonzero(homes == home)
        captions[continent.name] = spots.caption(members, continent.name, continent.bonus)
    return Atlas(
        round(plan.size.real),
        round(plan.size.imag),
        {
            name: Region(land.outlines[each].tolist(), *labels[each], spots.castle(each))
            for each, name in enumerate(called)
        },
        captions,
        {(called[a], called[b]): line.tolist() for (a, b), line in land.borders.items()},
        {(called[a], called[b]): line.tolist() for (a, b), line in by_sea.items()},
        {(called[a], called[b]): spot for (a, b), spot in marks.items()},
    )


def _spots(land: Ground, by_sea: dict[Border, Points], one_way: set[Border]) -> Spots:
    """The free spots, once the lanes and the arrows on one-way borders have theirs."""
    spots = Spots(land)
    for lane in by_sea.values():
        spots.take_lane(lane)
    for border, line in (land.borders | by_sea).items():
        if border in one_way:
            points = densely(line)
            spots.take(points[len(points) // 2], _ONE_WAY_ARROW)
    return spots


def _marks(
    spots: Spots, points: Points, borders: list[Border], one_way: set[Border]
) -> dict[Border, complex]:
    """A mark at both ends of each border, for as long as the two territories have room."""
    marks: dict[Border, complex] = {}
    full: set[int] = set()
    for one, other in borders:
        if full.isdisjoint((one, other)):
            ends = {
                (a, b): spots.mark(a, points[b], (a, b) in one_way)
                for a, b in ((one, other), (other, one))
            }
            found = {end: spot for end, spot in ends.items() if spot is not None}
            full |= {end[0] for end in ends if end not in found}
            if len(found) == 2:
                marks |= found
    return marks
