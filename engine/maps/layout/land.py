"""Sharing out the land, and tracing it into outlines.

A territory's skeleton is its point and half of each of its land borders. A cell goes to the nearest
skeleton, unless it is far from all of them, or nearly as near to one that may not be touched.
"""

from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from engine.maps.layout.arranging import Arrangement
from engine.maps.layout.grid import CELL, SEA, Window, cells, grid, noise, share, window
from engine.maps.layout.plane import Flags, Floats, Indices, Points, distance, side

# These are in pixels.
_CORE, _ARM = 54, 8  # the head start of a skeleton's point, and of its arms
_FOR_RADIUS = 110  # more head start, for each room of radius above the usual
_REACH, _SHORE, _AROUND = 26, 58, 175  # of land: beyond a claim, from a border's line, and at most
_CHANNEL, _SOUND, _STRAIT = 30, 40, 56  # of water: in a continent, between two, and under a lane
_SHORTEST_BORDER = 22
_MOSTLY_DRY = 0.68  # water with this much land round it is filled, but for the channels
_EVERY = 3  # of the traced points are kept


@dataclass(frozen=True)
class Ground:
    places: Points  # of each cell
    owners: Indices  # of each cell, or SEA
    outlines: list[Points]
    borders: dict[tuple[int, int], Points]  # the stretch of the first one's outline


def ground(plan: Arrangement, homes: Indices) -> Ground:
    """Make the land for territories that are in those continents."""
    places, random = grid(plan.size), np.random.default_rng(len(homes))
    warped = places.copy()
    for grain, amount in (90, 8), (28, 4):
        warp = noise(places, grain, random) + 1j * noise(places, grain, random)
        warped += amount * plan.scale * warp
    claims = [_claim(plan, warped, each) for each in range(len(homes))]
    coast = _coast(plan, places, claims, random)
    water = np.where(homes[:, None] == homes, _CHANNEL, _SOUND)
    for borders, width in (plan.straits, _STRAIT), (plan.land, 0):
        water[borders[:, 0], borders[:, 1]] = water[borders[:, 1], borders[:, 0]] = width
    owners, traced = np.full(places.shape, SEA), []
    for each, (here, _) in enumerate(claims):
        depth = np.minimum(_lead(claims, each, water[each]) / 2, coast[here])
        traced.append(_trace(depth) + places[here][0, 0])
        owners[here][depth > 0] = each
    return _joined(places, owners, traced)


def _claim(plan: Arrangement, places: Points, each: int) -> tuple[Window, Floats]:
    """The cells round a territory's skeleton, and how far each is from it."""
    point, extra = plan.points[each], _FOR_RADIUS * (plan.radii[each] - 0.5)
    neighbours = plan.land[(plan.land == each).any(axis=1)].sum(axis=1) - each
    ends = (plan.points[neighbours] + point) / 2
    here = window(np.append(ends, point), (_AROUND + extra) * plan.scale * (1 + 1j))
    near, half = places[here], 16 * plan.scale
    far = distance(near, point - half, point + half) - (_CORE + extra) * plan.scale
    for end in ends:
        far = np.minimum(far, distance(near, point, end) - _ARM * plan.scale)
    return here, far


def _coast(
    plan: Arrangement,
    places: Points,
    claims: list[tuple[Window, Floats]],
    random: np.random.Generator,
) -> Floats:
    """About how far inland each cell is. There is no lake where three neighbours meet."""
    nearest = np.full(places.shape, np.inf)
    for here, far in claims:
        nearest[here] = np.minimum(nearest[here], far)
    capes = 13 * noise(places, 60, random) + 9 * noise(places, 22, random)
    dry = nearest < (_REACH + capes) * plan.scale
    for ends in plan.points[plan.land]:
        here = window(ends, 2 * _SHORE * plan.scale * (1 + 1j))
        dry[here] |= distance(places[here], *ends) < (_SHORE + capes[here]) * plan.scale
    for corners in plan.points[_triangles(plan)]:
        here = window(corners, 0)
        sides = side(places[here][..., None], corners, np.roll(corners, 1))
        dry[here] |= np.abs(np.sign(sides).sum(axis=2)) == 3
    dry |= share(dry, 150 + 150j) > _MOSTLY_DRY
    dry[:3] = dry[-3:] = dry[:, :3] = dry[:, -3:] = False
    return (share(share(dry, 20 + 20j), 10 + 10j) - 0.5) * 30


