"""What is within reach, and which borders are weak."""

import pytest

from bench.outlook import outlook
from engine import Attack, Territory
from engine.board import CLASSIC_MAP, Done, Fortify, Invade, Place
from engine.plans.routes import threats
from engine.players.counsel import Aim
from tests import oracles
from tests.engine.board.positions import board, play

AUSTRALIA = CLASSIC_MAP.continent("Australia")


def walled(held, **more):
    """Everything else is neutral, and too strong to attack."""
    return board(dict.fromkeys(CLASSIC_MAP.territories, (None, 40)) | held, **more)


def aims(position):
    return [(each.aim, each.route.targets) for each in outlook(position, 0).prospects]


def test_the_last_rival_comes_before_a_continent_and_that_before_a_card():
    held = dict.fromkeys(AUSTRALIA.territories, (None, 1)) | {"Siam": (0, 15), "India": (1, 8)}
    assert aims(walled(held, hands=((), ()))) == [
        (Aim.ELIMINATE, ("India",)),
        (Aim.TAKE, AUSTRALIA.territories),
        (Aim.CARD, ("Indonesia",)),
    ]


def test_a_continent_is_broken_where_it_is_weakest():
    held = dict.fromkeys(CLASSIC_MAP.continent("South America").territories, (1, 30))
    held |= {"Brazil": (1, 2), "North Africa": (0, 8), "Central America": (0, 9), "Japan": (2, 9)}
    broken = outlook(walled(held), 0).prospects[0]
    assert (broken.aim, broken.rival, broken.continent.name) == (Aim.BREAK, 1, "South America")
    assert broken.route.moves == (Invade(0, "North Africa", ("Brazil",)),)


def test_one_card_is_enough_against_several_rivals():
    far = {"Brazil": (1, 40)}
    position = walled({"Siam": (0, 9), "India": (1, 1), "China": (1, 1), "Peru": (2, 40)} | far)
    position, _ = play(position, *outlook(position, 0).moves)
    assert aims(position) == []


def test_against_one_rival_armies_go_where_they_can_take_most():
    held = dict.fromkeys(["Ural", "Siberia", "Yakutsk", "Brazil"], (1, 1)) | {"Japan": (1, 40)}
    position = walled(held | {"Ukraine": (0, 2), "Peru": (0, 4)}, hands=((), ()), to_place=6)
    assert aims(position)[0] == (Aim.GROUND, ("Ural", "Siberia", "Yakutsk"))


def test_with_nothing_in_reach_it_guards_the_continent_and_ends_the_turn():
    held = dict.fromkeys(AUSTRALIA.territories, (0, 1)) | {"Siam": (1, 30), "Peru": (0, 2)}
    held |= {"Brazil": (2, 30)}
    assert outlook(walled(held, to_place=5), 0).moves == (Place(0, (("Indonesia", 5),)),)
    assert outlook(walled(held), 0).moves == (Done(0),)
    idle = walled(held | {"New Guinea": (0, 4)})
    assert outlook(idle, 0).moves == (Fortify(0, "New Guinea", "Indonesia", 3),)
    assert outlook(idle, 1).moves == ()


def test_a_border_faces_the_neighbour_who_is_strongest_with_reinforcements():
    held = dict.fromkeys(AUSTRALIA.territories, (1, 4)) | {"Siam": (0, 6), "India": (2, 5)}
    held |= {"Japan": (0, 1), "Middle East": (0, 20)}
    siam, middle_east = threats(walled(held), 0)
    assert (siam.territory, siam.source, siam.coming) == ("Siam", "Indonesia", 3 + 2)
    assert siam.falls == pytest.approx(oracles.plain_odds(Attack(9, (Territory(6),)))[0][0])
    assert (middle_east.source, middle_east.coming) == ("India", 3)


def test_the_rival_who_is_moving_has_only_what_is_left_to_place():
    (threat,) = threats(walled({"Siam": (0, 1), "India": (1, 2)}), 1)
    assert (threat.coming, threat.falls) == (0, 0)


def test_with_nothing_in_reach_a_set_is_traded_only_if_it_must_be():
    held = {"Indonesia": (0, 1), "Siam": (1, 90), "Brazil": (2, 30)}
    three = ("Alaska", "Alberta", "Western United States")  # all infantry

    def moves(*hand):
        return outlook(walled(held, hands=(hand, (), ()), to_place=3), 0).moves

    assert moves(*three) == (Place(0, (("Indonesia", 3),)),)
    trade, place = moves(*three, "Peru", "Ontario")
    assert (set(trade.cards), place) == (set(three), Place(0, (("Indonesia", 3 + 4),)))


def test_a_sweep_is_as_long_as_a_route_that_can_be_proven():
    held = dict.fromkeys(CLASSIC_MAP.continent("Asia").territories, (1, 1)) | {"Peru": (1, 40)}
    position = walled(held | {"Indonesia": (0, 18), "Kamchatka": (None, 40)}, hands=((), ()))
    assert len(dict(aims(position))[Aim.GROUND]) == 6
