"""The rules behind `/plan` and `/plan defend`, on boards where the estimates leave no doubt."""

from dataclasses import replace

import pytest

from engine.board import CLASSIC_MAP, Fortify, Place, Trade
from engine.plans.routes import Aim
from engine.players.advice import TurnPlan
from engine.players.counsel import counsel
from engine.players.stakes import guard
from tests.engine.board.positions import board

WALLS = dict.fromkeys(CLASSIC_MAP.territories, (None, 40))
AUSTRALIA = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (0, 1))
SOUTH_AMERICA = dict.fromkeys(CLASSIC_MAP.continent("South America").territories, (0, 1))
A_SET = ("Alaska", "Alberta", "Western United States")
OTHER_CARDS = ("Peru", "Japan", "Ural", "Egypt", "Congo")


@pytest.mark.parametrize(
    ("rival", "only", "trades"), [(30, (), True), (30, ["Siam"], False), (1, (), False)]
)
def test_a_set_is_spent_on_defence_only_to_stay_in_the_game(rival, only, trades):
    held = {"Siam": (0, 1 if rival > 1 else 40), "India": (1, rival), "Peru": (2, 9)}
    found = guard(board(WALLS | held, (A_SET, (), ()), to_place=3), 0, only)
    assert [type(move) for move in found.moves] == [Trade] * trades + [Place]
    assert found.moves[-1] == Place(0, (("Siam", 7 if trades else 3),))


def test_a_full_hand_is_traded_before_any_guard_is_placed():
    held = {"Siam": (0, 40), "India": (1, 1), "Peru": (2, 9)}
    found = guard(board(WALLS | held, ((*A_SET, "Peru", "Japan"), (), ()), to_place=3), 0, ["Siam"])
    assert [type(move) for move in found.moves] == [Trade, Place]


def test_ones_own_capital_comes_first_then_others_then_continents_then_the_rest():
    held = dict.fromkeys([*AUSTRALIA, "Alaska", "Japan", "Peru"], (2, 9))
    held |= dict.fromkeys(["Siam", "Kamchatka", "Brazil"], (1, 2)) | {"Iceland": (0, 9)}
    position = replace(board(WALLS | held), capitals=("Peru", "Brazil", "Japan"))
    assert [
        (each.capital, each.continent and each.continent.name, each.borders[0].territory)
        for each in guard(position, 2).stakes
    ] == [
        ("Japan", None, "Japan"),
        ("Peru", None, "Peru"),
        ("", "Australia", "Indonesia"),
        ("", None, "Alaska"),
    ]


def test_a_continent_that_is_safe_leaves_the_armies_to_one_that_is_not():
    held = AUSTRALIA | SOUTH_AMERICA | {"Indonesia": (0, 60), "Siam": (1, 2)}
    position = board(WALLS | held | {"North Africa": (2, 6)}, to_place=5)
    found = guard(position, 0)
    assert [each.continent.name for each in found.stakes] == ["South America", "Australia"]
    assert (found.moves, list(found.falls_after)) == ((Place(0, (("Brazil", 5),)),), ["Brazil"])


def test_only_an_idle_stack_is_brought_up():
    held = AUSTRALIA | {"Siam": (1, 5), "Peru": (2, 9)}
    assert guard(board(WALLS | held | {"Indonesia": (0, 50)}), 0).moves == ()
    assert guard(board(WALLS | held | {"New Guinea": (0, 50)}), 0).moves == (
        Fortify(0, "New Guinea", "Indonesia", 49),
    )


@pytest.mark.parametrize(
    ("own", "traded", "theirs", "aim"),
    [
        ((), False, 5, Aim.ELIMINATE),
        (A_SET, False, 2, Aim.ELIMINATE),
        (A_SET, False, 3, Aim.GROUND),
        (A_SET, True, 3, Aim.ELIMINATE),
    ],
)
def test_a_plan_is_shown_only_until_a_rivals_cards_force_a_trade(
    monkeypatch, own, traded, theirs, aim
):
    """The plan puts Bob out and then Cat, and it is about Cat if it can be shown that far."""
    held = {"Siam": (0, 30), "India": (None, 1), "Middle East": (1, 1), "Egypt": (2, 1)}
    position = board(WALLS | held, (own, OTHER_CARDS[:theirs], ()), to_place=3)
    preparation = (*[Trade(0, A_SET)] * traded, Place(0, (("Siam", 7 if traded else 3),)))
    steps = ("Siam", "India"), ("India", "Middle East"), ("Middle East", "Egypt")
    plan = TurnPlan(preparation, steps, None, (), 1, 1, 1, (2,), (), (), {}, 0)
    monkeypatch.setattr("engine.players.counsel.turn_plans", lambda seen: (plan,))
    course = counsel(position, 0).course
    assert (course.aim, "Egypt" in course.route.targets) == (aim, aim is Aim.ELIMINATE)
