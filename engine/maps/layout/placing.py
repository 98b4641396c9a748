"""Finding a spot for everything that is written on a map, so that nothing covers anything else."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.maps.layout import names
from engine.maps.layout.atlas import (
    CAPTION_SIZE,
    CASTLE_SIZE,
    COUNT_BELOW,
    MARK_SIZE,
    NAME_ABOVE,
    NAME_LINE,
    ONE_WAY_MARK,
    Caption,
)
from engine.maps.layout.grid import CELL, SEA, Window, cells, share, window
from engine.maps.layout.land import Ground
from engine.maps.layout.plane import Flags, Floats, Indices, Points, densely

_COUNT = 118 + 50j  # the box of a usual count
_LEAST_ROOM = 60
_IN_SIGHT = 45  # pixels of every border
_WIDEST_CAPTION, _HOLDER = 360, 60  # a holder's plate and symbol make a caption wider


class Label(NamedTuple):
    middle: complex
    room: float
    name: tuple[str, ...]
    name_room: float


class Spots:
    """Hands out free spots, each of which is then taken. So ask for what matters most first."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._taken = np.zeros(ground.owners.shape, bool)
        self._lanes = np.zeros(ground.owners.shape, bool)
        self._borders = np.zeros(ground.owners.shape)  # see `_hidden`
        self._castles = np.zeros(ground.owners.shape, bool)
        for line in ground.borders.values():
            long, points = np.abs(np.diff(line)).sum(), densely(line)
            weight = long / max(long - _IN_SIGHT, 1) / len(points) / 2  # each border comes twice
            np.add.at(self._borders, cells(points, self._borders.shape), weight)

    def take(self, middle: complex, size: complex) -> None:
        self._taken[window(np.array([middle]), size / 2)] = True

    def take_lane(self, lane: Points) -> None:
        wide = densely(lane)[:, None] + (0, 7, -7, 7j, -7j)
        self._lanes[cells(wide, self._lanes.shape)] = True

    def label(self, territory: int, name: str) -> Label:
        """The place in a territory where its name and its count fit best."""
        here = window(self._ground.outlines[territory], 10 + 10j)
        own = (self._ground.owners[here] == territory) & ~self._taken[here]
        across, places = _widths(own), self._ground.places[here]
        room = _narrowest(across, -5, 35)
        ways = []
        for lines, wide in names.settings(name):
            above = NAME_LINE.imag * (len(lines) - 1)
            name_room = _narrowest(across, -40 - above, -15)
            fit = np.minimum(name_room / wide, 1) * (1 if len(lines) == 1 else 0.83)
            worth = 1.5 * fit + np.minimum(room / _COUNT.real, 1) + own
            worth += 0.5 * np.roll(share(own, 150 + 130j), round(above / 2 / CELL), axis=0)
            worth -= np.abs(places - places[own].mean() - 0.5j * above) / 3000
            best = np.unravel_index(np.argmax(worth), worth.shape)
            rooms = (max(float(each[best]), _LEAST_ROOM) for each in (room, name_room))
            label = Label(complex(places[best]), next(rooms), lines, next(rooms))
            ways.append((worth[best], wide, label))
        _, wide, label = max(ways, key=lambda way: way[0])
        label = label._replace(name_room=min(label.name_room, wide * 1.06 + 4))
        for line in range(len(label.name)):
            self.take(label.middle + NAME_ABOVE - line * NAME_LINE, label.name_room + 32j)
        self.take(label.middle + COUNT_BELOW, complex(min(label.room, _COUNT.real), _COUNT.imag))
        return label

    def mark(self, territory: int, towards: complex, one_way: bool) -> complex | None:
        """A spot on a territory's land or shore, on the side towards a point, if one is left."""
        size = complex(ONE_WAY_MARK if one_way else MARK_SIZE, MARK_SIZE)
        here = window(self._ground.outlines[territory], size)
        owners, places = self._ground.owners[here], self._ground.places[here]
        own = share(owners == territory, size)
        foreign = share((owners != territory) & (owners != SEA), size)
        free = share(self._taken[here] | self._lanes[here], size, 1) == 0
        free &= (own > 0.25) & (own > 3 * foreign) & (self._hidden(here, size) < 1)
        if not free.any():
            return None
        worth = np.minimum(own, 0.8) - 2 * foreign - np.abs(places - towards) / 900
        spot = _best(places, np.where(free, worth, -np.inf))
        self.take(spot, size)
        return spot

    def caption(self, territories: Indices, name: str, bonus: int) -> Caption:
        """A spot off a continent's coast; or else on its land, with as much room as there is."""
        outline = np.concatenate([self._ground.outlines[each] for each in territories])
        here = window(outline, 330 + 110j)
        owners, places = self._ground.owners[here], self._ground.places[here]
        own, taken = np.isin(owners, territories), self._taken[here] | self._lanes[here]
        foreign = (owners != SEA) & ~own
        whole = min(names.width(f"{name} +{bonus}", CAPTION_SIZE), _WIDEST_CAPTION)
        for room in whole + _HOLDER, whole * 0.8 + _HOLDER:
            size = room + 50j
            ours, theirs = (share(land, size + 70 + 90j) for land in (own, foreign))
            free = (share(taken | own | foreign, size, 1) == 0) & (ours > 0.04 + 3 * theirs)
            if free.any():
                worth = ours - 3 * theirs + 0.2 * share(own, 500 + 500j)
                return self._caption(places, np.where(free, worth, -np.inf), size, False)
        least = names.width(f"+{bonus}", 28) + 24
        for room in np.linspace(whole * 0.78 + 24, least, 7):
            size = room + 32j
            ours, theirs = share(own, size), share(foreign, size)
            covered = share(taken, size, 1)
            hidden = self._hidden(here, size)
            worth = 0.3 * np.minimum(ours, 0.4) - theirs - 0.15 * hidden
            free = (covered == 0) & (hidden < 1) & (ours > 0.15) & (ours > 4 * theirs)
            if free.any():
                return self._caption(places, np.where(free, worth, -np.inf), size, True)
        return self._caption(places, ours - 50 * covered - np.minimum(hidden, 2) / 2, size, True)

    def _hidden(self, here: Window, size: complex) -> Floats:
        """How much border a box round each cell would hide. Under 1, enough of each is in sight."""
        size += 10 + 10j
        return share(self._borders[here], size) * (size.real / CELL + 1) * (size.imag / CELL + 1)

    def _caption(self, places: Points, worth: Floats, size: complex, ashore: bool) -> Caption:
        spot = _best(places, worth)
        self.take(spot, size + 6 + 6j)
        return Caption(spot, float(size.real), ashore)

    def castle(self, territory: int) -> complex:
        """A spot on a territory's land or wall. Few are capitals, so two spots may overlap."""
        size = (CASTLE_SIZE + 6) * (1 + 1j)
        here = window(self._ground.outlines[territory], size)
        owners = self._ground.owners[here]
        own = share(owners == territory, size)
        worth = np.minimum(own, 0.5) - share((owners != territory) & (owners != SEA), size) / 2
        worth -= 30 * share(self._taken[here], size, 1) + 5 * (own < 0.12)
        worth -= 6 * share(self._lanes[here], size + 40 + 40j) + share(self._castles[here], size)
        spot = _best(self._ground.places[here], worth)
        self._castles[window(np.array([spot]), size / 2)] = True
        return spot


def _best(places: Points, worth: Floats) -> complex:
    return complex(places.flat[np.argmax(worth)])


def _widths(own: Flags) -> Floats:
    """The width in pixels of the longest line within a shape that is centred on each cell."""
    columns = np.arange(own.shape[1])
    left = np.maximum.accumulate(np.where(own, -1, columns), axis=1)
    right = np.minimum.accumulate(np.where(own, len(columns), columns)[:, ::-1], axis=1)[:, ::-1]
    return np.maximum(2.0 * CELL * np.minimum(columns - left, right - columns) - 14, 0)


def _narrowest(widths: Floats, top: float, bottom: float) -> Floats:
    """The least of the widths from `top` to `bottom`, in pixels below each cell."""
    first, last = round(top / CELL), round(bottom / CELL)
    margin = max(abs(first), abs(last))
    bands = sliding_window_view(np.pad(widths, ((margin, margin), (0, 0))), last - first + 1, 0)
    narrowest: Floats = bands[margin + first :][: len(widths)].min(axis=2)
    return narrowest
