"""Type: Fira Sans Condensed, and what to write when a name or a number does not suit it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import fontpkg
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

from bot.views.map.shapes import Point
from bot.views.map.stencils import Stencil

MEDIUM, BOLD = 600, 700
_CAPITALS = 0.69  # their height, as a share of the size
_LONGEST_NAME = 64
_NO_SUCH_LETTER = "\uffff"


@lru_cache(maxsize=48)
def font(size: int, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    path = fontpkg.path("Fira Sans Condensed", weight=weight)
    # The other layout engine needs a library from the host, so pictures would differ by machine.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def write(
    picture: Image.Image,
    at: Point,
    text: str,
    face: ImageFont.FreeTypeFont,
    colour: str,
    align: str = "m",
) -> None:
    """Write a line whose capitals are centred on `at`'s height; `align` is l, m or r."""
    baseline = at + 1j * face.size * _CAPITALS / 2
    _typeset(text, face, f"{align}s").paint(picture, colour, baseline)


@lru_cache(maxsize=1024)  # names and counts recur, and setting them is a third of a drawing's time
def _typeset(text: str, face: ImageFont.FreeTypeFont, anchor: str) -> Stencil:
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor=anchor)
    return Stencil(mask, (left, top))


def short_count(count: int) -> str:
    """A count in four characters or so: 9999, 12k, 3M. It is never rounded up."""
    for unit, suffix in ((10**9, "B"), (10**6, "M")):
        if count >= unit:
            return f"{count // unit}{suffix}"
    return f"{count // 1000}k" if count >= 10_000 else str(count)


def drawable(name: str, otherwise: str) -> str:
    """A name in letters that the font has: Latin, Greek and Cyrillic as they are, others romanised.

    Ornaments that it lacks, such as emoji, are left out.
    """
    plain = unicodedata.normalize("NFKC", name[:_LONGEST_NAME])
    kept = " ".join("".join(map(_drawable_character, plain)).split())
    return kept if any(character.isalnum() for character in kept) else otherwise


def _drawable_character(character: str) -> str:
    kind = unicodedata.category(character)
    if character.isspace():
        return " "
    if kind[0] not in "CM" and _has_glyph(character):
        return character
    return anyascii(character) if kind[0] in "LMN" else ""


@lru_cache(maxsize=512)
def _has_glyph(character: str) -> bool:
    return _shape(character) != _shape(_NO_SUCH_LETTER)


def _shape(character: str) -> bytes:
    sample = Image.new("L", (32, 32))
    ImageDraw.Draw(sample).text((0, 0), character, 255, font(24))
    return sample.tobytes()


@lru_cache(maxsize=1024)
def fitted(
    name: str, width: float, sizes: Sequence[int], weight: int, ending: str = ""
) -> tuple[str, ImageFont.FreeTypeFont]:
    """A name and an ending in the first size that fits; or in the last, with the name cut short.

    A number that ends the name is kept, since it may be all that tells it from another.
    """
    for face in (font(size, weight) for size in sizes):
        if face.getlength(name + ending) <= width:
            return name + ending, face
    start = name.rstrip("0123456789")
    ending = name[len(start) :][-3:] + ending
    for end in range(len(start) - 1, 0, -1):
        if face.getlength(text := f"{start[:end].rstrip()}.{ending}") <= width:
            return text, face
    return ending.strip(), face


def clipped(text: str, face: ImageFont.FreeTypeFont, width: float) -> str:
    """As much of the text as fits, with an ellipsis if that is not all."""
    if face.getlength(text) <= width:
        return text
    fits = (end for end in range(len(text)) if face.getlength(f"{text[: end + 1]}…") > width)
    return f"{text[: next(fits)].rstrip()}…"
