"""Chances of winning, dangers, plans, and the brief battles beneath them."""

from dataclasses import replace

import pytest

from engine import Attack, Dice, Territory, attack_odds
from engine.board import CLASSIC_MAP, Mission, Options, Place, apply, deal
from engine.plans.routes.battles import battles_of
from engine.players import (
    keep_chances,
    out_chance,
    plan_to_take,
    turn_plans,
    win_chances,
    win_chances_of,
)
from engine.rules import Rules
from tests import scripted
from tests.engine.board.positions import SEED, board
from tests.engine.players.test_tactics import AMERICAS, AUSTRALIA, FOUR_CARDS, with_mission

IN_AUSTRALIA = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Iceland": (2, 30)}


def test_chances_sum_to_one_and_are_zero_for_those_who_are_out():
    positions = [each.after for each in scripted.game(4, 5)]
    chances = win_chances_of(positions)
    for position, row in zip(positions[:-1], chances, strict=False):
        assert row.sum() == pytest.approx(1)
        assert [chance == 0 for chance in row] == [seat.out for seat in position.seats]
    assert chances[-1].tolist() == [seat == positions[-1].winner for seat in range(4)]
    assert win_chances(positions[30]) == pytest.approx(chances[30], abs=1e-5)


@pytest.mark.parametrize("seat", range(3))
def test_more_armies_are_a_better_chance(seat):
    start = deal(CLASSIC_MAP, 3, SEED, 0)
    name = start.territories(seat)[0]
    stronger = replace(start, armies={**start.armies, name: 80})
    assert win_chances(stronger)[seat] > max(0.6, win_chances(start)[seat])


def test_chances_use_no_mission_and_no_card_face():
    position = deal(CLASSIC_MAP, 4, SEED, 0, Options(missions=True))
    other = with_mission(position, Mission(put_out=2))
    assert win_chances(position) == win_chances(other) == win_chances(position.seen_by(None))


def test_the_leader_is_all_but_sure_as_the_last_round_closes():
    position = board({"Peru": (0, 70), "Iceland": (2, 30)}, rounds=1)
    assert win_chances(replace(position, order=(1, 2, 0)))[0] > 0.95


def test_with_fixed_sets_a_large_income_outweighs_a_slightly_larger_stack():
    """Seat 0 gains 8 a turn more than the others, and so makes up 15 armies in two rounds."""
    held = dict.fromkeys(AMERICAS, (0, 1)) | {"Alaska": (0, 24), "Greenland": (0, 25)}
    held |= {"Brazil": (0, 26), "Siam": (1, 100), "Madagascar": (2, 100)}
    held |= dict.fromkeys(["Kamchatka", "Iceland", "North Africa"], (None, 200))
    assert win_chances(board(held, to_place=11, rest=None, fixed=True))[0] > 0.45


def test_a_guarded_continent_is_likelier_kept():
    bare = board(IN_AUSTRALIA | {"Siam": (1, 12)})
    guarded = board(IN_AUSTRALIA | {"Siam": (1, 12), "Indonesia": (0, 70)})
    assert keep_chances(bare, 0)["Australia"] < 0.6 < 0.85 < keep_chances(guarded, 0)["Australia"]
    assert keep_chances(bare, 2) == {}


def test_only_rivals_who_move_first_are_a_danger():
    held = {"Peru": (1, 2), "Brazil": (2, 30), "Japan": (0, 5)}
    position = board(held, ((), FOUR_CARDS, ()), rest=2)
    assert out_chance(position, 1) < 0.05
    assert out_chance(replace(position, order=(0, 2, 1)), 1) > 0.4


def test_plans_are_ranked_legal_and_say_what_they_gain():
    held = IN_AUSTRALIA | {"New Guinea": (1, 2), "Indonesia": (0, 24), "Peru": (1, 30)}
    position = board(held | {"Alaska": (1, 1)}, to_place=3, rest=None)
    plans = turn_plans(position)
    assert plans[0].takes == ("Australia",) and "Australia" in plans[0].keeps
    assert [plan.win_overall for plan in plans] == sorted(p.win_overall for p in plans)[::-1]
    assert sum(not plan.steps for plan in plans) == 1
    for plan in plans:
        after = position
        for move in plan.moves:
            after, _ = apply(after, move, Dice(SEED, 1))
        assert after.turn.attacked == bool(plan.steps)


def test_a_plan_for_a_territory_has_about_the_exact_chance():
    position = board({"Peru": (0, 9), "Brazil": (1, 6), "Iceland": (2, 30)}, to_place=3)
    plan = plan_to_take(position, ["North Africa"])
    assert plan.preparation == (Place(0, (("Peru", 3),)),)
    assert plan.steps == (("Peru", "Brazil"), ("Brazil", "North Africa"))
    exact = attack_odds(Attack(12, (Territory(6), Territory(1)))).win
    assert plan.success == pytest.approx(exact, abs=0.03)
    assert plan.win_overall < plan.win_after
    assert plan_to_take(position, ["Iceland"]) is None


@pytest.mark.parametrize("rules", [Rules(), Rules(3, 3)])
@pytest.mark.parametrize(
    ("fighters", "defenders", "error"),
    [(3, 2, 1e-9), (40, 30, 1e-9), (60, 45, 0.03), (900, 1000, 0.01)],
)
def test_brief_battles_agree_with_the_exact_odds(rules, fighters, defenders, error):
    odds = attack_odds(Attack(fighters + 1, (Territory(defenders),), rules))
    battle = battles_of(rules).fight(fighters, defenders)
    assert battle.win == pytest.approx(odds.win, abs=error)
    if odds.win > 0.1:
        survivors = odds.survivors.values @ odds.survivors.chances / odds.win
        assert battle.survivors == pytest.approx(survivors, rel=3 * error)
