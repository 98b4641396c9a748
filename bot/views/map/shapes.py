"""Plane geometry. A point is a complex number, x + yj, in pixels with y downwards."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

Point = complex
Polyline = list[Point]

_ROUNDING = 0.36  # of each side; at a half, no straight part would be left


class Box(NamedTuple):
    middle: Point
    half_width: float
    half_height: float

    def gap(self, point: Point) -> float:
        """How far outside it a point is; negative for one inside."""
        away = point - self.middle
        return max(abs(away.real) - self.half_width, abs(away.imag) - self.half_height)


def curve(start: Point, bend: Point, end: Point, *, steps: int = 16) -> Polyline:
    """A quadratic Bézier curve."""
    shares = (step / steps for step in range(steps + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares]


def rounded_together(outlines: Mapping[str, Polyline]) -> dict[str, Polyline]:
    """Round every corner but those where three lines meet, so that neighbours still fit exactly."""
    joined: defaultdict[Point, set[Point]] = defaultdict(set)
    for outline in outlines.values():
        for before, corner, after in _corners(outline):
            joined[corner] |= {before, after}

    def rounded(before: Point, corner: Point, after: Point) -> Polyline:
        if len(joined[corner]) > 2:
            return [corner]
        start, end = (corner + (side - corner) * _ROUNDING for side in (before, after))
        return _either_way(start, corner, end)

    return {
        name: [point for corner in _corners(outline) for point in rounded(*corner)]
        for name, outline in outlines.items()
    }


def _corners(outline: Polyline) -> Iterator[tuple[Point, Point, Point]]:
    return zip(outline[-1:] + outline[:-1], outline, outline[1:] + outline[:1], strict=True)


def _either_way(start: Point, bend: Point, end: Point) -> Polyline:
    """A curve whose points are the same to the last bit from whichever end it is walked."""
    if (start.real, start.imag) < (end.real, end.imag):
        return curve(start, bend, end, steps=4)
    return curve(end, bend, start, steps=4)[::-1]


def length(line: Polyline) -> float:
    return sum(abs(end - start) for start, end in pairwise(line))


def along(line: Polyline, distance: float) -> Point:
    """The point that far along a line, or its end."""
    for start, end in pairwise(line):
        step = abs(end - start)
        if distance < step:
            return start + (end - start) * distance / step
        distance -= step
    return line[-1]


def spaced(line: Polyline, gap: float) -> Polyline:
    """Points from one end of a line to the other, evenly and about `gap` apart."""
    whole = length(line)
    steps = max(1, round(whole / gap))
    return [along(line, whole * step / steps) for step in range(steps + 1)]


def heading(start: Point, end: Point) -> Point:
    """One pixel's step from `start` towards `end`."""
    return (end - start) / abs(end - start)
