"""The maps that come with the bot, and new worlds."""

import re
from importlib.resources import files
from itertools import combinations

import pytest

from engine import RiskError
from engine.board import CLASSIC_MAP
from engine.maps.files import read_map_file
from engine.maps.shipped import SHIPPED, shipped_map
from engine.maps.worlds import bonus_for, new_world

SIZES = [(seed, size) for size in (18, 19, 24, 42, 60) for seed in range(4)] + [(0, 130), (0, 255)]


def gates(map_, continent):
    inside = set(continent.territories)
    return {name for name in inside if not inside.issuperset(map_.neighbours[name])}


def is_one_piece(map_, names):
    reached = {names[0]}
    while more := {n for name in reached for n in map_.neighbours[name] if n in names} - reached:
        reached |= more
    return reached == set(names)


def crossings(map_):
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = [(map_.points[one], map_.points[other]) for one, other in map_.borders]
    return [
        (a, b, c, d)
        for (a, b), (c, d) in combinations(lines, 2)
        if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
    ]


def test_the_rule_for_bonuses_fits_the_classic_map():
    for each in CLASSIC_MAP.continents:
        assert abs(bonus_for(len(each.territories), len(gates(CLASSIC_MAP, each))) - each.bonus) < 2


@pytest.mark.parametrize(
    ("name", "size"), [("africa", 36), ("britain", 24), ("europe", 46), ("usa", 42)]
)
def test_a_shipped_map_is_clean_and_its_bonuses_follow_size_and_borders(name, size):
    read = read_map_file(files("engine.maps.shipped").joinpath(f"{name}.map").read_bytes(), name)
    map_ = shipped_map(name)
    assert (name in SHIPPED, map_, read.oddities) == (True, read.map, ())
    assert (len(map_.territories), map_.one_way, crossings(map_)) == (size, (), [])
    for each in map_.continents:
        assert is_one_piece(map_, each.territories)
        assert abs(bonus_for(len(each.territories), len(gates(map_, each))) - each.bonus) <= 1


def test_a_name_is_no_path():
    with pytest.raises(RiskError, match="classic, africa, britain, europe and usa"):
        shipped_map("../shipped/usa")


@pytest.mark.parametrize(("seed", "size"), SIZES)
def test_a_new_world_is_connected_and_each_continent_can_be_held_and_broken(seed, size):
    world = new_world(seed, size)
    assert (len(world.territories), world.one_way, crossings(world)) == (size, (), [])
    assert is_one_piece(world, world.territories)
    for each in world.continents:
        assert is_one_piece(world, each.territories)
        assert 2 <= len(gates(world, each)) <= min(4, len(each.territories) - 2)
        assert 2 <= each.bonus < len(each.territories)


def test_names_can_be_said_and_differ_in_their_first_three_letters():
    world = new_world(1, 255)
    names = [world.name, *world.territories, *(each.name for each in world.continents)]
    assert len({name[:3] for name in names}) == len(names)
    for name in names:
        assert re.fullmatch("[A-Z][a-z]{3,8}", name)
        assert not re.search("[^aeiouy]{3}|[aeiou]{3}", name.lower())


def test_a_seed_gives_its_own_world():
    assert new_world(5) == new_world(5)
    assert len({new_world(seed).borders for seed in range(5)}) == 5


@pytest.mark.parametrize("size", [0, 17, 256])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(RiskError, match="from 18 to 255"):
        new_world(0, size)
