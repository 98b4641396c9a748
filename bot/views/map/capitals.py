"""Capitals: a white wall round each, and a castle in the colour of the seat it was dealt to."""

from collections.abc import Sequence

from PIL import Image

from bot.views.map.arrows import covered
from bot.views.map.atlas import atlas
from bot.views.map.palette import INK, PAPER, Look, look, mix
from bot.views.map.shapes import Point, Polyline
from bot.views.map.stencils import stroke
from bot.views.map.symbols import CASTLE, symbol
from engine.board import Position
from engine.maps.layout.atlas import CASTLE_SIZE


def paint_capitals(
    picture: Image.Image, position: Position, dimmed: bool, arrows: Sequence[Polyline]
) -> None:
    """Mark every capital. Under a route the walls are dimmed, so that its arrows stand out.

    A castle that an arrow has no way round is left out: the wall and the name's banner remain.
    """
    regions = [atlas(position.map).regions[name] for name in position.capitals]
    for region in regions:
        wall = region.outline + region.outline[:1]
        stroke(wall, 17).paint(picture, INK)
        stroke(wall, 8).paint(picture, mix(PAPER, INK, 0.5) if dimmed else PAPER)
    for seat, region in enumerate(regions):
        if not covered(region.capital, arrows):
            paint_castle(picture, region.capital, look(seat), CASTLE_SIZE)


def paint_castle(picture: Image.Image, middle: Point, founder: Look, size: int) -> None:
    """A castle with a seat's symbol on it, edged to show on any colour."""
    for grown, colour in ((size * 0.15, PAPER), (size * 0.09, INK), (0, founder.colour)):
        symbol(CASTLE, size, grown).paint(picture, colour, middle)
    if founder.symbol:
        symbol(founder.symbol, round(size * 0.56)).paint(picture, INK, middle + size * 0.14j)
