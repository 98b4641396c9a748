"""Maps other than the classic, read back from their pictures."""

from dataclasses import replace

import numpy as np
import pytest

from bot.views.map import Overlay, bare_chart, board_lines, map_chart, preparation
from bot.views.map.atlas import atlas
from bot.views.map.framing import part, whole
from bot.views.map.highlights import Changes
from bot.views.map.palette import LANE, PAPER, TINTS
from engine.board import CLASSIC_MAP, Options, deal
from engine.maps.layout import lay_out
from engine.maps.shipped import shipped_map
from engine.maps.worlds import new_world
from tests.bot.views.map.odd_maps import all_joined, chain, honeycomb, made, star
from tests.bot.views.map.pictures import NAMES, arranged, decoded, difference, near, pixels
from tests.bot.views.map.reading import read_back

BRITAIN = shipped_map("britain")
LARGE = honeycomb(8, 10, continents=8)


def game(map_, **options):
    return deal(map_, 3, bytes(32), 1, Options(**options))


def pairs(text):
    return {frozenset(pair.split("-")) for pair in text.split()}


@pytest.mark.parametrize(
    "map_",
    [BRITAIN, new_world(3, 18), all_joined(6, continents=2), honeycomb(3, 3, continents=9)],
    ids=["shipped", "new", "tangled, with no points", "a continent each"],
)
def test_a_picture_shows_every_border_and_name_and_nothing_false(map_):
    read = read_back(map_)
    assert read.touching | read.lanes | read.marks == read.borders
    assert (read.too_close, read.overlaps) == (set(), [])
    assert set(read.counts) == set(map_.territories) and all(map(read.is_whole, map_.territories))
    assert all(map(read.has_bonus, map_.continents))


def test_the_lanes_of_a_shipped_map_are_its_real_seas():
    assert set(map(frozenset, atlas(BRITAIN).lanes)) == pairs(
        "Hebrides-Highlands Galloway-Ulster Leinster-Gwynedd"
    )


def test_a_layout_is_the_same_each_time_and_keeps_the_compass():
    again = lay_out(BRITAIN)
    middles = {name: region.middle for name, region in again.regions.items()}
    assert again == atlas(BRITAIN)
    assert middles["Munster"].real < middles["Powys"].real < middles["Anglia"].real
    assert middles["Highlands"].imag < middles["Cumbria"].imag < middles["Kent"].imag


@pytest.mark.parametrize(
    "map_",
    [
        made(1, []),
        chain(2, points=[(0, 0), (5, 0)]),
        chain(6, points=[(x, 7) for x in range(6)]),
        chain(6, points=[(0, 0)] * 5 + [(1, 1)]),
        chain(6, points=[(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (999_999, 99_999)]),
        star(24),
    ],
    ids=["one", "two", "in a line", "in a heap", "one far off", "a hub"],
)
def test_useless_points_still_give_every_border_and_room_for_every_count(map_):
    world = lay_out(map_)
    assert all(map(world.shows, map_.borders)) and max(world.width, world.height) < 2000
    assert min(region.room for region in world.regions.values()) > 90


def test_names_that_are_long_or_in_another_script_stay_on_their_land_and_keep_their_numbers():
    read = read_back(honeycomb(2, 3, name="北京市朝阳区 Wwwwwwwwwwwwwwwwwwwwww {}"))
    assert read.overlaps == []
    assert sorted(lines[-1].text[-1] for lines in read.names.values()) == list("012345")
    assert all(lines[0].text.startswith("Bei") for lines in read.names.values())


def test_a_one_way_border_has_a_dart_that_points_the_way():
    square = [(0, 0), (100, 0), (100, 100), (0, 100)]
    for source, target in (0, 1), (1, 0):
        map_ = made(4, [(1, 2), (2, 3), (3, 0)], points=square, one_way=[(source, target)])
        world = decoded(bare_chart(map_).draw())[: atlas(map_).height]
        across = np.argwhere(near(world, LANE))[:, 1]
        heavier_behind = np.sign((across.min() + across.max()) / 2 - across.mean())
        assert len(across) > 150 and heavier_behind == target - source


def test_a_bare_map_has_each_continent_in_a_colour_of_its_own_and_says_what_it_is():
    chart = bare_chart(BRITAIN)
    picture, tints = decoded(chart.draw()), {}
    for name, region in atlas(BRITAIN).regions.items():
        below_the_name = picture[round(region.middle.imag) + 30, round(region.middle.real)]
        tint = next(tint for tint in TINTS if near(below_the_name, tint))
        assert tints.setdefault(BRITAIN.continent_of[name], tint) == tint
    assert len(set(tints.values())) == 6
    assert chart.alt.startswith(
        "The map britain: 24 territories, 6 continents, 35 borders. Scotland +3: 5 territories."
    )


def test_an_arrow_between_two_marks_shows_at_both():
    map_ = all_joined(9)
    world, position = atlas(map_), arranged(game(map_), dict.fromkeys(map_.territories, 0))
    source, target = next(iter(world.marks))
    white = near(pixels(position, route=Overlay([(source, target)]))[: world.height], PAPER)
    places = np.argwhere(white) @ (1j, 1)
    for mark in world.marks[source, target], world.marks[target, source]:
        assert (abs(places - mark) < 75).sum() > 400


def test_a_large_map_is_cut_to_the_movers_front_or_to_all_of_a_route():
    world, everywhere = atlas(LARGE), LARGE.territories
    position = game(LARGE)
    mover, rival, _ = position.order

    def shown(frame):
        return {name for name, region in world.regions.items() if frame.touches([region.middle])}

    for corner, opposite in ("Land 0", "Land 79"), ("Land 79", "Land 0"):
        alone = arranged(position, dict.fromkeys(everywhere, rival) | {corner: mover}, {corner: 9})
        seen = shown(part(alone, Changes(), Overlay()))
        assert seen >= {corner, *LARGE.neighbours[corner]} and opposite not in seen
    route = Overlay([("Land 0", "Land 1")], {"Land 79": 3})
    assert shown(part(position, Changes(), route)) >= route.territories
    assert part(game(BRITAIN), Changes(), Overlay()) == whole(atlas(BRITAIN))


def test_a_part_is_a_phones_width_of_the_whole_picture():
    position, route = game(LARGE, capitals=True), Overlay([("Land 79", "Land 78")])
    left, top, right, bottom = part(position, Changes(), route)
    cut = decoded(map_chart(position, NAMES, route, part=True).draw())
    assert left > 0 and cut.shape[1] == 1440
    all_of_it = pixels(position, route=route)
    assert not difference(cut[: bottom - top], all_of_it[top:bottom, left:right]).any()


def test_the_largest_map_in_words_has_every_territory_in_lines_that_a_message_can_hold():
    map_ = chain(255, name="A territory with a very long name {}")
    position = game(map_, capitals=True)
    lines = board_lines(position)
    assert all(f"{name} {position.armies[name]}" in "".join(lines) for name in map_.territories)
    assert max(map(len, lines)) < 1000
    many = honeycomb(8, 8, continents=64)
    held = replace(game(many), owners=dict.fromkeys(many.territories, 0))
    assert "Realm 5 and 58 more." in map_chart(held, NAMES).alt
    assert len(bare_chart(many).alt) <= 1024


def test_a_map_needs_preparing_once():
    map_ = chain(3, name="Unseen {}")
    preparation(map_)()
    assert preparation(chain(3, name="Unseen {}")) is None
    assert preparation(CLASSIC_MAP) is None
