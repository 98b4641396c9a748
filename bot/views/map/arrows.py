"""Arrows from a territory to a neighbour: over the border or along the lane, clear of the type."""

from collections.abc import Sequence

from PIL import Image

from bot.views.map.counts import written_boxes
from bot.views.map.palette import INK, PAPER
from bot.views.map.shapes import Box, Point, Polyline, along, heading, length, spaced
from bot.views.map.stencils import area, stroke
from engine.maps.layout.atlas import CASTLE_SIZE, MARK_SIZE, Atlas

Arrow = tuple[str, str]

_SHORTEST, _HEAD, _SHAFT, _EDGE = 42, 25, 13, 4  # in pixels
_FROM_A_CORNER = 16
_CASTLE = CASTLE_SIZE + 14  # with its edge


def paint_arrows(picture: Image.Image, courses: Sequence[Polyline]) -> None:
    for course in courses:
        shaft = [point for point in spaced(course, 4) if abs(point - course[-1]) > _HEAD - 5]
        for colour, grown in ((INK, _EDGE), (PAPER, 0)):
            stroke(shaft, _SHAFT + 2 * grown).paint(picture, colour)
            area(_head(course), grown).paint(picture, colour)


def covered(castle: Point, courses: Sequence[Polyline]) -> bool:
    """Whether any of those arrows would touch a castle."""
    box = _square(castle, _CASTLE)
    return any(
        box.gap(point) < margin
        for course in courses
        for points, margin in ((spaced(course, 8), _SHAFT / 2 + _EDGE), (_head(course), _EDGE))
        for point in points
    )


def arrow_courses(
    arrows: Sequence[Arrow], world: Atlas, capitals: Sequence[str] = ()
) -> list[Polyline]:
    """The line of each arrow. Those along lanes have no choice, so the others make room."""
    courses: list[Polyline] = []
    castles = [_square(world.regions[name].capital, _CASTLE) for name in capitals]
    signs = [_square(mark, MARK_SIZE) for mark in world.marks.values()]
    signs += [
        Box(each.middle, each.room / 2, 16) for each in world.captions.values() if each.ashore
    ]
    for arrow in sorted(dict.fromkeys(arrows), key=lambda each: each in world.borders):
        written = [box for name in arrow for box in written_boxes(world.regions[name])]
        heads = [Box(along(course[::-1], _HEAD * 0.7), 22, 22) for course in courses]
        tails = [Box(course[0], 12, 12) for course in courses]
        obstacles = written + heads + tails + signs + castles
        if arrow in world.borders:
            courses.append(_clearest(_crossings(world.borders[arrow]), obstacles))
        elif arrow in world.marks:
            into, out_of = _spokes(world.marks[arrow]), _spokes(world.marks[arrow[::-1]])
            courses.append(_clearest([spoke[::-1] for spoke in into], obstacles))
            courses.append(_clearest(out_of, obstacles))
        elif world.shows(arrow):
            courses += _by_sea(arrow, world)
    return courses


def _square(middle: Point, size: float) -> Box:
    return Box(middle, size / 2, size / 2)


def _spokes(mark: Point) -> list[Polyline]:
    """Lines that lead away from a mark, in each of twelve directions."""
    ways = (1j ** (step / 3) for step in range(12))
    return [[mark + way * 28, mark + way * (28 + _SHORTEST)] for way in ways]


def _by_sea(arrow: Arrow, world: Atlas) -> list[Polyline]:
    """An arrow's line along its lane: in two pieces, if it goes round the back of the world."""
    if arrow not in world.lanes:
        source, target = arrow
        return [world.round_the_back[source], world.round_the_back[target][::-1]]
    lane = world.lanes[arrow]
    extra = max(2, (_SHORTEST - length(lane)) / 2)
    start, end = heading(lane[1], lane[0]), heading(lane[-2], lane[-1])
    return [[lane[0] + start * extra, *lane, lane[-1] + end * extra]]


def _crossings(border: Polyline) -> list[Polyline]:
    """Places to cross. Outlines run clockwise, so the way out is a quarter turn to the left."""
    whole, crossings = length(border), []
    clear = min(_FROM_A_CORNER, whole / 2)
    for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9):
        distance = min(max(whole * share, clear), whole - clear)
        middle = along(border, distance)
        out = heading(along(border, max(distance - 15, 0)), along(border, distance + 15)) * -1j
        for beyond in (23, 15, 31):  # how far over the border the tip is
            crossings.append([middle + out * (beyond - _SHORTEST), middle + out * beyond])
    return crossings


def _clearest(crossings: list[Polyline], obstacles: list[Box]) -> Polyline:
    """The first crossing that keeps clear of everything, or else the one that covers least."""
    near = [box for box in obstacles if any(box.gap(tip) < 60 for _, tip in crossings[::3])]

    def overlap(crossing: Polyline) -> float:
        tail, tip = crossing
        corners = [tail + heading(tip, tail) * _SHAFT / 2, *_head(crossing)]
        return sum(max(2 * _EDGE - box.gap(corner), 0) for box in near for corner in corners)

    return min(crossings, key=overlap)


def _head(course: Polyline) -> Polyline:
    tip, neck = course[-1], along(course[::-1], _HEAD)
    barb = (tip - neck) * 0.72j
    return [tip, neck + barb, neck - barb]
