"""Geometry on arrays of points. A point is a complex number, x + yj, with y downwards."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


def joined(x: Floats, y: Floats) -> Points:
    return np.asarray(x + 1j * y, np.complex128)


def side(point: Points, start: Points, end: Points) -> Floats:
    """Positive on one side of the line through `start` and `end`, and negative on the other."""
    way, away = end - start, point - start
    return way.real * away.imag - way.imag * away.real


def cross(start: Points, end: Points, other_start: Points, other_end: Points) -> Flags:
    """Whether two segments cross. Those that only share an end do not."""
    apart = side(other_start, start, end) * side(other_end, start, end) < 0
    return apart & (side(start, other_start, other_end) * side(end, other_start, other_end) < 0)


def crossings(points: Points, some: Indices, others: Indices) -> Flags:
    """Which borders cross which: a row for each of `some`. A border is two indices of points."""
    start, end = points[some.T][..., None]
    return cross(start, end, points[others[:, 0]], points[others[:, 1]])


def share_along(point: Points, start: Points, end: Points) -> Floats:
    """Where a segment comes nearest to a point: from 0 at its start to 1 at its end."""
    return np.clip(((point - start) / (end - start)).real, 0, 1)


def distance(point: Points, start: Points, end: Points) -> Floats:
    """How far a point is from a segment."""
    return np.abs(point - start - share_along(point, start, end) * (end - start))


def lengths(points: Points, borders: Indices) -> Floats:
    return np.abs(points[borders[:, 0]] - points[borders[:, 1]])


def gaps(points: Points) -> Floats:
    """The distance between every two points, and infinity from each to itself."""
    between = np.abs(points[:, None] - points)
    np.fill_diagonal(between, np.inf)
    return between


def extent(points: Points) -> tuple[complex, complex]:
    """The top left corner and the size of the box round some points."""
    corner = complex(points.real.min(), points.imag.min())
    return corner, complex(points.real.max(), points.imag.max()) - corner


def stretched(points: Points, by: complex) -> Points:
    """Points scaled by one factor across, and another downwards."""
    return joined(points.real * by.real, points.imag * by.imag)


def densely(line: Points) -> Points:
    """The same line as 401 points, evenly spaced."""
    gone = np.concatenate([[0], np.abs(np.diff(line)).cumsum()])
    return np.interp(np.linspace(0, gone[-1], 401), gone, line)
