"""The picture as a coarse grid of cells, on which land is shared out and free spots are found."""

from math import ceil

import numpy as np

from engine.maps.layout.plane import Flags, Floats, Indices, Points, extent, joined

CELL = 5  # pixels
SEA = -1

Window = tuple[slice, slice]


def grid(size: complex) -> Points:
    """Each cell's place in a picture of that size."""
    return joined(np.arange(0.0, size.real, CELL), np.arange(0.0, size.imag, CELL)[:, None])


def window(points: Points, margin: complex) -> Window:
    """The cells round some points. It may reach past the right and the bottom of the grid."""
    corner, size = extent(points)
    first, last = (corner - margin) / CELL, (corner + size + margin) / CELL
    return (
        slice(max(ceil(first.imag), 0), max(int(last.imag) + 1, 0)),
        slice(max(ceil(first.real), 0), max(int(last.real) + 1, 0)),
    )


def cells(points: Points, shape: tuple[int, ...]) -> tuple[Indices, Indices]:
    """The row and the column of the cell nearest to each point."""
    rows, columns = np.rint(points.imag / CELL), np.rint(points.real / CELL)
    return rows.clip(0, shape[0] - 1).astype(int), columns.clip(0, shape[1] - 1).astype(int)


def share(flags: Flags | Floats, size: complex, beyond: float = 0) -> Floats:
    """The mean in a box of that size round each cell. Cells off the grid count as `beyond`."""
    across, down = round(size.real / CELL / 2), round(size.imag / CELL / 2)
    margins = (down + 1, down), (across + 1, across)
    sums = np.pad(flags.astype(float), margins, constant_values=beyond).cumsum(0).cumsum(1)
    high, wide = 2 * down + 1, 2 * across + 1
    sums = sums[high:] - sums[:-high]
    means: Floats = (sums[:, wide:] - sums[:, :-wide]) / (high * wide)
    return means


def noise(places: Points, grain: float, random: np.random.Generator) -> Floats:
    """A smooth random number for each cell, mostly within 1, with hills about `grain` across."""

    def blend(along: Floats) -> Floats:
        knots = np.arange(-grain, along[-1] + 2 * grain, grain)
        return np.exp(-(((along[:, None] - knots) / grain * 1.3) ** 2))

    down, across = blend(places[:, 0].imag), blend(places[0].real)
    return down @ random.uniform(-1.4, 1.4, (down.shape[1], across.shape[1])) @ across.T
