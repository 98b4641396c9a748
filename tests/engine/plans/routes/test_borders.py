"""Which borders are weak."""

import pytest

from engine import Attack, Territory
from engine.board import CLASSIC_MAP
from engine.plans.routes import threats
from tests import oracles
from tests.engine.board.positions import board

AUSTRALIA = CLASSIC_MAP.continent("Australia")


def walled(held, **more):
    """Everything else is neutral, and too strong to attack."""
    return board(dict.fromkeys(CLASSIC_MAP.territories, (None, 40)) | held, **more)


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
