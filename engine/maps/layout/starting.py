"""Where each territory starts: at the map's own point, or else wherever its borders suggest.

Distances here are in rooms: one is the distance between two neighbours that both have room.
"""

import numpy as np

from engine.maps.layout.plane import Flags, Floats, Indices, Points, extent, gaps, lengths
from engine.maps.layout.untangling import uncrossed, untangled

_MOSTLY_LAND = 0.9  # with this share of its borders kept, a map's own points are good enough
_CLEARLY_BETTER = 1.08


def starting_points(given: Points, borders: Indices) -> tuple[Points, Flags]:
    """The points, and which borders can be kept between them without a crossing."""
    if len(np.unique(given)) <= max(0.8 * len(given), 1) or _in_a_line(given):
        return _prepared(_from_borders(len(given), borders), borders)
    points, kept = _prepared(given, borders)
    if kept.mean() < _MOSTLY_LAND:
        other, other_kept = _prepared(_from_borders(len(given), borders), borders)
        if other_kept.sum() > _CLEARLY_BETTER * kept.sum():
            return other, other_kept
    return points, kept


def _in_a_line(points: Points) -> bool:
    narrow, wide = np.linalg.eigvalsh(np.cov(points.real, points.imag))
    return bool(narrow < wide / 400)


def _prepared(points: Points, borders: Indices) -> tuple[Points, Flags]:
    """Scale the points, shake them so that no three are in line, and untangle them."""
    corner, size = extent(points)
    usual = max(float(np.median(lengths(points, borders))), abs(size) / 100)
    shake = np.random.default_rng(0).normal(0, 0.01, (len(points), 2)) @ (1, 1j)
    points = (points - corner) / usual + shake
    return untangled(points, borders, uncrossed(points, borders))


def _from_borders(count: int, borders: Indices) -> Points:
    """Points whose distances are like the numbers of borders between them (stress majorization)."""
    hops = _hops(count, borders)
    squares = hops**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    axes = np.linalg.eigh(-centred)[1]
    shake = np.random.default_rng(0).normal(0, 0.1, (count, 2)) @ (1, 1j)
    points: Points = (axes[:, -1] + 1j * axes[:, -2]) * count**0.5 * hops.mean() / 2 + shake
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=hops > 0)
    for _ in range(60):
        wanted = points + hops * (points[:, None] - points) / gaps(points)
        points = (points + (weights * wanted).sum(axis=1) / weights.sum(axis=1)) / 2
    return points


def _hops(count: int, borders: Indices) -> Floats:
    """The fewest borders between every two territories, and a few where there is no way."""
    hops = np.full((count, count), np.inf)
    hops[borders[:, 0], borders[:, 1]] = hops[borders[:, 1], borders[:, 0]] = 1
    np.fill_diagonal(hops, 0)
    for through in range(count):
        hops = np.minimum(hops, hops[:, through, None] + hops[through])
    return np.where(np.isinf(hops), count**0.5, hops)
