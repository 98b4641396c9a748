"""Positions with one plainly right thing to do."""

from dataclasses import replace

import pytest

from engine import Dice
from engine.board import CLASSIC_MAP, Done, Fortify, Mission, Place, WonBy, apply
from engine.players import LEVELS, computer, stand_in, turn_plans, win_chances
from engine.players.boards import boards_of, setting_of
from engine.players.counting import from_sets
from engine.players.survey import Survey
from tests.engine.board.positions import SEED, board

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
AMERICAS = [*CLASSIC_MAP.continents[0].territories, *CLASSIC_MAP.continents[1].territories]
A_SET = ("Alaska", "Northwest Territory", "Greenland")
FOUR_CARDS = ("Alaska", "Alberta", "Quebec", "Northwest Territory")


def after_turn(position, level="hard"):
    play, number = computer(level), position.turn.number
    for nonce in range(100):
        move = play(position.seen_by(position.turn.seat))
        position, _ = apply(position, move, Dice(SEED, nonce))
        if position.turn.number != number or position.winner is not None:
            return position
    raise AssertionError("The turn did not end.")


def with_mission(position, mission):
    return replace(
        position, seats=(replace(position.seats[0], mission=mission), *position.seats[1:])
    )


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_a_free_card(level):
    held = {"Peru": (0, 12), "Japan": (0, 3), "Ukraine": (2, 20), "Egypt": (2, 20)}
    assert len(after_turn(board(held, to_place=3), level).hand(0)) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_it_wins_in_one_turn(level):
    held = {"Peru": (1, 2), "Argentina": (1, 1), "Brazil": (0, 30)}
    assert after_turn(board(held, ((), ()), to_place=5, rest=0), level).winner == 0


@pytest.mark.parametrize(("level", "rest"), [("normal", None), ("hard", None), ("hard", 1)])
def test_it_takes_a_sure_kill_on_two_fronts(level, rest):
    held = {"Brazil": (0, 20), "Peru": (2, 2), "Argentina": (2, 2), "Alaska": (1, 40)}
    held |= {"China": (0, 18), "Indonesia": (2, 1), "New Guinea": (2, 2)}  # beyond Siam
    position = board(held, ((), (), FOUR_CARDS), to_place=3, rest=rest)
    assert after_turn(replace(position, sets_traded=7), level).seats[2].out


def test_it_does_not_throw_a_stack_at_a_larger_one():
    held = {"Argentina": (0, 10), "Peru": (1, 40), "Brazil": (2, 40)}
    assert after_turn(board(held, to_place=3)).armies["Argentina"] == 13


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_the_last_capital(level):
    held = {"Peru": (0, 5), "Egypt": (0, 5), "India": (0, 15), "Alaska": (2, 30)}
    position = board(held, to_place=3, capitals=True)
    position = replace(position, capitals=("Peru", "Egypt", "Indonesia"))
    assert after_turn(position, level).result.won_by is WonBy.CAPITALS


def test_it_stops_a_rival_who_is_about_to_take_the_last_capital():
    """Seat 1 has two capitals, and 25 armies beside the third. Egypt, with 2, can be taken."""
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Siam": (0, 2), "India": (0, 6)}
    held |= {"Peru": (1, 30), "Egypt": (1, 2), "Alaska": (0, 2), "Kamchatka": (1, 25)}
    position = board(held | {"Iceland": (2, 15)}, to_place=5, capitals=True)
    position = replace(position, capitals=("Alaska", "Peru", "Egypt"))
    assert after_turn(position).owners["Egypt"] == 0


@pytest.mark.parametrize("level", LEVELS)
def test_it_finishes_a_mission_of_continents(level):
    held = dict.fromkeys([*AMERICAS, *AUSTRALIA[2:]], (0, 1)) | {"Alaska": (2, 1)}
    held |= {"Alberta": (0, 9), "Eastern Australia": (0, 14), "Ukraine": (2, 50)}
    position = board(held, to_place=3, missions=True)
    position = with_mission(position, Mission(("North America", "Australia")))
    assert after_turn(position, level).result.won_by is WonBy.MISSION


@pytest.mark.parametrize("level", LEVELS)
def test_it_spreads_its_armies_to_finish_eighteen_with_two(level):
    held = {name: (0, 1 + (place > 3)) for place, name in enumerate(CLASSIC_MAP.territories[:18])}
    position = board(held | {"Japan": (2, 60)}, to_place=4, missions=True)
    position = with_mission(position, Mission(territories=18, armies_each=2))
    assert after_turn(position, level).result.won_by is WonBy.MISSION


