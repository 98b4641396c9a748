"""Spreading points out until each has room, without letting any border cross another."""

from dataclasses import dataclass

import numpy as np

from engine.maps.layout.plane import Floats, Indices, Points, distance, gaps, joined, share_along

_STRANGERS = 0.33  # more room between two that don't border, for the water
_FROM_A_BORDER = 0.38  # beyond a point's own radius
_LONGEST_STEP = 0.08
_STEPS_A_LOOK = 5  # between two looks at what is near what
_MOST_STRETCH = 0.5  # beyond which a border pulls no harder
_PULL, _PUSH, _WALL = 0.03, 0.3, 0.3


@dataclass(frozen=True)
class Springs:
    """What acts on the points. They are kept within a frame round the origin."""

    borders: Indices
    slack: Floats  # by border: the length that it may have beyond its ends' radii
    radii: Floats
    homes: Points
    hold: float  # how firmly each is held to its home
    frame: complex  # half its width and height


def spread(points: Points, springs: Springs, steps: int) -> Points:
    count, (one, other) = len(points), springs.borders.T
    radii = springs.radii
    wanted = radii[:, None] + radii + _STRANGERS
    wanted[one, other] = wanted[other, one] = radii[one] + radii[other]
    clearance = radii + _FROM_A_BORDER
    drift = 2 * _STEPS_A_LOOK * _LONGEST_STEP
    speed = np.zeros(count, complex)
    for step in range(steps):
        if step % _STEPS_A_LOOK == 0:
            pushed, pusher = np.nonzero(gaps(points) < wanted + drift / 2)
            near = distance(points[:, None], points[one], points[other]) < clearance[:, None] + 0.3
            near[one, np.arange(len(one))] = near[other, np.arange(len(one))] = False
            point, border = np.nonzero(near)
            start, end = one[border], other[border]
        force = springs.hold * (springs.homes - points) + _WALL * (
            _within(points, springs) - points
        )

        away = points[pushed] - points[pusher]
        np.add.at(force, pushed, _push(away, wanted[pushed, pusher]))

        way = points[other] - points[one]
        too_long = np.clip(np.abs(way) - wanted[one, other] - springs.slack, 0, _MOST_STRETCH)
        np.add.at(force, one, _PULL * too_long * np.sign(way))
        np.add.at(force, other, -_PULL * too_long * np.sign(way))

        share = share_along(points[point], points[start], points[end])
        away = points[point] - points[start] - share * (points[end] - points[start])
        push = _push(away, clearance[point]) * ((share > 0) & (share < 1))
        np.add.at(force, point, push)
        np.add.at(force, start, -push * (1 - share))
        np.add.at(force, end, -push * share)

        speed = 0.6 * speed + 0.6 * force
        speed *= _LONGEST_STEP / np.maximum(np.abs(speed), _LONGEST_STEP)
        speed *= _safe_share(speed, away, point, start, end)
        points = points + speed
    return points


def _within(points: Points, springs: Springs) -> Points:
    wide, high = springs.frame.real - springs.radii, springs.frame.imag - springs.radii
    return joined(points.real.clip(-wide, wide), points.imag.clip(-high, high))


def _push(away: Points, wanted: Floats) -> Points:
    """A push that is nothing at the wanted distance, and grows quickly below it."""
    far = np.abs(away)
    strength = _PUSH * np.maximum(wanted - far, 0) * wanted / (far + 0.1)
    return np.asarray(np.sign(away) * strength, np.complex128)


def _safe_share(
    moves: Points, away: Points, point: Indices, start: Indices, end: Indices
) -> Floats:
    """How much of each move to make, so that a point and a border close by under a third each."""
    shares, room = np.ones(len(moves)), np.abs(away) / 3
    for mover, towards in ((point, -away), (start, away), (end, away)):
        closing = (moves[mover] * np.sign(towards).conj()).real
        np.minimum.at(shares, mover, room / np.maximum(closing, 1e-12))
    return shares
