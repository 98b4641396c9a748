"""The patterns that tell teams apart without colour: plain land, dots, and a grid."""

from functools import cache

from PIL import Image

from bot.views.map.stencils import Stencil, dots, stroke
from engine.board import Position

_TILE = 36  # pixels


def paint_pattern(
    picture: Image.Image, shape: Stencil, position: Position, owner: int | None, colour: str
) -> None:
    """Cover a shape with the pattern of its owner's team, if that has one."""
    if position.teams and owner is not None and (side := position.options.side_of(owner)):
        shape.patterned(_tile(side)).paint(picture, colour)


@cache
def _tile(side: int) -> Image.Image:
    tile, middle = Image.new("L", (_TILE, _TILE)), _TILE / 2
    if side == 1:
        dots([middle * (0.5 + 0.5j), middle * (1.5 + 1.5j)], 7).paint(tile, "white")
    else:
        for way in 1, 1j:
            line = [middle * (1 + 1j) + _TILE * way * end for end in (-1, 1)]
            stroke(line, 8).paint(tile, "white")
    return tile
