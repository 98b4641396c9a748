"""The advice, followed: with the real dice, and step by step as a reply would tell it."""

import random
from dataclasses import replace
from math import sqrt

import pytest

from engine import Dice, fight
from engine.grammar.plans.notation import parse_plan, parse_reinforcement
from engine.plans import Stack, best_placing, plan_odds, walk
from tests.engine.plans import oracle

TURNS = 1000


def take(odds, targets, fighters, dice):
    """Play one stack's turn by its policy. The moves are checked against the dice thrown."""
    while targets:
        if fighters < 1:
            return False
        target, others = odds.policy.first(targets, fighters)
        attack = odds.plan.attack(odds.order[0], target.territory)
        result = fight(replace(attack, armies=fighters + attack.keep), dice)
        if not result.won:
            return False
        (battle,) = result.battles
        moved = odds.policy.move_in(target, others, battle.fighters_left)
        assert battle.last_dice <= moved <= battle.fighters_left
        if moved < target.end or not take(odds, target.beyond, moved - 1, dice):
            return False
        targets, fighters = others, battle.fighters_left - moved
    return True


def succeeds(odds, dice):
    if odds.policy:
        return take(odds, odds.front.targets, odds.front.armies - odds.plan.keep, dice)
    territory = odds.first_target.territory
    for stack in odds.order:
        result = fight(odds.plan.attack(stack, territory), dice)
        if result.won:
            return True
        territory = replace(territory, armies=territory.armies - result.defender_losses)
    return False


def assert_as_often_as(chance, turn):
    wins = sum(turn(Dice(bytes(range(32)), nonce)) for nonce in range(TURNS))
    assert abs(wins / TURNS - chance) < 3.5 * sqrt(chance * (1 - chance) / TURNS)


@pytest.mark.parametrize(
    "line",
    [
        "25 4,3,(2,5),(1,1)",
        "9 (1),(1),(1)",
        "9+4+6 v 15",
        "16 leader (2 d8,(1),(1 end 2)),(3) keep 2",
        "12 3,2 end 4; 9 5 capital risiko",
    ],
)
def test_following_the_advice_wins_as_often_as_it_says(line):
    odds = plan_odds(parse_plan(line))
    assert_as_often_as(odds.win, lambda dice: all(succeeds(one, dice) for one in odds.fronts))


def test_placed_as_advised_the_attack_wins_as_often_as_it_says():
    placing = best_placing(parse_reinforcement("12 on 8 (4),(3); 1 5,1"))
    fronts = placing.advice.fronts
    assert_as_often_as(placing.win, lambda dice: all(succeeds(one, dice) for one in fronts))


def test_placed_as_advised_the_defence_holds_as_often_as_it_says():
    placing = best_placing(parse_reinforcement("10 to hold 8 4; 4+3 v 2"))
    fronts = plan_odds(placing.plan).fronts
    assert_as_often_as(placing.win, lambda dice: not any(succeeds(one, dice) for one in fronts))


@pytest.mark.parametrize("seed", range(60))
def test_the_steps_tell_a_turn_that_can_happen(seed):
    plan = oracle.random_plan(random.Random(seed), territories=6, most=30)
    (odds,) = plan_odds(plan).fronts
    standing = {id(odds.order[0]): odds.front.armies}
    for step in odds.steps:
        keep = plan.keep if isinstance(step.source, Stack) else 1
        assert (step.attack.armies, step.attack.keep) == (standing[id(step.source)], keep)
        assert step.attack.path == (step.target.territory,)
        assert step.likely in step.moves
        for move in step.moves:
            assert move.left <= step.attack.armies
            assert move.move_in in oracle.moves(move.left - keep, plan.rules)
            assert step.others or move.move_in == move.left - keep
        standing[id(step.source)] = step.likely.left - step.likely.move_in
        standing[id(step.target)] = step.likely.move_in
    if oracle.front_chance(plan, odds.front) > 0:
        assert odds.first_attack == odds.steps[0].attack
        assert all(standing[id(target)] >= target.end for target in walk(odds.front.targets))
    else:
        assert odds.steps == ()


def test_the_first_attack_is_the_best_stacks_and_carries_the_terms():
    odds = plan_odds(parse_plan("12+8 v 15 @Ann # Siam"))
    assert str(odds.first_attack) == "8 15 @Ann # Siam"
    assert str(plan_odds(parse_plan("20 leader 4 d8,(1),(2) keep 3")).first_attack) == (
        "20 leader 4 d8 keep 3"
    )
