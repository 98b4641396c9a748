"""The rules behind `/plan` and `/plan defend`, on boards where the estimates leave no doubt."""

from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from engine.board import CLASSIC_MAP, Fortify, Place, Trade
from engine.players.advice import TurnPlan
from engine.players.counsel import Aim, Counsel, counsel
from engine.players.stakes import guard
from tests.engine.board.positions import board

WALLS = dict.fromkeys(CLASSIC_MAP.territories, (None, 40))
AUSTRALIA = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (0, 1))
SOUTH_AMERICA = dict.fromkeys(CLASSIC_MAP.continent("South America").territories, (0, 1))
A_SET = ("Alaska", "Alberta", "Western United States")
OTHER_CARDS = ("Peru", "Japan", "Ural", "Egypt", "Congo")
WAITING = TurnPlan((), (), None, (), 1, 0.1, 0.1, (), (), (), {}, 0)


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
    plan = replace(WAITING, preparation=preparation, steps=steps, eliminates=(2,))
    monkeypatch.setattr("engine.players.counsel.turn_plans", lambda seen: (plan,))
    prospect = counsel(position, 0).prospect
    assert (prospect.aim, "Egypt" in prospect.route.targets) == (aim, aim is Aim.ELIMINATE)


def test_a_last_stand_is_made_where_it_is_hardest_to_reach_and_to_beat():
    held = {"Siam": (0, 1), "China": (0, 12), "India": (1, 24), "Peru": (2, 9)}
    worth_taking = ("Alaska", "Alberta", "Peru", "China")  # and no set
    position = board(WALLS | held, (worth_taking, OTHER_CARDS[2:], ()), to_place=6)
    found = guard(replace(position, sets_traded=5), 0)
    assert (found.moves, found.out_after < found.out) == ((Place(0, (("China", 6),)),), True)


def prospect_of(monkeypatch, position, path, **gains):
    """What `/plan` makes of a plan to go along this path."""
    plan = replace(WAITING, steps=tuple(pairwise(path)), **gains)
    monkeypatch.setattr("engine.players.counsel.turn_plans", lambda seen: (plan,))
    prospect = counsel(position, 0).prospect
    return prospect.aim, set(prospect.route.targets), prospect.rival


@pytest.mark.parametrize(
    ("path", "gains", "capital", "expected"),
    [
        (["India"], {}, "Peru", (Aim.CARD, {"India"}, None)),
        (["India", "China"], {}, "Peru", (Aim.GROUND, {"India", "China"}, None)),
        (["India", "China"], {}, "China", (Aim.CAPITAL, {"China"}, 1)),
        (["India", "China"], {"eliminates": (2,)}, "China", (Aim.ELIMINATE, {"India"}, 2)),
        (["China"], {"eliminates": (2,)}, "Peru", (Aim.CARD, {"China"}, None)),
        (["Indonesia"], {"takes": ("Australia",)}, "Peru", (Aim.TAKE, {"Indonesia"}, None)),
        (["China"], {"takes": ("Australia",)}, "Peru", (Aim.CARD, {"China"}, None)),
        (["China", "Ural"], {"breaks": ("Asia",)}, "Peru", (Aim.BREAK, {"China"}, 1)),
    ],
)
def test_a_plan_is_named_for_the_greatest_gain_within_its_steps(
    monkeypatch, path, gains, capital, expected
):
    held = AUSTRALIA | dict.fromkeys(["Indonesia", "China", "Ural", "Peru"], (1, 1))
    position = board(WALLS | held | {"Siam": (0, 30), "India": (2, 1)})
    position = replace(position, capitals=("Siam", capital, "Alaska"))
    assert prospect_of(monkeypatch, position, ["Siam", *path], **gains) == expected


def test_a_sweep_is_shown_as_far_as_it_is_likely(monkeypatch):
    held = {"Siam": (0, 8), "India": (1, 1), "China": (1, 1), "Ural": (1, 20), "Peru": (2, 9)}
    prospect = prospect_of(monkeypatch, board(WALLS | held), ["Siam", "India", "China", "Ural"])
    assert prospect == (Aim.GROUND, {"India", "China"}, None)


def test_of_two_plans_for_mere_ground_only_the_better_is_shown(monkeypatch):
    held = {"Siam": (0, 30), "India": (1, 1), "China": (1, 1), "Ural": (1, 1), "Peru": (2, 9)}
    paths = ["Siam", "India"], ["Siam", "China", "Ural"]
    plans = [replace(WAITING, steps=tuple(pairwise(path))) for path in paths]
    monkeypatch.setattr("engine.players.counsel.turn_plans", lambda seen: (*plans, WAITING))
    assert counsel(board(WALLS | held), 0).others() == []


@pytest.mark.parametrize(
    ("win_after", "win_overall", "chance", "goes"),
    [(0.7, 0.6, 0.61, True), (0.7, 0.6, 0.59, False), (1, 0.9, 0.41, True), (1, 0.9, 0.39, False)],
)
def test_a_way_to_win_is_taken_if_it_beats_the_best_plan_or_is_that_plan(
    win_after, win_overall, chance, goes
):
    best = replace(WAITING, success=0.8, win_after=win_after, win_overall=win_overall)
    found = Counsel(None, None, (best, WAITING), None, SimpleNamespace(win=chance))
    assert found.goes_for_the_win == goes
