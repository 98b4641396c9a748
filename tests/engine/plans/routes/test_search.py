"""Routes against brute force, and on positions whose answer can be seen by eye."""

import random
from dataclasses import replace

import pytest

from engine import RiskError
from engine.board import CLASSIC_MAP, Invade, MoveIn, Place, Trade
from engine.plans.routes import best_route, search
from engine.plans.routes.field import as_they_stand
from engine.plans.routes.judging import ForestScorer
from tests.engine.board.positions import board, play
from tests.engine.plans.routes import oracle
from tests.engine.plans.routes.oracle import skirmish

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
A_SET = ("Alaska", "Alberta", "Western United States")  # three infantry


@pytest.mark.parametrize("number", range(60))
def test_brute_force_never_does_better_with_up_to_six_targets(number):
    to_place = (0, 0, 0, 3)[number // 6 % 4]
    position, targets = skirmish(random.Random(number), 1 + number % 6, to_place=to_place)
    route = best_route(position, 0, targets, work=0)
    assert route.win >= oracle.best(position, targets, to_place) * (1 - 1e-9)
    if route.odds and len(targets) > 1:
        assert route.win == pytest.approx(oracle.chance(route.ready, route.sources), rel=1e-9)
        assert route.proven == (len(route.sources) == len(targets))


@pytest.mark.parametrize("number", range(8))
def test_climbing_comes_close_to_trying_everything(number, monkeypatch):
    position, targets = skirmish(random.Random(number), 8, most=24, to_place=4 * (number % 2))
    climbed = best_route(position, 0, targets)
    monkeypatch.setattr(search, "MOST_PROVEN", 8)
    assert not climbed.proven
    assert climbed.win >= 0.98 * best_route(position, 0, targets, work=0).win


def test_a_search_that_runs_out_of_work_still_gives_an_exact_plan_but_no_proof():
    europe = CLASSIC_MAP.continent("Europe").territories[1:]
    held = {name: (1, 20 + place) for place, name in enumerate(europe)}
    route = best_route(board(held | {"Iceland": (0, 990), "Egypt": (0, 990)}), 0, europe, work=0)
    assert (route.win, route.proven) == (pytest.approx(1), False)


def test_a_route_goes_through_what_is_in_the_way():
    position = board({"Ukraine": (0, 25), "Middle East": (1, 9), "China": (1, 9)})
    route = best_route(position, 0, AUSTRALIA)
    assert set(route.sources) == {"Afghanistan", "India", "Siam", *AUSTRALIA}
    assert route.moves == (Invade(0, "Ukraine", ("Afghanistan",)),)
    assert not route.proven


def test_a_large_stack_nearby_does_what_a_small_one_beside_the_target_cannot():
    position = board({"Peru": (0, 2), "Central America": (0, 12), "Brazil": (1, 4)})
    route = best_route(position, 0, ["Brazil"])
    assert route.sources == {"Venezuela": "Central America", "Brazil": "Venezuela"}


def test_no_detour_is_made_for_next_to_nothing():
    position = board({"Peru": (0, 20), "Central America": (0, 90)})
    assert best_route(position, 0, ["Brazil"]).sources == {"Brazil": "Peru"}


def test_two_stacks_share_one_target():
    position = board({"Peru": (0, 2), "Venezuela": (0, 2), "Argentina": (0, 1)})
    assert best_route(position, 0, ["Brazil"]).win == pytest.approx(1 - (21 / 36) ** 2)


def test_what_is_held_needs_nothing_and_too_few_armies_have_no_way():
    position = board({"Siam": (0, 4)})
    held, beyond = best_route(position, 0, ["Siam"]), best_route(position, 0, AUSTRALIA)
    assert (held.win, held.moves, beyond.win, beyond.moves) == (1, (), 0, ())


def test_armies_in_hand_count_only_when_asked_for():
    position = board({"Siam": (0, 2), "Peru": (0, 9)}, to_place=3)
    standing = best_route(position, 0, ["Indonesia"], in_hand=False)
    assert (standing.win, standing.moves) == (pytest.approx(15 / 36), ())
    placed = best_route(position, 0, ["Indonesia"])
    assert placed.moves == (Place(0, (("Siam", 3),)), Invade(0, "Siam", ("Indonesia",)))


def test_cards_are_traded_only_where_that_helps():
    def route(armies):
        position = board({"Siam": (0, armies)}, hands=(A_SET, (), ()), to_place=3)
        return best_route(position, 0, AUSTRALIA)

    weak, strong = route(3), route(30)
    assert [type(move) for move in weak.moves] == [Trade, Place, Invade]
    assert weak.ready.armies["Siam"] == 3 + 3 + 4
    assert weak.other_win < weak.win
    assert [type(move) for move in strong.moves] == [Place, Invade]


def test_of_two_sets_only_the_one_that_must_be_is_traded_for_nothing():
    hand = (*A_SET, "Northwest Territory", "Ontario", "Eastern United States")
    moves = best_route(board({"Siam": (0, 40)}, (hand, (), ()), to_place=3), 0, AUSTRALIA).moves
    assert [type(move) for move in moves] == [Trade, Place, Invade]


def test_the_territory_bonus_goes_to_the_stack_that_attacks():
    held = {"Alaska": (0, 1), "Western United States": (0, 2), "Central America": (1, 6)}
    route = best_route(board(held, hands=(A_SET, (), ()), to_place=3), 0, ["Central America"])
    assert route.ready.armies["Western United States"] == 2 + 3 + 4 + 2


def test_after_a_conquest_enough_stay_behind_for_the_other_branch():
    position, _ = play(board({"Siam": (0, 30), "India": (1, 9)}), Invade(0, "Siam", ("Indonesia",)))
    moves = best_route(position, 0, ["Indonesia", "India"]).moves
    assert moves == (MoveIn(0, 3), Invade(0, "Siam", ("India",)))
    position, _ = play(position, moves[0])
    assert best_route(position, 0, ["Indonesia", "India"]).moves == moves[1:]


def test_out_of_turn_it_counts_the_coming_reinforcements_and_gives_no_moves():
    route = best_route(board({"Siam": (2, 2), "Peru": (0, 1)}), 2, ["Indonesia"])
    assert (route.ready.armies["Siam"], route.moves) == (5, ())


def test_the_answer_does_not_depend_on_what_the_asker_cannot_see():
    def route(theirs):
        position = board({"Siam": (0, 5)}, hands=((), theirs, ()), to_place=3)
        found = best_route(position, 0, AUSTRALIA)
        assert not {card.territory for card in found.ready.hand(1)} & set(theirs)
        return found.win, found.moves

    assert route(A_SET) == route(("Alaska", "Alberta", "Greenland"))


def test_an_onlookers_view_leaves_out_even_a_trade_that_must_be_made():
    position = board({"Siam": (0, 5)}, hands=((*A_SET, "Peru", "Japan"), (), ()), to_place=3)
    assert best_route(position.seen_by(None), 0, AUSTRALIA).ready.armies["Siam"] == 8


def test_nonsense_is_refused():
    position = board({"Siam": (0, 5)})
    with pytest.raises(RiskError, match="no territory called Oz"):
        best_route(position, 0, ["Oz"])
    with pytest.raises(RiskError, match="no seat 7"):
        best_route(position, 7, AUSTRALIA)
    with pytest.raises(RiskError, match="up to 5,000"):
        best_route(replace(position, armies={**position.armies, "Siam": 5_000}), 0, AUSTRALIA)


def test_no_way_is_proven_by_counting_armies_but_not_by_a_search_that_found_none():
    """Each of the far ends takes more than three steps."""
    far = [best_route(board({"Siam": (0, n)}), 0, ["Argentina", "Iceland"]) for n in (2, 4)]
    assert [(route.win, route.proven) for route in far] == [(0, True), (0, False)]


def test_of_two_hopeless_trees_the_one_that_lacks_fewer_armies_scores_better():
    position = board({"Siam": (0, 2), "Peru": (0, 3)})
    judge, four_in_a_row = ForestScorer(as_they_stand(position)), ((1, ((1, ((1, ((1, ()),)),)),)),)
    assert judge.scores("Siam", four_in_a_row) < judge.scores("Peru", four_in_a_row)


def test_where_the_lead_stack_is_cut_off_a_first_guess_turns_to_the_strongest_other():
    held = dict.fromkeys(AUSTRALIA[:3], (0, 1)) | {"Indonesia": (0, 1), "New Guinea": (0, 30)}
    field = as_they_stand(board(held | {"East Africa": (0, 2), "North Africa": (0, 7)}))
    (route,) = field.routes(["Eastern Australia", "Congo"], 1, alone=True)
    assert route == [("New Guinea", "Eastern Australia"), ("North Africa", "Congo")]
