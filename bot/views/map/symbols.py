"""The seats' symbols, drawn as shapes so that they need no font and match in weight."""

from cmath import rect
from functools import lru_cache
from math import cos, sin, tau

from bot.views.map.shapes import Point, Polyline
from bot.views.map.stencils import Stencil, area


def _ring(corners: int, *radii: float) -> Polyline:
    """Corners round a circle, from the top, at each of the radii in turn."""
    return [rect(radii[i % len(radii)], tau * (i / corners - 0.25)) for i in range(corners)]


def _heart(t: float) -> Point:
    up = 13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)
    return complex(16 * sin(t) ** 3, -up - 2) / 31


_OUTLINES = {  # each about one pixel across
    "▲": [-0.48j, 0.53 + 0.44j, -0.53 + 0.44j],
    "◆": _ring(4, 0.6, 0.48),
    "★": [point + 0.04j for point in _ring(10, 0.6, 0.27)],
    "●": _ring(32, 0.46),
    "■": [-0.41 - 0.41j, 0.41 - 0.41j, 0.41 + 0.41j, -0.41 + 0.41j],
    "♥": [_heart(tau * step / 40) for step in range(40)],
    "♛": [-0.6 - 0.3j, -0.27, -0.5j, 0.27, 0.6 - 0.3j, 0.45 + 0.42j, -0.45 + 0.42j],
    "♜": [
        *(-0.5 - 0.5j, -0.33 - 0.5j, -0.33 - 0.22j, -0.08 - 0.22j, -0.08 - 0.5j),
        *(0.08 - 0.5j, 0.08 - 0.22j, 0.33 - 0.22j, 0.33 - 0.5j, 0.5 - 0.5j),
        *(0.5 + 0.5j, -0.5 + 0.5j),
    ],
}
CROWN, CASTLE = "♛", "♜"


@lru_cache(maxsize=128)
def symbol(character: str, size: int, grown: float = 0) -> Stencil:
    """A symbol round the origin, to be moved where it is painted."""
    return area([point * size for point in _OUTLINES[character]], grown)
