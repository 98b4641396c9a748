"""Positions to draw, and ways to look at what was drawn."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from bot.views.map import LOOKS, NEUTRAL, legend, map_chart
from bot.views.map.atlas import atlas
from engine.board import CLASSIC_MAP, deal

NAMES = ("Ann", "Bob", "Cat", "Dee", "Eli", "Fay")
ATLAS = atlas(CLASSIC_MAP)
WIDTH, HEIGHT = ATLAS.width, ATLAS.height


def dealt(seats=6):
    return deal(CLASSIC_MAP, seats, b"\x07" * 32, 1)


def arranged(position, owners=(), armies=()):
    """The position with some territories otherwise, as though the turn had begun so."""
    counts = {**position.armies, **dict(armies)}
    return replace(
        position,
        owners={**position.owners, **dict(owners)},
        armies=counts,
        turn=replace(position.turn, armies_before=counts),
    )


def pixels(position, names=NAMES, route=None):
    return decoded(map_chart(position, names, route).draw())


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def inside(territory):
    """Which of the world's pixels are in it."""
    mask = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(mask).polygon([(p.real, p.imag) for p in ATLAS.regions[territory].outline], 1)
    return np.asarray(mask)


def card_box(place, seats):
    """The corner and the width of a card under the classic world."""
    corner, width = legend.card_box(place, 2 if seats in (2, 4) else 3)
    return corner + HEIGHT * 1j, width


def near(colours, colour):
    return np.abs(colours - ImageColor.getrgb(colour)).max(axis=-1) <= 8


def owner_shown(colours):
    """The seat whose colour is the commonest among some pixels."""
    sides = {None: NEUTRAL, **dict(enumerate(LOOKS))}
    return max(sides, key=lambda seat: near(colours, sides[seat].colour).sum())


def difference(one, other):
    return (one != other).any(axis=-1)
