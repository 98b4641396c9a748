"""Lanes: curves over water, between two shores whose territories border but do not touch."""

import numpy as np

from engine.maps.layout.grid import SEA, cells, share
from engine.maps.layout.land import Ground
from engine.maps.layout.plane import Points, densely

_LONGEST = 1150  # pixels
_BENDS = np.array([0.1, -0.1, 0, 0.25, -0.25, 0.45, -0.45, 0.7, -0.7])  # as shares of the way
_ASHORE = 9  # how far a lane runs on under the land
_PORTS = 20  # tried on each shore
_BESIDE = np.outer([5, 10, 15], [1, -1, 1j, -1j]).ravel()  # kept clear of other lanes
_AROUND = 22 * 1j ** (np.arange(12) / 3)  # a port, where there may be no other land
_ALONG = np.linspace(0, 1, 49)


def lanes(ground: Ground, borders: list[tuple[int, int]]) -> dict[tuple[int, int], Points]:
    """A lane for each of those borders that has a clear way. No two lanes cross."""
    found, shape = {}, ground.owners.shape
    afloat = ground.owners == SEA
    afloat[:3] = afloat[-3:] = afloat[:, :3] = afloat[:, -3:] = False
    tight = share(~afloat, 30 + 30j)
    for one, other in borders:
        starts, ends = _ports(ground, one), _ports(ground, other)
        start, end, bend = (each.ravel() for each in np.meshgrid(starts, ends, _BENDS))
        way, along = (end - start)[:, None], _ALONG
        curves = start[:, None] + way * (along + 2j * bend[:, None] * along * (1 - along))
        long = np.abs(np.diff(curves)).sum(axis=1)
        under = cells(curves, shape)
        clear = afloat[under].all(axis=1) & (long < _LONGEST) & (long > 12)
        if clear.any():
            costs = long * (1 + 2.5 * tight[under].mean(axis=1)) + 5 * (bend == 0) + 60 * bend**2
            lane = curves[np.argmin(np.where(clear, costs, np.inf))]
            afloat[cells(densely(lane)[:, None] + _BESIDE, shape)] = False
            first, last = np.sign(lane[0] - lane[1]), np.sign(lane[-1] - lane[-2])
            on_land = lane[0] + first * _ASHORE, lane[-1] + last * _ASHORE
            found[one, other] = np.array([on_land[0], *lane[3:-1:3], on_land[1]])
    return found


def _ports(ground: Ground, territory: int) -> Points:
    """Points just off a territory's coast, and not so near another's as to leave a doubt."""
    outline, shape = ground.outlines[territory], ground.owners.shape
    off = outline + 5 * np.sign(np.roll(outline, -1) - np.roll(outline, 1)) * -1j
    around = ground.owners[cells(outline[:, None] + _AROUND, shape)]
    alone = np.isin(around, (SEA, territory)).all(axis=1)
    ports: Points = off[alone & (ground.owners[cells(off, shape)] == SEA)]
    return ports[:: len(ports) // _PORTS + 1]
