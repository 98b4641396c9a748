"""Curves, worked backwards, against the plain programme, which works forwards."""

import random

import numpy as np
import pytest

from engine import parse_attack
from engine.curves import ATTACKER, DEFENDER, FairWins, sweep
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
    every_stack = FairWins(full, ATTACKER, attack.defenders, fighters)
    assert sweep(full, ATTACKER, attack.defenders, after)[-1] == expected
    assert every_stack.before(after)[-1] == expected
    assert np.pad(every_stack.by_loss()[-1], (0, fighters))[:fighters] == pytest.approx(wins)


@pytest.mark.parametrize("seed", range(40))
def test_the_defenders_curve_weighs_every_defeat(seed):
    attack = battle(seed)
    defenders = attack.defenders
    defeats = oracles.plain_odds(attack)[2][:defenders]  # by the defender's loss
    after = payoffs(seed, defenders)
    curve = FairWins(attack.full_round(), DEFENDER, attack.fighters, defenders).before(after)
    assert curve[-1] == pytest.approx(defeats @ after[:0:-1], rel=1e-12)