def _triangles(plan: Arrangement) -> Indices:
    """Every three territories that border each other by land, with no other between them."""
    joined = np.zeros((len(plan.points),) * 2, bool)
    joined[plan.land.min(axis=1), plan.land.max(axis=1)] = True
    border, third = np.nonzero(joined[plan.land[:, 0]] & joined[plan.land[:, 1]])
    triangles = np.column_stack([plan.land[border], third])
    corners = plan.points[triangles]
    sides = side(plan.points[:, None, None], corners, np.roll(corners, 1, axis=1))
    empty: Indices = triangles[~(np.abs(np.sign(sides).sum(axis=2)) == 3).any(axis=0)]
    return empty


def _lead(claims: list[tuple[Window, Floats]], each: int, water: Indices) -> Floats:
    """By how much a territory's claim to each cell beats all others, less the water between."""
    here, own = claims[each]
    rival: Floats = np.full(own.shape, np.inf)
    for other, (there, far) in enumerate(claims):
        if other != each and (both := _overlap(here, there)):
            rival[both[0]] = np.minimum(rival[both[0]], far[both[1]] - water[other])
    return rival - own


def _overlap(one: Window, other: Window) -> tuple[Window, Window] | None:
    """The cells that two windows share, as a part of each."""
    top, bottom = max(one[0].start, other[0].start), min(one[0].stop, other[0].stop)
    left, right = max(one[1].start, other[1].start), min(one[1].stop, other[1].stop)
    if top >= bottom or left >= right:
        return None

    def part(of: Window) -> Window:
        down, across = of[0].start, of[1].start
        return slice(top - down, bottom - down), slice(left - across, right - across)

    return part(one), part(other)


def _trace(depth: Floats) -> Points:
    """The longest line along which the depth is 0, clockwise."""
    lines = contour_generator(z=np.pad(depth, 1, constant_values=-CELL)).lines(0)
    outline: Points = (max(map(np.asarray, lines), key=len)[:-1] @ (1, 1j) - (1 + 1j)) * CELL
    clockwise = (outline.conj() * np.roll(outline, -1)).imag.sum() > 0
    return outline if clockwise else outline[::-1]


def _joined(places: Points, owners: Indices, traced: list[Points]) -> Ground:
    """Find which stretch of each outline is which border, round off the coasts, and thin it."""
    outlines, borders = [], {}
    for each, outline in enumerate(traced):
        outward = np.sign(np.roll(outline, -1) - np.roll(outline, 1)) * -1j
        beyond = owners[cells(outline + outward * CELL, owners.shape)]
        at_sea = (beyond == SEA) | (beyond == each)
        for _ in range(2):
            outline = np.where(
                at_sea, (np.roll(outline, 1) + np.roll(outline, -1)) / 4 + outline / 2, outline
            )
        changes = beyond != np.roll(beyond, 1)
        kept = changes | np.roll(changes, -1) | (np.arange(len(outline)) % _EVERY == 0)
        outlines.append(outline[kept])
        for other in np.unique(beyond[~at_sea]):
            stretch = _longest_run(beyond == other)
            borders[each, int(other)] = outline[stretch[kept[stretch]]]
    long = {
        pair for pair, line in borders.items() if np.abs(np.diff(line)).sum() > _SHORTEST_BORDER
    }
    shared = {pair: borders[pair] for pair in sorted(long) if pair[::-1] in long}
    return Ground(places, owners, outlines, shared)


def _longest_run(flags: Flags) -> Indices:
    """The indices of the longest run of true flags in a ring."""
    ring = np.roll(np.arange(len(flags)), -np.argmin(flags))
    runs = np.split(ring, np.flatnonzero(np.diff(flags[ring])) + 1)
    return max((run for run in runs if flags[run[0]]), key=len)
