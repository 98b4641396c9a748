"""Curves, worked backwards, against the plain programme, which works forwards."""

import random
from dataclasses import replace

import numpy as np
import pytest

from engine import attack_odds, parse_attack
from engine.odds.curves import campaign_curve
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
    assert np.pad(every_stack.by_loss()[-1], (0, fighters))[:fighters] == pytest.approx(wins)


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
