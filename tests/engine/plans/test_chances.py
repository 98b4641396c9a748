"""Plans' chances and choices, against brute force and against the campaign."""

import random
from dataclasses import replace

import numpy as np
import pytest

from engine import RiskError, Rules, Territory, attack_odds, parse_attack
from engine.plans import (
    Front,
    Goal,
    Plan,
    Policy,
    Reinforcement,
    Stack,
    Target,
    best_placing,
    chain,
    goal_odds,
    plan_odds,
)
from engine.plans.sharing import shared
from tests import oracles
from tests.engine.plans import oracle


def close(chance):
    return pytest.approx(chance, abs=1e-11)


def path(*armies, end=1):
    return chain(*map(Territory, armies), end=end)


def alone(armies, *targets, **terms):
    return Plan((Front((Stack(armies),), targets),), **terms)


@pytest.mark.parametrize("seed", range(120))
def test_branches_match_a_search_of_every_order_and_move(seed):
    plan = oracle.random_plan(random.Random(seed), fronts=1 + seed % 2, most=22)
    odds = plan_odds(plan)
    expected = [oracle.front_chance(plan, front) for front in plan.fronts]
    assert [front.win for front in odds.fronts] == close(expected)
    assert odds.win == close(expected[0] * (expected[1] if seed % 2 else 1))


@pytest.mark.parametrize("seed", range(40))
def test_the_policy_is_legal_and_best_for_every_number_left(seed):
    plan = oracle.random_plan(random.Random(seed), territories=6, most=22)
    (front,) = plan.fronts
    dice, policy = (
        (plan.rules, front.stacks[0].gear, plan.balanced),
        plan_odds(plan).fronts[0].policy,
    )
    for fighters in range(1, policy.most + 1):
        target, others = policy.first(front.targets, fighters)
        chosen = oracle.take_first(fighters, (target, *others), 0, *dice)
        assert chosen == close(oracle.take(fighters, front.targets, *dice))
        wins = oracle.endings(fighters, target.territory, *dice)[0]
        onwards = [
            wins[left] * max(oracle.moving(m, left, target, others, *dice) for m in moves)
            for left in range(1, fighters + 1)
            for moves in [oracle.moves(left, plan.rules)]
        ]
        assert policy.left(target, others, fighters).dense(fighters) == close([0, *onwards])
        legal = oracle.moves(fighters, plan.rules)
        chances = {m: oracle.moving(m, fighters, target, others, *dice) for m in legal}
        assert chances[policy.move_in(target, others, fighters)] == close(max(chances.values()))


@pytest.mark.parametrize("seed", range(40))
def test_stacks_go_in_the_best_of_every_order(seed):
    plan = oracle.random_plan(random.Random(seed), stacks=2 + seed % 3, most=5)
    (front,), (odds,) = plan.fronts, plan_odds(plan).fronts
    assert odds.win == close(oracle.front_chance(plan, front))
    assert oracle.in_turn(plan, odds.order, front.targets[0].territory) == close(odds.win)
    assert sorted(map(str, odds.order)) == sorted(map(str, front.stacks))


@pytest.mark.parametrize("seed", range(60))
def test_placing_matches_a_search_of_every_split(seed):
    rng, hold, fronts = random.Random(seed), seed % 2 == 1, 1 + seed % 3
    shape = {"territories": 1, "stacks": rng.randint(1, 2)} if hold else {"territories": 3}
    plan = oracle.random_plan(rng, fronts, most=7, **shape)
    reinforcement = Reinforcement(rng.randint(1, 9), plan, hold)
    armies, placing = reinforcement.armies, best_placing(reinforcement)
    chances = {
        one: oracle.split_chance(reinforcement, one) for one in oracle.splits(armies, fronts)
    }

    def best(allowed):
        return close(max(chance for place, chance in chances.items() if allowed(place)))

    assert placing.win == best(lambda place: True)
    assert placing.even.win == best(lambda place: max(place) - min(place) <= 1)
    assert placing.all_on_one.win == best(lambda place: max(place) == armies)
    for split in (placing.best, placing.even, placing.all_on_one):
        assert chances[split.place] == close(split.win)
    nothing = oracle.split_chance(reinforcement, [0] * fronts)
    assert [placing.unplaced.win, *placing.by_armies[[0, -1]]] == close(
        [nothing, nothing, placing.win]
    )
    assert placing.advice is None if hold else placing.advice.win == close(placing.win)


@pytest.mark.parametrize("seed", range(30))
def test_the_armies_needed_are_the_fewest_that_will_do(seed):
    rng = random.Random(seed)
    plan = oracle.random_plan(rng, territories=3)
    (front,) = plan.fronts
    odds = goal_odds(
        Goal(front.targets, plan.rules, plan.keep, front.stacks[0].gear, plan.balanced)
    )
    aim = rng.choice([0.2, 0.5, 0.8])
    armies = odds.needed(aim)
    fewer, enough = (
        oracle.front_chance(plan, front, n - front.armies) for n in (armies - 1, armies)
    )
    assert fewer < aim <= enough
    assert [odds.win(armies - 1), odds.win(armies)] == close([fewer, enough])
    assert odds.advice(armies).win == close(enough)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_a_plan_with_no_branch_is_the_campaign(seed, balanced):
    line = oracles.random_line(random.Random(seed), most=150, territories=1 + seed % 4)
    attack = replace(parse_attack(line), balanced=balanced)
    plan = alone(
        attack.armies, chain(*attack.path), rules=attack.rules, keep=attack.keep, balanced=balanced
    )
    assert plan_odds(plan).win == close(attack_odds(attack).win)
    assert plan.campaign == attack


