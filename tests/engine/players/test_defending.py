"""Where the stand-in places. Each rival has three armies coming, and the rest are neutral."""

import pytest

from engine.board import CLASSIC_MAP, Place, Trade
from engine.players import stand_in
from tests.engine.board.positions import board

SOUTH_AMERICA = dict.fromkeys(CLASSIC_MAP.continent("South America").territories, (0, 1))
AUSTRALIA = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (0, 1))
AFRICA = dict.fromkeys(CLASSIC_MAP.continent("Africa").territories, (0, 1))
A_SET = ("Alaska", "Alberta", "Western United States")

CASES = {
    "in proportion to the force against": (
        SOUTH_AMERICA | {"North Africa": (1, 9), "Central America": (2, 3)},
        7,
        {"Brazil": 5, "Venezuela": 2},
    ),
    "against the strongest neighbour": (
        AFRICA | {"Brazil": (1, 27), "Western Europe": (1, 1), "Middle East": (2, 3)},
        4,
        {"North Africa": 4},
    ),
    "and to the bonus at stake": (
        AFRICA | AUSTRALIA | {"Brazil": (1, 3), "Siam": (2, 3)},
        8,
        {"North Africa": 5, "Indonesia": 3},
    ),
    "an outpost counts half": (
        SOUTH_AMERICA
        | {"Central America": (0, 1), "North Africa": (1, 3)}
        | {"Western United States": (2, 3)},
        7,
        {"Brazil": 5, "Central America": 2},
    ),
    "none where no continent is at stake": (
        AUSTRALIA | {"Siam": (1, 1), "Peru": (0, 1), "Brazil": (2, 90)},
        5,
        {"Indonesia": 5},
    ),
    "with no continent, on the largest stack at the front": (
        {"Peru": (0, 4), "Siam": (0, 2), "Japan": (0, 9), "Brazil": (1, 1), "India": (2, 90)},
        45,
        {"Peru": 45},
    ),
}


@pytest.mark.parametrize(("held", "due", "shares"), CASES.values(), ids=CASES)
def test_placing(held, due, shares):
    assert dict(stand_in(board(held, to_place=due, rest=None)).armies) == shares


@pytest.mark.parametrize(("hand", "move"), [(A_SET, Place), ((*A_SET, "Peru", "Japan"), Trade)])
def test_it_trades_only_a_full_hand(hand, move):
    position = board({"Siam": (0, 3), "Peru": (2, 9)}, (hand, (), ()), to_place=3)
    assert isinstance(stand_in(position), move)