@pytest.mark.parametrize("level", LEVELS)
def test_a_trade_may_win_before_anything_is_placed(level):
    held = {name: (0, 1 + (place > 0)) for place, name in enumerate(CLASSIC_MAP.territories[:18])}
    hand = ("Alaska", "Northwest Territory", "Greenland", "Ural", "Siam")
    position = board(held | {"Japan": (2, 60)}, (hand, (), ()), to_place=4, missions=True)
    position = with_mission(position, Mission(territories=18, armies_each=2))
    assert after_turn(position, level).result.won_by is WonBy.MISSION


def test_last_to_move_it_attacks_only_the_leader_and_wins():
    """It has 43 against 45, and each lone army of the leader's costs it about half of one."""
    held = dict.fromkeys(AMERICAS, (1, 1)) | {"Japan": (1, 33), "Alaska": (0, 40)}
    position = board(held, to_place=3, rest=2, rounds=1)
    assert [position.total_armies(seat) for seat in range(3)] == [40, 45, 28]
    assert after_turn(replace(position, order=(1, 2, 0))).winner == 0


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("lead", "attacks"), [(0, True), (1, False)])
def test_on_the_last_turn_it_attacks_only_if_it_is_losing(level, lead, attacks):
    held = {"Peru": (0, 20 + lead), "Brazil": (1, 1), "Japan": (1, 22), "Iceland": (2, 9)}
    position = replace(board(held, to_place=3, rest=None, rounds=1), order=(1, 2, 0))
    assert (after_turn(position, level).owners["Brazil"] == 0) == attacks


def _before_the_count(rounds):
    """Equal stacks, out of reach. Seat 0 has a set in four cards, and the next is worth 30."""
    held = {"Peru": (0, 90), "Japan": (1, 90), "Egypt": (2, 90)}
    held |= dict.fromkeys(["Kamchatka", "Mongolia"], (None, 200))
    five = ("Siam", "India", "China", "Ural", "Congo")
    position = board(held, ((*A_SET, "Peru"), five, ()), to_place=3, rest=None, rounds=rounds)
    return replace(position, sets_traded=8)


def test_later_sets_are_counted_at_what_they_will_be_worth():
    """Seat 1 must trade first. Next round seat 0 has five cards, and seat 1 three: a set in 42%."""
    position = _before_the_count(rounds=2)
    coming = from_sets(Survey(boards_of([position], setting_of(position))))
    assert coming[:, 0] == pytest.approx([35, 30 + 0.42 * 40, 0])


@pytest.mark.parametrize(("rounds", "trades"), [(2, False), (1, True)])
def test_a_set_is_kept_for_the_last_round(rounds, trades):
    assert after_turn(_before_the_count(rounds)).sets_traded == 8 + trades


def test_it_takes_the_card_that_makes_its_last_set_sure():
    """Three cards, and two to come before its last placing."""
    held = {"Peru": (0, 110), "Brazil": (None, 2), "Japan": (1, 150), "Egypt": (2, 160)}
    position = board(held, (FOUR_CARDS[:3], (), ()), to_place=3, rest=None, rounds=3)
    assert len(after_turn(replace(position, sets_traded=14)).hand(0)) == 4


def test_a_likely_win_now_comes_before_a_fine_position():
    held = {"Peru": (1, 3), "Argentina": (1, 2), "Brazil": (0, 8)}
    plan = turn_plans(board(held, ((), ()), to_place=3, rest=0))[0]
    assert plan.eliminates == (1,) and plan.win_after == 1


def test_no_lead_in_armies_hides_a_capital_that_is_about_to_fall():
    """With 3 more on North Africa, 12 armies take two territories of 1 nearly every time."""
    held = {"Venezuela": (1, 1), "Japan": (1, 60), "South Africa": (0, 14), "North Africa": (0, 9)}
    position = board(held, ((), ()), to_place=3, capitals=True)
    assert win_chances(replace(position, capitals=("South Africa", "Venezuela")))[0] > 0.7


def test_easy_guards_its_capital():
    held = {"Peru": (0, 4), "Egypt": (1, 9), "Japan": (2, 9)}
    position = replace(board(held, to_place=3, capitals=True), capitals=("Peru", "Egypt", "Japan"))
    assert after_turn(position, "easy").armies["Peru"] == 7


def test_the_stand_in_guards_its_continent():
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Siam": (1, 9), "Peru": (0, 8)}
    position = board(held | {"Eastern Australia": (0, 5), "Iceland": (2, 1)}, to_place=5)
    assert stand_in(position) == Place(0, (("Indonesia", 5),))
    placed, _ = apply(position, stand_in(position))
    assert stand_in(placed) == Fortify(0, "Eastern Australia", "Indonesia", 4)


def test_the_stand_in_leaves_armies_at_the_front():
    assert stand_in(board({"Peru": (0, 8), "Brazil": (0, 1), "Iceland": (2, 1)})) == Done(0)