@pytest.mark.parametrize(("defenders", "armies"), [(1, 4), (5, 10), (10, 16), (20, 26)])
def test_balanced_blitz_is_really_certain_from_the_known_stacks(defenders, armies):
    odds = goal_odds(Goal((path(defenders),), balanced=True))
    assert odds.needed(1) == armies
    assert (odds.advice(armies - 1).certain, odds.advice(armies).certain) == (False, True)


def test_a_tiny_risk_along_a_long_path_is_not_called_certain():
    """It is certain only if the worst ending of every battle in a row is still enough."""
    goal, fighters = Goal((path(*[6] * 20),), balanced=True), 1

    def fewest_left(fighters):
        wins, defeats = oracle.endings(fighters, Territory(6), goal.rules, (), True)
        return 0 if any(defeats.values()) else min(n for n, chance in wins.items() if chance)

    for _ in range(20):  # backwards from the last battle
        fighters = next(n for n in range(fighters, 999) if fewest_left(n) >= fighters) + 1
    odds = goal_odds(goal)
    assert odds.needed(1) == fighters
    assert 1 - 1e-15 < odds.win(fighters - 1) < 1


def test_fair_dice_are_never_certain():
    assert not plan_odds(alone(900, path(1), path(1))).certain
    with pytest.raises(RiskError, match="promise nothing"):
        goal_odds(Goal((path(1), path(1)))).needed(1)


def test_a_goal_beyond_the_limit_has_no_answer():
    assert goal_odds(Goal((path(500, end=400), path(500)))).needed(0.5) is None


def test_spare_armies_are_shared_out_evenly():
    front = Front((Stack(10),), (path(1),))
    assert best_placing(Reinforcement(9, Plan((front,) * 3, balanced=True))).place == (3, 3, 3)
    (step, _) = plan_odds(alone(200, path(2), path(2), balanced=True)).fronts[0].steps
    assert abs(step.likely.move_in - step.likely.left / 2) < 4


def test_armies_that_cannot_arm_every_stack_give_no_advice():
    front = Front((Stack(1),), (path(1),))
    placing = best_placing(Reinforcement(1, Plan((front, front))))
    assert (placing.win, placing.advice, sum(placing.place)) == (0, None, 1)


def test_one_policy_serves_many_trees_and_keeps_their_labels():
    siam, java = (Target(Territory(2), label=name) for name in ("Siam", "Java"))
    policy = Policy(12)
    for targets in [(siam,), (siam, java), (replace(java, beyond=(siam,)),)]:
        expected = oracle.take(12, targets, Rules(), (), False)
        assert policy.curve(targets)[12] == close(expected)
    assert policy.first((java, siam), 12) == (java, (siam,))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Target(Territory(0)), "no defenders"),
        (lambda: Target(3), "must be of type Territory"),
        (lambda: Target(Territory(3), (path(1),), end=2), "last territory"),
        (lambda: Stack(2.5), "whole number"),
        (lambda: Front((Stack(5),), ()), "no territory"),
        (lambda: Front((Stack(5), Stack(5)), (path(1), path(1))), "one territory"),
        (lambda: Front((Stack(5, ("leader",)),), (Target(Territory(1, ("bunker",))),)), "bunker"),
        (lambda: Plan(()), "at least one front"),
        (lambda: Reinforcement(0, alone(5, path(1))), "1 or more"),
        (lambda: Reinforcement(3, alone(5, path(1, 1)), hold=True), "one territory"),
        (lambda: plan_odds(alone(3, path(1), keep=3)), "nobody to fight"),
        (lambda: plan_odds("12+8 v 15"), "must be of type Plan"),
        (lambda: Policy(5).first((path(1),), 6), "0 to 5 fighters"),
    ],
)
def test_nonsense_built_in_python_is_refused(build, cause):
    with pytest.raises(RiskError, match=cause):
        build()


def test_of_equally_good_orders_the_largest_stack_leads():
    front = Front((Stack(20), Stack(40), Stack(30)), (path(2),))
    (odds,) = plan_odds(Plan((front,), balanced=True)).fronts
    assert ([stack.armies for stack in odds.order], odds.win) == ([40, 30, 20], 1)


@pytest.mark.parametrize("seed", range(30))
def test_of_several_stacks_the_one_that_takes_the_first_territory_goes_on(seed):
    rng = random.Random(seed)
    plan = oracle.random_plan(rng, stacks=rng.choice([2, 2, 3]), most=rng.choice([8, 8, 22]))
    ((stacks, (first,)),) = [(front.stacks, front.targets) for front in plan.fronts]
    beyond = rng.choice([(path(2, 1),), (path(1), path(2)), (path(3, end=2),)])
    first = Target(replace(first.territory, armies=min(first.territory.armies, 12)), beyond)
    plan = replace(plan, fronts=(Front(stacks, (first,)),))
    (found,) = plan_odds(plan).fronts
    best = oracle.front_chance(plan, found.front)
    assert found.win == pytest.approx(best, abs=1e-11)
    assert oracle.in_turn(plan, found.order, first.territory, first) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(30))
def test_sharing_finds_the_best_product_whatever_the_curves_shape(seed):
    rng = random.Random(seed)
    size = rng.choice([1, 2, 9, 150])

    def curve():
        zeros, changing = rng.randint(0, size), rng.randint(0, size)
        level = rng.choice([0, 1, rng.random()])
        return ([0.0] * (zeros // 2) + [rng.random() for _ in range(changing)] + [level] * size)[
            :size
        ]

    first, second = curve(), curve()
    expected = [max(first[m] * second[n - m] for m in range(n + 1)) for n in range(size)]
    assert shared(np.array(first), np.array(second)).tolist() == expected
