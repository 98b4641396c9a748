"""Where the stand-in places. Each rival has three armies coming, and the rest are neutral."""

import pytest

from engine.board import CLASSIC_MAP, Place, Trade
from engine.players import stand_in
from tests.engine.board.positions import board
from tests.replies.figures import win

SOUTH_AMERICA = dict.fromkeys(CLASSIC_MAP.continent("South America").territories, (0, 1))
AUSTRALIA = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (0, 1))
AFRICA = dict.fromkeys(CLASSIC_MAP.continent("Africa").territories, (0, 1))
A_SET = ("Alaska", "Alberta", "Western United States")

CASES = {
    "on the larger bonus first": (
        AFRICA | AUSTRALIA | {"Brazil": (1, 3), "Siam": (2, 3)},
        8,
        {"North Africa": 8},
    ),
    "none where no continent is at stake": (
        AUSTRALIA | {"Siam": (1, 1), "Peru": (0, 1), "Brazil": (2, 90)},
        5,
        {"Indonesia": 5},
    ),
    "with no continent, on the largest stack that is out of danger": (
        {"Peru": (0, 4), "Siam": (0, 2), "Japan": (0, 9), "Brazil": (1, 1), "India": (2, 90)},
        45,
        {"Japan": 45},
    ),
}


@pytest.mark.parametrize(("held", "due", "shares"), CASES.values(), ids=CASES)
def test_placing(held, due, shares):
    assert dict(stand_in(board(held, to_place=due, rest=None)).armies) == shares


@pytest.mark.parametrize(("south", "north", "due"), [(9, 3, 7), (2, 6, 9), (5, 5, 4)])
def test_it_splits_its_armies_so_that_both_borders_are_likeliest_to_hold(south, north, due):
    def both_hold(on_brazil):
        brazil, venezuela = 1 + on_brazil, 1 + due - on_brazil
        return (1 - win(f"{south + 3} {brazil}")) * (1 - win(f"{north + 3} {venezuela}"))

    held = SOUTH_AMERICA | {"North Africa": (1, south), "Central America": (2, north)}
    shares = dict(stand_in(board(held, to_place=due, rest=None)).armies)
    assert shares["Brazil"] + shares["Venezuela"] == due
    assert both_hold(shares["Brazil"]) == pytest.approx(max(map(both_hold, range(due + 1))))


@pytest.mark.parametrize(("hand", "move"), [(A_SET, Place), ((*A_SET, "Peru", "Japan"), Trade)])
def test_it_trades_only_a_full_hand(hand, move):
    position = board({"Siam": (0, 3), "Peru": (2, 9)}, (hand, (), ()), to_place=3)
    assert isinstance(stand_in(position), move)
