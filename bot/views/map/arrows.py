"""Arrows from a territory to a neighbour: over the border or along the lane, clear of the type."""

from collections.abc import Mapping, Sequence

from PIL import Image

from bot.views.map.atlas import atlas
from bot.views.map.counts import written_boxes
from bot.views.map.palette import INK, PAPER
from bot.views.map.shapes import Box, Polyline, along, heading, length, spaced
from bot.views.map.stencils import area, stroke

Arrow = tuple[str, str]

_SHORTEST, _HEAD, _SHAFT, _EDGE = 42, 25, 13, 4  # in pixels
_FROM_A_CORNER = 16


def paint_arrows(picture: Image.Image, arrows: Sequence[Arrow], labels: Mapping[str, str]) -> None:
    for course in _courses(arrows, labels):
        shaft = [point for point in spaced(course, 4) if abs(point - course[-1]) > _HEAD - 5]
        for colour, grown in ((INK, _EDGE), (PAPER, 0)):
            stroke(shaft, _SHAFT + 2 * grown).paint(picture, colour)
            area(_head(course), grown).paint(picture, colour)


def _courses(arrows: Sequence[Arrow], labels: Mapping[str, str]) -> list[Polyline]:
    """The line of each arrow. Those by sea have no choice, so those by land make room for them."""
    world, once_each = atlas(), dict.fromkeys(arrows)
    courses = [each for arrow in once_each if arrow not in world.borders for each in _by_sea(arrow)]
    for arrow in filter(world.borders.__contains__, once_each):
        written = [box for n in arrow for box in written_boxes(world.regions[n], labels[n])]
        heads = [Box(along(course[::-1], _HEAD * 0.7), 22, 22) for course in courses]
        tails = [Box(course[0], 12, 12) for course in courses]
        courses.append(_clearest(_crossings(world.borders[arrow]), written + heads + tails))
    return courses


def _by_sea(arrow: Arrow) -> list[Polyline]:
    """An arrow's line along its lane: in two pieces, if it goes round the back of the world."""
    world = atlas()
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
    for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9):
        distance = min(max(whole * share, _FROM_A_CORNER), whole - _FROM_A_CORNER)
        middle = along(border, distance)
        out = heading(along(border, distance - 15), along(border, distance + 15)) * -1j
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
