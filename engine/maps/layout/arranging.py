"""Arranging a map's territories in the picture, and choosing which borders are land.

Distances are in rooms, until the last step turns them into pixels: one room is the distance between
two neighbours that each have just enough space for a name and a count.
"""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from engine.maps.layout.atlas import WIDTH
from engine.maps.layout.plane import (
    Flags,
    Floats,
    Indices,
    Points,
    distance,
    extent,
    gaps,
    lengths,
    stretched,
)
from engine.maps.layout.spreading import Springs, spread
from engine.maps.layout.starting import starting_points
from engine.maps.layout.untangling import untangled, with_any_that_fit

_ROOM = 168 + 146j  # in pixels: names are wider than they are high
_MARGIN = 118 + 145j  # in pixels, from the outermost points to the picture's edges
_PHONE = (WIDTH - 2 * _MARGIN.real) / _ROOM.real + 1  # a picture's width, in rooms
_MOST_ENLARGED = 1.45
_LAND_SHARE = 0.66
_MEAN_TRIED, _MOST_TRIED = 8, 20  # of a territory's borders; on average under six can be land

_ROUNDS, _STEPS = 8, 100
_UNTANGLING, _RELIEVING = range(1, 4), range(5, _ROUNDS)  # the rounds that start with each
_CROWDED, _GROWTH = 0.89, 1.06  # a frame grows while a tenth have under that share of their room
_PRESSING = 0.55  # a border this close to a point leaves it no room
_FOR_A_MARK, _MEAN_MARKS = 0.04, 4  # more squared radius, for at most so many marks on average

_EVEN, _ROOMY = 1.25, 1.75  # the limits to the spacing and the area of points that are kept
_FIRM, _LOOSE = 0.03, 0.002  # how points that are kept, and others, are held to their places
_STRAIT, _UNEVEN_STRAIT = 1.38, 2.9  # times the usual length of a border
_SLACK, _STRAIT_SLACK = 0.2, 0.6


@dataclass(frozen=True)
class Arrangement:
    size: complex  # of the picture, in pixels
    points: Points
    radii: Floats  # in rooms, with space for any marks
    land: Indices  # the borders that are to be land
    straits: Indices  # those that are to be lanes over water
    scale: float  # 1 if the territories have just the room that they need


def arrange(given: Points, borders: Indices, radii: Floats) -> Arrangement:
    """Arrange territories that need those radii, starting from the map's own points."""
    if not len(borders):
        return _in_pixels(
            np.array([2j * each for each in range(len(given))]), radii, borders, borders
        )
    wanted = np.bincount(borders.ravel(), minlength=len(given))
    borders = _worth_trying(given, borders)
    points, kept = starting_points(given, borders)
    even = _evenly_spaced(points)
    straits = _straits(points, borders, kept, _STRAIT if even else _UNEVEN_STRAIT)
    points, frame = _as_given(points, radii) if even else _filling_a_frame(points, radii)
    slack = np.where(straits, np.maximum(lengths(points, borders) - 1.5, _STRAIT_SLACK), _SLACK)
    springs = Springs(borders, slack, radii, points, _FIRM if even else _LOOSE, frame)
    for round_ in range(_ROUNDS):
        if round_ in _UNTANGLING:
            points, kept = untangled(points, borders, with_any_that_fit(points, borders, kept))
        if round_ in _RELIEVING:
            kept &= ~_pressing(points, borders, kept)
        if round_ > 1 and _crowded(points, springs.radii):
            points, springs = _grown(points, springs)
        marks = wanted - np.bincount(borders[kept].ravel(), minlength=len(points))
        needed = np.sqrt(radii**2 + _FOR_A_MARK * marks / max(marks.mean() / _MEAN_MARKS, 1))
        springs = replace(springs, borders=borders[kept], slack=slack[kept], radii=needed)
        points = spread(points, springs, _STEPS)
    straits |= _straits(points, borders, kept, _UNEVEN_STRAIT)  # any that have stayed long
    return _in_pixels(points, needed, borders[kept & ~straits], borders[kept & straits])


