"""What is written on a territory: its name, its owner's symbol and its armies."""

from PIL import Image

from bot.views.map.atlas import Region
from bot.views.map.lettering import MEDIUM, font, short_count, write
from bot.views.map.palette import INK, PAPER, Look
from bot.views.map.shapes import Box
from bot.views.map.stencils import plate
from bot.views.map.symbols import symbol

_NAME_SIZE = 33  # 8 pixels on a phone, and the same for every territory
_COUNT_SIZES = (62, 56, 50, 44, 40, 36)
_FOR_A_PLATE = 8  # pixels of a count's room
_NAME_ABOVE, _COUNT_BELOW = -29j, 18j
_SYMBOL, _GAP, _PADDING = 0.42, 0.09, 0.16  # as shares of the count's size


def write_name(picture: Image.Image, region: Region, label: str, owner: Look, taken: bool) -> None:
    """Write a territory's name, clearing a conquest's stripes from behind it."""
    middle, face = region.middle + _NAME_ABOVE, font(_NAME_SIZE, MEDIUM)
    if taken:
        plate(middle + 1j, face.getlength(label) + 4, 31, 13).paint(picture, owner.colour)
    write(picture, middle, label, face, owner.ink)


def write_capital_name(picture: Image.Image, region: Region, label: str, founder: Look) -> None:
    """Write a capital's name on a banner, in the colour of the seat that it was dealt to."""
    middle, face = region.middle + _NAME_ABOVE, font(_NAME_SIZE, MEDIUM)
    width = face.getlength(label)
    plate(middle, width + 16, 41, 9).paint(picture, INK)
    plate(middle, width + 8, 33, 6).paint(picture, founder.colour)
    write(picture, middle, label, face, INK)


def written_boxes(region: Region, label: str) -> list[Box]:
    """What the name and a count of two digits cover."""
    half_width = font(_NAME_SIZE, MEDIUM).getlength(label) / 2
    return [
        Box(region.middle + _NAME_ABOVE, half_width, 13),
        Box(region.middle + _COUNT_BELOW, 44, 23),
    ]


def write_count(
    picture: Image.Image, region: Region, armies: int, owner: Look, changed: bool
) -> None:
    """Write a count as large as it has room for: light on a dark plate, if it has changed."""
    text = short_count(armies)
    room = region.room - (_FOR_A_PLATE if changed else 0)
    fitting = (size for size in _COUNT_SIZES if _width(text, size, owner) <= room)
    size = next(fitting, _COUNT_SIZES[-1])
    width, middle = _width(text, size, owner), region.middle + _COUNT_BELOW
    ink = PAPER if changed else owner.ink
    if changed:
        plate(middle, width + 2 * _PADDING * size, size * 0.86, size / 4).paint(picture, INK)
    if owner.symbol:
        mark = round(_SYMBOL * size)
        colour = owner.colour if changed else owner.ink
        symbol(owner.symbol, mark).paint(picture, colour, middle - width / 2 + mark / 2)
    write(picture, middle + width / 2, text, font(size), ink, "r")


def write_placing(picture: Image.Image, region: Region, armies: int, extra: int) -> None:
    """Write a count with the armies to place on it: `5`, and then `+3` on a white plate."""
    face = font(50)
    now, more = short_count(armies), f"+{short_count(extra)}"
    before, after = face.getlength(now) + 18, face.getlength(more) + 18
    half = (before + after) / 2
    centre = region.middle + _COUNT_BELOW
    middle = complex(min(max(centre.real, half + 4), picture.width - half - 4), centre.imag)
    plate(middle, 2 * half + 8, 58, 15).paint(picture, INK)
    plate(middle + before / 2, after, 50, 11).paint(picture, PAPER)
    write(picture, middle - after / 2, now, face, PAPER)
    write(picture, middle + before / 2, more, face, INK)


def _width(text: str, size: int, owner: Look) -> float:
    return font(size).getlength(text) + ((_SYMBOL + _GAP) * size if owner.symbol else 0)
