"""The colours, as colour-blind players see them."""

from itertools import combinations

import numpy as np
import pytest
from PIL import ImageColor

from bot.views.map import LOOKS, NEUTRAL

SIDES = (*LOOKS, NEUTRAL)
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colour, eyes):
    """As CIE XYZ, with white at 1, 1, 1."""
    rgb = np.array(ImageColor.getrgb(colour)) / 255
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(EYES[eyes] @ linear, 0, 1) / TO_XYZ.sum(axis=1)


def lab(colour, eyes):
    x, y, z = np.cbrt(seen(colour, eyes))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("eyes", EYES)
def test_every_two_sides_look_different(eyes):
    for one, other in combinations(SIDES, 2):
        distance = np.linalg.norm(lab(one.colour, eyes) - lab(other.colour, eyes))
        assert distance > 20, (one.name, other.name)  # 2 is just noticeable


@pytest.mark.parametrize("eyes", EYES)
def test_ink_has_the_contrast_that_wcag_asks_of_small_text(eyes):
    for side in (*SIDES, *(side.faded() for side in SIDES)):
        dark, light = sorted(seen(colour, eyes)[1] + 0.05 for colour in (side.ink, side.colour))
        assert light / dark >= 4.5, side


def test_no_two_sides_share_a_symbol_or_an_emoji():
    assert len({side.symbol for side in SIDES}) == len({side.emoji for side in SIDES}) == 7
