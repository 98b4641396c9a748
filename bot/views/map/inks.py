"""The colours of the PNG. A fixed palette of at most 256 keeps it small, and needs no search."""

from functools import cache

from PIL import Image

from bot.views.map import palette
from bot.views.map.palette import INK, PAPER, SEA, mix


def in_few_colours(picture: Image.Image) -> Image.Image:
    return picture.quantize(palette=_fixed_palette(), dither=Image.Dither.NONE)


@cache
def _fixed_palette() -> Image.Image:
    """Every flat colour, and the steps between those that meet, for smooth edges."""
    colours = [SEA, palette.GRATICULE, palette.PANEL, palette.CARD, palette.FAINT, palette.LANE]
    colours += _steps(INK, PAPER, 10) + _steps(SEA, palette.LANE, 6)
    for tint in palette.CONTINENTS.values():
        colours += [mix(SEA, tint, strength) for _, strength in palette.SHALLOWS]
        colours += [mix(SEA, tint, strength) for strength in (0.06, 0.17, 0.43, 0.65, 1)]
    for owner in (*palette.LOOKS, palette.NEUTRAL):
        faded = owner.faded()
        colours += _steps(owner.colour, owner.shade, 7) + _steps(owner.shade, INK, 5)
        colours += _steps(owner.colour, owner.stripe, 2)
        colours += _steps(faded.colour, faded.shade, 3) + _steps(faded.colour, faded.ink, 4)
    holder = Image.new("P", (1, 1))
    holder.putpalette(b"".join(bytes.fromhex(colour[1:]) for colour in dict.fromkeys(colours)))
    return holder


def _steps(start: str, end: str, steps: int) -> list[str]:
    return [mix(start, end, step / steps) for step in range(steps + 1)]