def _worth_trying(given: Points, borders: Indices) -> Indices:
    """The borders that might be land: all of a usual map's, and the shortest of a tangled one's."""
    tried, counts = [], np.zeros(len(given))
    for border in borders[np.argsort(lengths(given, borders), kind="stable")]:
        if counts[border].max() < _MOST_TRIED:
            tried.append(border)
            counts[border] += 1
    return np.array(tried[: _MEAN_TRIED * len(given) // 2])


def _evenly_spaced(points: Points) -> bool:
    """Whether the points give every territory much the same room, with not too much sea."""
    close, usual = np.quantile(gaps(points).min(axis=1), (0.05, 0.6))
    _, size = extent(points)
    return bool(usual < _EVEN * close and size.real * size.imag < _ROOMY * len(points) * usual**2)


def _as_given(points: Points, radii: Floats) -> tuple[Points, complex]:
    """The points in their own shape, just large enough, and half the size of their frame."""
    points = stretched(points, complex(1 / _ROOM.real, 1 / _ROOM.imag))
    points = points / np.median(_room(points, radii))
    corner, size = extent(points)
    return points - corner - size / 2, size / 2 + (0.55 + 0.7j)


def _filling_a_frame(points: Points, radii: Floats) -> tuple[Points, complex]:
    """The points stretched over a frame with room for all, and half the size of that frame.

    It is no wider than a phone, unless that would make it too tall.
    """
    corner, size = extent(points)
    area = float(np.sum(2 * sqrt(3) * radii**2)) / _LAND_SHARE
    shape = float(np.clip(size.real / size.imag * _ROOM.imag / _ROOM.real, 0.7, 1.15))
    width = sqrt(area * shape)
    if width > _PHONE:
        width = max(_PHONE, sqrt(area * min(shape, 0.72 if area < 2 * _PHONE**2 else 1)))
    frame = complex(max(width, 2), max(area / width, 2))
    stretch = complex((frame.real - 1) / size.real, (frame.imag - 1) / size.imag)
    return stretched(points - corner - size / 2, stretch), frame / 2


def _grown(points: Points, springs: Springs) -> tuple[Points, Springs]:
    """Enlarge everything: only downwards while the frame is wide, since width is what is short."""
    wide, high = springs.frame.real, springs.frame.imag
    by = complex(1, _GROWTH**2) if high < 1.25 * wide else complex(_GROWTH, _GROWTH)
    frame = complex(wide * by.real, high * by.imag)
    return stretched(points, by), replace(springs, homes=stretched(springs.homes, by), frame=frame)


def _straits(points: Points, borders: Indices, kept: Flags, times: float) -> Flags:
    """The borders that are so many times longer than usual, and have sea on at least one side."""
    one, other = borders.T
    long = lengths(points, borders) > times * np.median(lengths(points, borders))
    linked = np.zeros((len(points),) * 2, bool)
    linked[one, other] = linked[other, one] = kept
    while True:
        on_a_coast = (linked[one] & linked[other]).sum(axis=1) < 2
        found = long & on_a_coast & linked[one, other]
        if not found.any():
            straits: Flags = kept & ~linked[one, other]
            return straits
        linked[one[found], other[found]] = linked[other[found], one[found]] = False


def _room(points: Points, radii: Floats) -> Floats:
    """The share of the room that it needs which each point has."""
    shares: Floats = (gaps(points) / (radii[:, None] + radii)).min(axis=1)
    return shares


def _crowded(points: Points, radii: Floats) -> bool:
    return bool(np.quantile(_room(points, radii), 0.1) < _CROWDED)


def _pressing(points: Points, borders: Indices, kept: Flags) -> Flags:
    """For each point that still has no room, the longest border that runs too close to it."""
    close = (distance(points[:, None], *points[borders.T]) < _PRESSING) & kept
    close[borders.T, np.arange(len(borders))] = False
    longest = (close * lengths(points, borders)).argmax(axis=1)
    return np.isin(np.arange(len(borders)), longest[close.any(axis=1)])


def _in_pixels(points: Points, radii: Floats, land: Indices, straits: Indices) -> Arrangement:
    """Centre the points in a picture. A small map is enlarged towards a phone's width."""
    points = stretched(points, _ROOM)
    corner, size = extent(points)
    fitting = WIDTH / (size + 2 * _MARGIN).real
    scale = 1 if fitting < 0.96 else min(fitting, _MOST_ENLARGED)
    whole = (size + 2 * _MARGIN) * scale
    whole = complex(max(round(whole.real), WIDTH), round(whole.imag))
    points = (points - corner - size / 2) * scale + whole / 2
    return Arrangement(whole, points, radii, land, straits, scale)
