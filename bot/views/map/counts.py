"""What is written on a territory: its name, its owner's symbol and its armies."""

from PIL import Image, ImageFont

from bot.views.map.lettering import MEDIUM, drawable, fitted, font, short_count, write
from bot.views.map.palette import INK, PAPER, Look
from bot.views.map.shapes import Box, Point
from bot.views.map.stencils import plate
from bot.views.map.symbols import symbol
from engine.maps.layout.atlas import COUNT_BELOW, NAME_ABOVE, NAME_LINE, NAME_SIZE, Region

_NAME_SIZES = range(NAME_SIZE, 18, -2)  # the largest is 8 pixels on a phone
_WRAPPED_SIZES = range(27, 18, -2)
_COUNT_SIZES = (62, 56, 50, 44, 40, 36, 32, 28)
_FOR_A_PLATE = 8  # pixels of a count's room
_SYMBOL, _GAP, _PADDING = 0.42, 0.09, 0.16  # as shares of the count's size


def write_name(
    picture: Image.Image, region: Region, owner: Look, taken: bool = False, moved: Point = 0
) -> None:
    """Write a territory's name, clearing a conquest's stripes from behind it."""
    lines = _name_lines(region)
    for middle, text, face in lines if taken else ():
        plate(middle + 1j, face.getlength(text) + 4, 31, 13).paint(picture, owner.colour)
    for middle, text, face in lines:
        write(picture, middle + moved, text, face, owner.ink)


def write_capital_name(picture: Image.Image, region: Region, founder: Look) -> None:
    """Write a capital's name on a banner, in the colour of the seat that it was dealt to."""
    lines = _name_lines(region)
    for colour, margin, radius in (INK, 16, 9), (founder.colour, 8, 6):
        for middle, text, face in lines:
            plate(middle, face.getlength(text) + margin, 25 + margin, radius).paint(picture, colour)
    write_name(picture, region, founder)


def written_boxes(region: Region) -> list[Box]:
    """What the name and a count of two digits cover."""
    name = [Box(at, face.getlength(text) / 2, 13) for at, text, face in _name_lines(region)]
    return [*name, Box(region.middle + COUNT_BELOW, 44, 23)]


def _name_lines(region: Region) -> list[tuple[Point, str, ImageFont.FreeTypeFont]]:
    """The middle, text and type of each line of a name: as large as fits, and all alike."""
    sizes = _NAME_SIZES if len(region.name) == 1 else _WRAPPED_SIZES
    lines = [fitted(drawable(line, line), region.name_room, sizes, MEDIUM) for line in region.name]
    smallest = min((face for _, face in lines), key=lambda face: face.size)
    return [
        (region.middle + NAME_ABOVE - up * NAME_LINE, text, smallest)
        for up, (text, _) in enumerate(reversed(lines))
    ]


def write_count(
    picture: Image.Image, region: Region, armies: int, owner: Look, changed: bool
) -> None:
    """Write a count as large as it has room for: light on a dark plate, if it has changed."""
    text = short_count(armies)
    room = region.room - (_FOR_A_PLATE if changed else 0)
    fitting = (size for size in _COUNT_SIZES if _width(text, size, owner) <= room)
    size = next(fitting, _COUNT_SIZES[-1])
    width, middle = _width(text, size, owner), region.middle + COUNT_BELOW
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
    centre = region.middle + COUNT_BELOW
    middle = complex(min(max(centre.real, half + 4), picture.width - half - 4), centre.imag)
    plate(middle, 2 * half + 8, 58, 15).paint(picture, INK)
    plate(middle + before / 2, after, 50, 11).paint(picture, PAPER)
    write(picture, middle - after / 2, now, face, PAPER)
    write(picture, middle + before / 2, more, face, INK)


def _width(text: str, size: int, owner: Look) -> float:
    return font(size).getlength(text) + ((_SYMBOL + _GAP) * size if owner.symbol else 0)
