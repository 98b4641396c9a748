"""Routes with one-way borders, with partners, and on maps of awkward shapes."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from engine.board import CLASSIC_MAP, Continent, Map
from engine.plans.routes import best_route, threats
from tests.engine.board.positions import board
from tests.engine.plans.routes import oracle

FOUR = ((),) * 4


def with_one_way_borders(position, rng):
    """The classic map, with about half of its borders closed in one direction."""
    two_way = [each for each in CLASSIC_MAP.borders if rng.random() < 0.5]
    one_way = [tuple(rng.sample(each, 2)) for each in CLASSIC_MAP.borders if each not in two_way]
    return replace(position, map=Map(CLASSIC_MAP.continents, two_way, one_way=one_way))


@pytest.mark.parametrize("number", range(30))
def test_routes_cross_one_way_borders_only_forwards_and_match_brute_force(number):
    rng = random.Random(number)
    position, targets = oracle.skirmish(rng, 1 + number % 10, stacks=4, most=20)
    position = with_one_way_borders(position, rng)
    route = best_route(position, 0, targets, work=30_000)
    assert all(name in position.map.neighbours[source] for name, source in route.sources.items())
    if len(targets) <= 6:
        assert route.win >= oracle.best(position, targets) * (1 - 1e-9)


def test_a_route_goes_round_a_border_that_leads_the_wrong_way():
    land = Continent("Isle", 1, tuple("ABCDEF"))
    ring = Map([land], [], one_way=pairwise("ABCDEFA"))
    position = board({"A": (0, 30)}, hands=((), ()), map_=ring)
    assert best_route(position, 0, ["F"]).sources == dict(zip("BCDEF", "ABCDE", strict=True))
    assert [threat.source for threat in threats(position, 0)] == ["F"]


def test_a_partner_is_neither_attacked_nor_a_threat():
    held = {"Siam": (0, 20), "Indonesia": (1, 1), "India": (1, 30)}
    position = board(held, FOUR, rest=2, teams="2v2")
    assert best_route(position, 0, ["Indonesia"]).win == 1
    assert best_route(position, 0, ["New Guinea"]).win == 0
    assert best_route(position, 0, ["India", "China"]).sources == {"China": "Siam"}
    sources = {threat.territory: threat.source for threat in threats(position, 0)}
    assert sources == {"Siam": "China", "Indonesia": "New Guinea", "India": "Afghanistan"}


def test_a_path_of_254_territories_is_followed_to_its_end():
    names = tuple(map(str, range(255)))
    road = Map([Continent("Road", 1, names)], pairwise(names))
    route = best_route(board({"0": (0, 600)}, hands=((), ()), map_=road), 0, ["254"], work=0)
    assert route.win == pytest.approx(1)
    assert [step.target.label for step in route.odds.fronts[0].steps] == list(names[1:])


def test_a_hub_with_thirty_spokes_gets_an_answer():
    hub, *rim = names = tuple(map(str, range(31)))
    wheel = Map([Continent("Wheel", 1, names)], [*pairwise(rim), *((hub, each) for each in rim)])
    star = Map(wheel.continents, [(hub, each) for each in rim])
    round_the_rim, spoke_by_spoke = (
        best_route(board({hub: (0, 90)}, hands=((), ()), map_=each), 0, rim, work=30_000)
        for each in (wheel, star)
    )
    assert round_the_rim.win > 0.99
    assert (spoke_by_spoke.odds, spoke_by_spoke.proven) == (None, False)
