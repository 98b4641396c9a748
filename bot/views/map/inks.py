"""The colours of the PNG. A fixed palette of at most 256 keeps it small, and needs no search."""

from functools import cache
from itertools import cycle

from PIL import Image

from bot.views.map import palette
from bot.views.map.palette import INK, PAPER, SEA, mix

RELIEF_STEPS = 7  # from the colour of a territory's heart to that of its edge


def in_few_colours(picture: Image.Image, bare: bool = False) -> Image.Image:
    """A picture in the palette of a game, or in that of a map with no game on it."""
    return picture.quantize(palette=_fixed_palette(bare), dither=Image.Dither.NONE)


def in_full_colour(places: Image.Image, dimming: float) -> Image.Image:
    """The picture whose bytes are places in a game's palette, faded that far into the sea."""
    channels = zip(_fixed_palette(False).getpalette() or (), cycle(bytes.fromhex(SEA[1:])))
    places.putpalette([round(own + (deep - own) * dimming) for own, deep in channels])
    return places.convert("RGB")


@cache
def _fixed_palette(bare: bool) -> Image.Image:
    """Every flat colour, and the steps between those that meet, for smooth edges."""
    colours = [SEA, palette.GRATICULE, palette.PANEL, palette.CARD, palette.FAINT, palette.LANE]
    colours += _steps(INK, PAPER, 10) + _steps(SEA, palette.LANE, 6)
    for tint in palette.TINTS:
        colours += [mix(SEA, tint, strength) for _, strength in palette.SHALLOWS]
        colours += [mix(SEA, tint, strength) for strength in (0.06, 0.17, 0.43, 0.65, 1)]
    lands = (
        map(palette.continent_look, palette.TINTS) if bare else (*palette.LOOKS, palette.NEUTRAL)
    )
    for land in lands:
        colours += _steps(land.colour, land.shade, RELIEF_STEPS) + _steps(land.shade, INK, 5)
        if not bare:
            faded = land.faded()
            colours += _steps(land.colour, land.stripe, 2)
            colours += _steps(faded.colour, faded.shade, 3) + _steps(faded.colour, faded.ink, 4)
    holder = Image.new("P", (1, 1))
    holder.putpalette(b"".join(bytes.fromhex(colour[1:]) for colour in dict.fromkeys(colours)))
    return holder


def _steps(start: str, end: str, steps: int) -> list[str]:
    return [mix(start, end, step / steps) for step in range(steps + 1)]
