"""Lines, stencils, symbols and arrows, against school geometry."""

from math import pi

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from bot.views.map import Overlay
from bot.views.map.arrows import arrow_courses, paint_arrows
from bot.views.map.palette import LANE, PAPER
from bot.views.map.shapes import Box, along, curve, rounded_together, spaced
from bot.views.map.stencils import area, dots, plate, stroke
from bot.views.map.symbols import CROWN, symbol
from engine.board import CLASSIC_MAP
from tests.bot.views.map.pictures import ATLAS, HEIGHT, WIDTH, dealt, inside, near, pixels

SQUARE = [40 + 60j, 80 + 60j, 80 + 100j, 40 + 100j]


def painted(stencil, moved=0):
    sheet = Image.new("L", (200, 200))
    stencil.paint(sheet, "white", moved)
    return np.asarray(sheet) / 255


def centre(cover):
    rows, columns = np.indices(cover.shape) + 0.5
    return complex((columns * cover).sum(), (rows * cover).sum()) / cover.sum()


def test_walking_along_a_line():
    assert [along(SQUARE, far) for far in (10, 50, 999)] == [50 + 60j, 80 + 70j, 40 + 100j]
    assert spaced(SQUARE, 31) == [40 + 60j, 70 + 60j, 80 + 80j, 70 + 100j, 40 + 100j]
    assert spaced([0, 1], 50) == [0, 1]


def test_a_curve_is_a_parabola():
    assert curve(-2 + 4j, -4j, 2 + 4j, steps=4) == [complex(x, x * x) for x in range(-2, 3)]


def test_the_gap_to_a_box():
    assert [Box(10 + 20j, 4, 2).gap(point) for point in (3 + 20j, 10 + 27j, 10 + 20j)] == [3, 5, -2]


def test_a_corner_is_rounded_inwards_unless_three_lines_meet_there():
    both = rounded_together({"left": SQUARE, "right": [point + 40 for point in SQUARE]})
    assert set(SQUARE) & set(both["left"]) == {80 + 60j, 80 + 100j}
    assert 0.95 * 40**2 < painted(area(both["left"])).sum() < 40**2


@pytest.mark.parametrize(
    ("stencil", "covered"),
    [
        (area(SQUARE), 40**2),
        (area(SQUARE, 10), 40**2 + 4 * 40 * 10 + pi * 10**2),
        (area(SQUARE, -5), 30**2),
        (stroke([30 + 80j, 90 + 80j], 20), 60 * 20 + pi * 10**2),
        (dots([30 + 80j, 90 + 80j], 15), 2 * pi * 15**2),
        (plate(60 + 80j, 80, 40, 20), 40**2 + pi * 20**2),
    ],
)
def test_a_stencil_covers_its_shape(stencil, covered):
    cover = painted(stencil, 7 + 3j)
    assert (cover.sum(), centre(cover)) == (approx(covered, 0.03), approx(67 + 83j, abs=0.5))


def test_stripes_slant_over_all_of_a_shape_and_leave_most_of_it_showing():
    wide = area([10 + 10j, 190 + 10j, 190 + 130j, 10 + 130j])
    striped = painted(wide.striped())
    assert not striped[painted(wide) == 0].any()
    blocks = striped[10:130, 10:190].reshape(2, 60, 3, 60).mean(axis=(1, 3))
    assert blocks == approx(np.full((2, 3), 0.4), abs=0.05)
    assert striped[20:120, 20:180] == approx(striped[25:125, 15:175], abs=0.3)


@pytest.mark.parametrize(
    ("character", "share", "heavier"),
    [
        ("▲", 1 / 2, "below"),
        ("◆", 1 / 2, None),
        ("★", 0.4, "below"),
        ("●", pi / 4, None),
        ("■", 1, None),
        ("♥", 0.6, "above"),
        (CROWN, 0.6, "below"),
    ],
)
def test_a_symbol_is_upright_centred_and_fills_its_share_of_its_box(character, share, heavier):
    cover = painted(symbol(character, 100), 100 + 100j)
    rows, columns = np.nonzero(cover > 0.5)
    height, width, middle = np.ptp(rows) + 1, np.ptp(columns) + 1, (rows.min() + rows.max()) / 2
    assert np.abs(cover - cover[:, ::-1]).sum() < 0.03 * cover.sum()
    assert (height, width, middle) == approx((100, 100, 100), abs=21)
    assert cover.sum() / (height * width) == approx(share, abs=0.04)
    lean = centre(cover).imag - middle
    assert heavier == ("below" if lean > 2 else "above" if lean < -2 else None)


def white_of(*arrows):
    sheet = Image.new("L", (WIDTH, HEIGHT), 128)
    paint_arrows(sheet, arrow_courses(arrows, ATLAS))
    return np.asarray(sheet) == 255


def test_every_arrow_touches_both_its_territories_and_hardly_any_other():
    lands = {name: inside(name) for name in CLASSIC_MAP.territories}
    for place, pair in enumerate(CLASSIC_MAP.borders):
        source, target = pair if place % 2 else pair[::-1]
        white = np.nonzero(white_of((source, target)))
        shares = {name: land[white].mean() for name, land in lands.items()}
        assert min(shares.pop(source), shares.pop(target)) > 0, pair
        assert sum(shares.values()) < 0.1, pair


def test_an_arrow_is_drawn_once_and_one_that_comes_back_finds_room_beside_it():
    there, back = ("Ural", "Siberia"), ("Siberia", "Ural")
    assert (white_of(there, there) == white_of(there)).all()
    assert white_of(there, back).sum() == approx(2 * white_of(there).sum(), 0.1)


def test_every_lane_is_drawn_and_is_dimmed_under_a_route():
    lanes = [*ATLAS.lanes.values(), *ATLAS.round_the_back.values()]
    points = np.array([lane[len(lane) // 2] for lane in lanes])
    at = points.imag.round().astype(int), points.real.round().astype(int)
    assert near(pixels(dealt())[at], LANE).all()
    dimmed = pixels(dealt(), route=Overlay(placing={"Ural": 1}))[at]
    assert not near(dimmed, PAPER).any() and 80 < dimmed.min() < dimmed.max() < 180


def test_just_the_land_borders_between_continents_are_dotted():
    picture, dotted = pixels(dealt(3)), set()
    for pair, border in ATLAS.borders.items():
        points = np.array(spaced(border, 1)[12:-12])
        if near(picture[points.imag.astype(int), points.real.astype(int)], LANE).any():
            dotted.add(pair)
    home = CLASSIC_MAP.continent_of
    assert dotted == {(one, other) for one, other in ATLAS.borders if home[one] != home[other]}
