"""Arranging a map's territories in the picture, and choosing which borders are land."""

from dataclasses import dataclass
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

_ROOM = 168 + 146j  # between two neighbours, in pixels: names are wider than they are high
_MARGIN = 62 + 70j
_MOST_ENLARGED = 1.45
_LAND_SHARE = 0.66
_ROUNDS, _STEPS = 7, 40
_STRAIT = 1.9  # times the usual length of a border
_GROWTH = 1.06
_FOR_A_MARK = 0.035
_MOST_BORDERS = 4  # a territory, on average; no more than three can be land


@dataclass(frozen=True)
class Arrangement:
    size: complex  # of the picture, in pixels
    points: Points
    land: Indices  # the borders that are to be land
    straits: Indices  # those that are to be lanes over water
    scale: float  # 1 if the territories have just the room that they need


def arrange(given: Points, borders: Indices, radii: Floats, homes: Indices) -> Arrangement:
    """Arrange territories, which need those radii and are in those continents."""
    shortest = np.argsort(lengths(given, borders), kind="stable")
    borders = borders[shortest[: _MOST_BORDERS * len(given)]]
    points, kept = starting_points(given, borders)
    straits = _straits(points, borders, kept, homes)
    frame = _frame(points, radii)
    corner, size = extent(points)
    inner = 2 * frame - (1 + 1j)
    points = stretched(points - corner - size / 2, _ratio(inner, size))
    start = points
    for round_ in range(_ROUNDS):
        marks = np.bincount(borders[~kept].ravel(), minlength=len(points))
        needed = radii + _FOR_A_MARK * np.minimum(marks, 5)
        slack = np.where(straits, np.maximum(lengths(start, borders) - 1.5, 0.5), 0.05)[kept]
        points = spread(points, Springs(borders[kept], slack, needed, start, frame), _STEPS)
        if round_ >= _ROUNDS - 1:
            break
        if round_ < 3:
            points, kept = untangled(points, borders, with_any_that_fit(points, borders, kept))
        elif round_ > 3:
            kept &= ~_pressing(points, borders, kept)
        if round_ > 0 and _crowded(points, needed):
            growth = _growth(frame)
            points, start = stretched(points, growth), stretched(start, growth)
            frame = complex(frame.real * growth.real, frame.imag * growth.imag)
    return _in_pixels(points, borders[kept & ~straits], borders[kept & straits])


def _ratio(one: complex, other: complex) -> complex:
    return complex(one.real / other.real, one.imag / other.imag)


def _frame(points: Points, radii: Floats) -> complex:
    """Half the size of a frame with room for all: a phone's width, unless that is too tall."""
    _, size = extent(points)
    area = float(np.sum(3.46 * radii**2)) / _LAND_SHARE
    shape = float(np.clip(size.real / size.imag * _ROOM.imag / _ROOM.real, 0.7, 1.15))
    width, phone = sqrt(area * shape), (WIDTH - 2 * _MARGIN.real) / _ROOM.real + 0.8
    if width > phone:
        width = max(phone, sqrt(area * min(shape, 0.72 if area < 2 * phone**2 else 1)))
    return complex(max(width, 2), max(area / width, 2)) / 2


def _growth(frame: complex) -> complex:
    """A frame grows downwards while it is wide, since a phone's width is what is short."""
    return complex(1, _GROWTH**2) if frame.imag < 1.25 * frame.real else _GROWTH * (1 + 1j)


def _straits(points: Points, borders: Indices, kept: Flags, homes: Indices) -> Flags:
    """The borders that look like sea crossings: long ones on the coast, above all to abroad."""
    one, other = borders.T
    long = lengths(points, borders)
    usual = np.sort(gaps(points), axis=1)[:, :3].mean(axis=1)
    usual = np.sqrt(np.minimum(usual[one], usual[other]) * np.median(long))
    long = long / usual * np.where(homes[one] == homes[other], 0.8, 1)
    joined = np.zeros((len(points),) * 2, bool)
    joined[one, other] = joined[other, one] = kept
    straits = np.zeros(len(borders), bool)
    for _ in range(len(borders) // 10):
        on_the_coast = (joined[one] & joined[other]).sum(axis=1) < 2
        longest = np.argmax(worth := long * (on_the_coast & kept & ~straits))
        if worth[longest] < _STRAIT:
            break
        straits[longest] = True
        joined[one[longest], other[longest]] = joined[other[longest], one[longest]] = False
    return straits


def _crowded(points: Points, radii: Floats) -> bool:
    room = (gaps(points) / (radii[:, None] + radii)).min(axis=1)
    return bool(np.quantile(room, 0.1) < 0.86)


def _pressing(points: Points, borders: Indices, kept: Flags) -> Flags:
    """For each point that still has no room, the longest border that runs too close to it."""
    close = (distance(points[:, None], *points[borders.T]) < 0.36) & kept
    close[borders.T, np.arange(len(borders))] = False
    longest = (close * lengths(points, borders)).argmax(axis=1)
    return np.isin(np.arange(len(borders)), longest[close.any(axis=1)])


def _in_pixels(points: Points, land: Indices, straits: Indices) -> Arrangement:
    points = stretched(points, _ROOM)
    corner, size = extent(points)
    fitting = (WIDTH - 2 * _MARGIN.real) / (size.real + 0.8 * _ROOM.real)
    scale = 1 if fitting < 0.94 else min(fitting, _MOST_ENLARGED)
    whole = (size + 0.8 * _ROOM) * scale + 2 * _MARGIN
    whole = complex(max(round(whole.real), WIDTH), round(whole.imag))
    points = (points - corner - size / 2) * scale + whole / 2
    return Arrangement(whole, points, land, straits, scale)
