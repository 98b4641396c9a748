"""A continent's name and bonus: off its coast, or on a plate on its land."""

from PIL import Image

from bot.views.map.atlas import atlas
from bot.views.map.backdrop import backdrop
from bot.views.map.lettering import BOLD, drawable, fitted, write
from bot.views.map.palette import INK, Look
from bot.views.map.stencils import plate
from bot.views.map.symbols import symbol
from engine.board import Continent, Map
from engine.maps.layout.atlas import CAPTION_SIZE

_AT_SEA, _ASHORE = range(CAPTION_SIZE, 23, -2), range(28, 21, -2)  # the sizes of type


def write_caption(
    picture: Image.Image, map_: Map, continent: Continent, holder: Look | None
) -> None:
    """Write a caption in its continent's tint, or on a plate of its holder's colour."""
    caption, tint = atlas(map_).captions[continent.name], backdrop(map_).tints[continent.name]
    sizes, height, padding = (_ASHORE, 32, 18) if caption.ashore else (_AT_SEA, 44, 30)
    sign = 30 if holder and caption.room > 95 else 0
    room = caption.room - padding - (sign if caption.ashore else 30)
    name = drawable(continent.name, "")
    text, face = fitted(name, room, sizes, BOLD, f" +{continent.bonus}")
    middle, width = caption.middle, face.getlength(text) + padding + sign
    if caption.ashore:
        plate(middle, width + 4, height + 4, height / 2 + 2).paint(picture, INK if holder else tint)
    if holder or caption.ashore:
        plate(middle, width, height, height / 2).paint(picture, holder.colour if holder else INK)
    if holder and sign:
        left = middle - width / 2 + padding / 2
        symbol(holder.symbol, 24).paint(picture, INK, left + 11)
    write(picture, middle + sign / 2, text, face, INK if holder else tint)
