"""Curves, worked backwards, against the plain programme, which works forwards."""

import random
from dataclasses import replace

import numpy as np
import pytest

from engine import attack_odds, parse_attack
from engine.odds.curves import campaign_curve, wins_of
from engine.odds.every_stack import ATTACKER, DEFENDER, fair_wins, swept
from tests import oracles


def battle(seed):
    return parse_attack(oracles.random_line(random.Random(seed), most=25))


def payoffs(seed, most):
    """Any worth at all for each number of survivors, so that every ending is checked."""
    return np.array([0, *np.random.default_rng(seed).random(most)])


@pytest.mark.parametrize("seed", range(40))
def test_the_attackers_curve_weighs_every_win(seed):
    attack = battle(seed)
    full, fighters = attack.full_round(), attack.fighters
    wins = oracles.plain_odds(attack)[1][:fighters]  # by loss
    after = payoffs(seed, fighters)
    expected = pytest.approx(wins @ after[:0:-1], rel=1e-12)
    every_stack = fair_wins(full, ATTACKER, attack.defenders, fighters)
    assert swept(full, ATTACKER, attack.defenders, after)[-1] == expected
    assert every_stack.before(after)[-1] == expected
    assert every_stack.left(fighters) == pytest.approx([0, *wins[::-1]], abs=1e-15)
    assert np.pad(every_stack.by_loss(range(fighters + 1))[-1], (0, fighters))[
        :fighters
    ] == pytest.approx(wins)


@pytest.mark.parametrize("seed", range(40))
def test_the_defenders_curve_weighs_every_defeat(seed):
    attack = battle(seed)
    defenders = attack.defenders
    defeats = oracles.plain_odds(attack)[2][:defenders]  # by the defender's loss
    after = payoffs(seed, defenders)
    curve = fair_wins(attack.full_round(), DEFENDER, attack.fighters, defenders).before(after)
    assert curve[-1] == pytest.approx(defeats @ after[:0:-1], rel=1e-12)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_campaigns_curve_is_its_odds_for_every_stack(seed, balanced):
    rng = random.Random(seed)
    attack = parse_attack(oracles.random_line(rng, most=120, territories=rng.randint(2, 9)))
    defence = replace(attack.defence, balanced=balanced)
    curve = campaign_curve(defence)
    telling = [int(curve.searchsorted(chance)) for chance in (0.01, 0.5, 0.99)]
    for fighters in {1, 5, len(curve) - 1, *(min(n, len(curve) - 1) for n in telling)}:
        expected = attack_odds(defence.against(fighters + defence.keep)).win
        assert curve[fighters] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("side", [ATTACKER, DEFENDER])
@pytest.mark.parametrize("seed", range(25))
def test_against_many_enemies_both_sides_endings_are_still_weighed(seed, side):
    rng = random.Random(seed)
    ours, enemies = rng.choice([6, 7, 30]), rng.randint(19, 30)
    attack = battle(seed)
    after, beaten = payoffs(seed, ours), payoffs(seed + 1, enemies)
    curve = swept(attack.full_round(), side, enemies, after, beaten[1:])
    for start in (1, 2, 4, ours):
        fighters, defenders = (start, enemies) if side == ATTACKER else (enemies, start)
        endings = oracles.plain_battle(
            attack, replace(attack.path[0], armies=defenders), {fighters: 1}
        )
        worth = sum(p * (after[end[side]] + beaten[end[1 - side]]) for end, p in endings.items())
        assert curve[start] == pytest.approx(worth, rel=1e-12)


@pytest.mark.parametrize(
    "line", ["300 200", "400 150 risiko", "500 60 dice 1v5", "90 400 dice 5v1"]
)
def test_large_balanced_battles_of_every_stack_are_those_of_each(line):
    attack = parse_attack(f"{line} balanced")
    wins = wins_of(attack.full_round(), ATTACKER, attack.defenders, attack.fighters, True)
    for fighters in range(1, attack.fighters, 7):
        alone = attack_odds(replace(attack, armies=fighters + 1))
        assert wins.left(fighters) == pytest.approx(alone.survivors.dense(fighters), abs=1e-11)
