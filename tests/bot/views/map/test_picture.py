"""What the picture says, read back from the pixels of its PNG."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from bot.views.map import LOOKS, Overlay, map_chart
from bot.views.map.palette import PAPER
from engine.board import CLASSIC_MAP, Card, Conquest, Options, Phase, Recap, Symbol, deal
from tests.bot.views.map.pictures import (
    ATLAS,
    HEIGHT,
    NAMES,
    arranged,
    card_box,
    dealt,
    difference,
    inside,
    near,
    owner_shown,
    pixels,
)

EVERYWHERE = CLASSIC_MAP.territories


def card(picture, position, seat):
    corner, width = card_box(position.order.index(seat), len(position.order))
    left, top = round(corner.real), round(corner.imag)
    return picture[top : top + 128, left : left + round(width)]


def lit_seats(position):
    picture = pixels(position)
    cards = {seat: card(picture, position, seat) for seat in position.order}
    return [seat for seat in cards if near(cards[seat], LOOKS[seat].colour).mean() > 0.5]


def territories_touched(one, other):
    changed = difference(one, other)[:HEIGHT]
    return {name for name in EVERYWHERE if changed[inside(name)].any()}


def with_seat(position, seat, **changes):
    seats = list(position.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(position, seats=tuple(seats))


@pytest.mark.parametrize("seats", [2, 6])
def test_each_territory_has_its_owners_colour(seats):
    position = dealt(seats)
    world = pixels(position)[:HEIGHT]
    assert {name: owner_shown(world[inside(name)]) for name in EVERYWHERE} == position.owners


def test_a_changed_count_changes_only_its_territory_and_its_owners_card():
    position = dealt()
    before, after = pixels(position), pixels(arranged(position, armies={"Siam": 48}))
    assert territories_touched(before, after) == {"Siam"}
    assert not difference(before, after)[:HEIGHT][~inside("Siam")].any()
    cards = [s for s in range(6) if (card(before, position, s) != card(after, position, s)).any()]
    assert cards == [position.owners["Siam"]]


@pytest.mark.parametrize("armies", [8, 88, 888, 8888, 888_888])
def test_a_count_stays_inside_its_territory(armies):
    ones = arranged(dealt(), armies=dict.fromkeys(EVERYWHERE, 1))
    many = arranged(ones, armies=dict.fromkeys(EVERYWHERE, armies))
    changed = difference(pixels(ones), pixels(many))[:HEIGHT]
    edges = (point for region in ATLAS.regions.values() for point in region.outline)
    land = np.logical_or.reduce([inside(name) for name in EVERYWHERE])
    assert changed.any() and not changed[~land].any()
    assert not any(changed[round(point.imag), round(point.real)] for point in edges)


def test_the_last_turns_changes_stand_out_until_this_turn_has_its_own():
    quiet = dealt()
    seat = quiet.owners["Peru"]
    recap = Recap(1, seat, (Conquest("Brazil", "Peru", seat, None),), {"Egypt": 3})
    position = replace(quiet, last_turn=recap)
    plain, marked = pixels(quiet), pixels(position)
    assert territories_touched(plain, marked) == {"Peru", "Egypt"}
    assert difference(plain, marked)[:HEIGHT][inside("Peru")].mean() > 0.3
    assert owner_shown(marked[:HEIGHT][inside("Peru")]) == seat

    placed = replace(position, armies={**position.armies, "China": 20})
    assert territories_touched(plain, pixels(placed)) == {"China"}


def test_a_whole_continent_shows_its_holder():
    australia = CLASSIC_MAP.continent("Australia").territories
    held = arranged(dealt(), owners=dict.fromkeys(australia, 2))
    at = ATLAS.captions["Australia"].middle
    caption = np.s_[int(at.imag) - 20 : int(at.imag) + 20, int(at.real) - 90 : int(at.real) + 90]
    assert near(pixels(held)[caption], LOOKS[2].colour).mean() > 0.5
    assert not near(pixels(arranged(held, {"Indonesia": 1}))[caption], LOOKS[2].colour).any()


def test_a_capital_has_a_wall_and_keeps_its_first_owners_colour_when_a_rival_holds_it():
    plain = arranged(dealt(3), owners={"Brazil": 0, "China": 0, "Ukraine": None})
    capitals = ("Brazil", "China", "Ukraine")
    before, after = pixels(plain)[:HEIGHT], pixels(replace(plain, capitals=capitals))[:HEIGHT]
    for seat, name in enumerate(capitals):
        region = ATLAS.regions[name]
        x, y = round(region.capital.real), round(region.capital.imag)
        assert near(after[y - 25 : y + 25, x - 25 : x + 25], LOOKS[seat].colour).mean() > 0.4
        assert owner_shown(after[inside(name)]) == plain.owners[name]
        edge = tuple(np.array([(round(p.imag), round(p.real)) for p in region.outline]).T)
        assert near(after[edge], PAPER).mean() > 0.7 > near(before[edge], PAPER).mean()


def test_no_mission_shows_in_a_picture_or_its_words():
    position = deal(CLASSIC_MAP, 3, bytes(32), 1, Options(missions=True))
    whole, public = map_chart(position, NAMES), map_chart(position.seen_by(None), NAMES)
    assert (whole.alt, whole.draw()) == (public.alt, public.draw())


def test_only_the_card_of_whoever_is_to_play_or_has_won_is_lit():
    position = dealt(2)
    first, second = position.order
    assert lit_seats(position) == [first]
    resigned = with_seat(position, first, out=True)
    assert lit_seats(replace(resigned, turn=replace(position.turn, phase=Phase.OVER))) == [second]


def test_the_number_of_cards_shows_but_not_which_they_are():
    position = dealt(3)
    hands = [(), (Card("Peru", Symbol.CAVALRY),), (Card("Siam", Symbol.INFANTRY),)]
    none, peru, siam = (map_chart(with_seat(position, 0, hand=hand), NAMES) for hand in hands)
    assert none.draw() != peru.draw() == siam.draw()
    assert none.alt != peru.alt == siam.alt


def test_a_long_name_stays_on_its_own_card():
    position = dealt()
    for seat in position.order[:2]:
        names = [("Ш李W" * 40 if each == seat else name) for each, name in enumerate(NAMES)]
        changed = difference(pixels(position), pixels(position, names))
        assert changed.sum() == card(changed, position, seat).sum() > 0


def test_a_route_keeps_its_territories_bright_and_fades_the_rest():
    position = dealt()
    route = Overlay([("Alaska", "Kamchatka"), ("Kamchatka", "Japan")], {"Peru": 3})
    world = pixels(position, route=route)[:HEIGHT]
    bright = {
        name
        for name, seat in position.owners.items()
        if near(world[inside(name)], LOOKS[seat].colour).mean() > 0.2
    }
    assert bright == {"Alaska", "Kamchatka", "Japan", "Peru"}


def test_armies_to_place_show_where_they_go():
    few, more = (pixels(dealt(), route=Overlay(placing={"Peru": 2, "China": n})) for n in (3, 4))
    assert territories_touched(few, more) == {"China"}


@pytest.mark.parametrize("ends", [("China", "India"), ("Brazil", "North Africa")])
def test_an_arrows_head_is_at_its_target(ends):
    position = arranged(dealt(), owners=dict.fromkeys(EVERYWHERE, 0))
    for source, target in (ends, ends[::-1]):
        world = pixels(position, route=Overlay([(source, target)]))[:HEIGHT]
        white = np.argwhere(near(world, PAPER))
        away = ATLAS.regions[target].middle - ATLAS.regions[source].middle
        progress = white @ (away.imag, away.real)
        assert np.median(progress) > (progress.min() + progress.max()) / 2


def test_an_arrow_round_the_back_shows_at_both_edges():
    world = pixels(dealt(2), route=Overlay([("Kamchatka", "Alaska")]))[:HEIGHT]
    assert near(world[:, :20], PAPER).sum() > 100 and near(world[:, -20:], PAPER).sum() > 100


def test_the_busiest_pictures_are_under_300_kb():
    position = arranged(dealt(), armies={name: 1000 + 97 * i for i, name in enumerate(EVERYWHERE)})
    swept = tuple(Conquest("Peru", name, 0, 1) for name in EVERYWHERE)
    charts = [
        map_chart(replace(position, last_turn=Recap(1, 0, swept, position.armies)), NAMES),
        map_chart(position, NAMES, Overlay(CLASSIC_MAP.borders, dict.fromkeys(EVERYWHERE, 5))),
    ]
    assert max(len(chart.draw()) for chart in charts) < 300_000


def test_threads_draw_what_one_would_alone():
    charts = [map_chart(dealt(seats), NAMES) for seats in range(2, 7)]
    with ThreadPoolExecutor(5) as pool:
        together = list(pool.map(lambda chart: chart.draw(), charts))
    assert together == [chart.draw() for chart in charts]


def test_pillow_waits_for_a_drawing_and_matplotlib_is_never_loaded(pytestconfig):
    script = """
import sys
from bot.views.map import map_chart
from engine.board import CLASSIC_MAP, deal
chart = map_chart(deal(CLASSIC_MAP, 2, bytes(32), 1), ["Ann", "Bob"])
assert "PIL" not in sys.modules
assert chart.draw().startswith(b"\\x89PNG") and "matplotlib" not in sys.modules
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, check=False)
    assert run.returncode == 0
