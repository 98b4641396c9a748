"""Choosing the borders that can be land: as many as can be drawn straight with none crossing."""

import numpy as np

from engine.maps.layout.plane import Flags, Indices, Points, cross, crossings, distance, lengths

_TURN = np.exp(2j * np.pi * np.arange(10) / 10 + 0.1j)
_STEPS = np.concatenate([_TURN * far for far in (0.25, 0.55, 0.9, 1.4)])
_BESIDE = _TURN[::2] * 0.3
_MOST_NEIGHBOURS = 12  # beside which a point is tried
_MOVING, _STRETCHING = 0.15, 0.2  # what a unit of each costs, where a border gained is worth 1
_TOO_NEAR = 0.04


def uncrossed(points: Points, borders: Indices) -> Flags:
    """Which borders to keep. Those that cross the most are set aside, the longest first."""
    crossed = crossings(points, borders, borders)
    long = lengths(points, borders)
    kept = np.ones(len(borders), bool)
    counts = crossed.sum(axis=1)
    while (counts * kept).any():
        worst = np.argmax(np.sqrt(counts) * long * kept)
        kept[worst] = False
        counts -= crossed[worst]
    return with_any_that_fit(points, borders, kept)


def with_any_that_fit(points: Points, borders: Indices, kept: Flags) -> Flags:
    """Take back the borders that cross no kept one, the shortest first."""
    kept, aside = kept.copy(), np.flatnonzero(~kept)
    aside = aside[np.argsort(lengths(points, borders[aside]), kind="stable")]
    for border, crossed in zip(aside, crossings(points, borders[aside], borders), strict=True):
        kept[border] = not (crossed & kept).any()
    return kept


def untangled(points: Points, borders: Indices, kept: Flags) -> tuple[Points, Flags]:
    """Move single points to where more borders can be kept."""
    points, kept = points.copy(), kept.copy()
    aside = borders[~kept]
    crossed = crossings(points, aside, borders) & kept
    in_the_way = borders[crossed[crossed.sum(axis=1) <= 3].any(axis=0)]
    for point in np.unique(np.concatenate([aside, in_the_way])):
        own = (borders == point).any(axis=1)
        points[point], kept[own], freed = _best_place(points, borders, kept, point)
        if freed:
            kept = with_any_that_fit(points, borders, kept)
    return points, kept


def _best_place(
    points: Points, borders: Indices, kept: Flags, point: int
) -> tuple[complex, Flags, bool]:
    """Where to put a point, which of its borders fit there, and whether that frees another."""
    own, here = (borders == point).any(axis=1), points[point]
    ends = points[borders[own].sum(axis=1) - point]
    beside = (ends[:_MOST_NEIGHBOURS, None] + _BESIDE).ravel()
    places = np.concatenate([[here, ends.mean()], here + _STEPS, beside])[:, None, None]
    reach = np.abs(np.concatenate([ends, places.ravel()]) - here).max()
    near = ~own & (distance(here, *points[borders.T]) < reach)
    fixed, aside = borders[near & kept], borders[near & ~kept]
    fits = cross(places, ends[:, None], *points[fixed.T]).sum(axis=2) == 0

    waiting = aside[~crossings(points, aside, borders[kept & ~own]).any(axis=1)]
    blocked = cross(places, ends[:, None], *points[waiting.T]) & fits[..., None]
    frees = (blocked.sum(axis=1) == 0).sum(axis=1) > 0

    stretch = (np.abs(places[:, 0] - ends) * fits).sum(axis=1) / np.maximum(fits.sum(axis=1), 1)
    worth = fits.sum(axis=1) + frees - _MOVING * np.abs(places.ravel() - here)
    worth -= _STRETCHING * stretch
    cramped = distance(places[:, 0], *points[fixed.T]).min(axis=1, initial=1) < _TOO_NEAR
    worth[1:][cramped[1:]] = -np.inf
    best = np.argmax(worth)
    return places.ravel()[best], fits[best], bool(frees[best])
