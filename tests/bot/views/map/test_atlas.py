"""The drawn world against the engine's map."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.board import CLASSIC_MAP
from tests.bot.views.map.pictures import ATLAS, HEIGHT, WIDTH, inside

BORDERS = {frozenset(pair) for pair in CLASSIC_MAP.borders}


def numbered_world():
    """Each pixel's territory, from 1; the sea is 0."""
    world = np.zeros((HEIGHT, WIDTH), np.uint8)
    for number, name in enumerate(CLASSIC_MAP.territories, 1):
        world[inside(name)] = number
    return world


def under(world, line):
    numbers = [world[int(point.imag), min(int(point.real), WIDTH - 1)] for point in line]
    return [CLASSIC_MAP.territories[number - 1] if number else None for number in numbers]


def test_what_touches_and_what_a_lane_joins_are_exactly_the_83_borders():
    world, touching = numbered_world(), set()
    reach = 12  # nearer than this, two shores would look joined on a phone
    for one, other in ((world[reach:], world[:-reach]), (world[:, reach:], world[:, :-reach])):
        meet = (one != other) & (one > 0) & (other > 0)
        touching |= {
            frozenset(CLASSIC_MAP.territories[number - 1] for number in pair)
            for pair in set(zip(one[meet].tolist(), other[meet].tolist(), strict=True))
        }
    by_sea = {frozenset(filter(None, under(world, lane))) for lane in ATLAS.lanes.values()}
    by_sea.add(frozenset(under(world, lane)[0] for lane in ATLAS.round_the_back.values()))

    assert (len(touching), len(by_sea), len(BORDERS)) == (58, 25, 83)
    assert touching | by_sea == BORDERS
    assert {frozenset(pair) for pair in ATLAS.borders} == touching


def test_a_lane_runs_from_its_first_name_to_its_second():
    world = numbered_world()
    for ends, lane in ATLAS.lanes.items():
        assert tuple(under(world, [lane[0], lane[-1]])) == ends


def test_no_territories_overlap():
    """Neighbours share the pixels of their border, and a thicker overlap would hold a block."""
    shared = sum(inside(name).astype(np.uint8) for name in CLASSIC_MAP.territories) > 1
    assert shared.any() and not sliding_window_view(shared, (3, 3)).all(axis=(2, 3)).any()
