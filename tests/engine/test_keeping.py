"""Taking a territory and keeping it, against the plain programme run for each battle in turn."""

import random
from dataclasses import replace

import pytest

from engine import Attack, RiskError, Territory, parse_defence
from engine.odds.keeping import Counterattack, keeping_curve, keeping_odds
from tests import oracles

OF_THE_LAND = {"capital", "wall", "bunker", "shortage", "fortified"}


def slowly(attack, counter, gear=(), move=None):
    """(the chance to take it, the chance to take it and keep it)."""
    arriving = {attack.armies - attack.keep: 1.0}
    for territory in attack.path:
        endings = oracles.plain_endings(attack, territory, arriving)
        moved_in = {fighters: p for (fighters, left), p in endings.items() if not left}
        arriving = {fighters - 1: p for fighters, p in moved_in.items()}
    terrain = [*(OF_THE_LAND & set(attack.path[-1].terrain)), *attack.gear]

    def holds(garrison):
        path = [Territory(min(garrison, move or garrison), terrain)]
        back = Attack(counter, path, attack.rules, gear=gear, balanced=attack.balanced)
        return 1 - oracles.plain_odds(back)[0][-1]

    return sum(moved_in.values()), sum(p * holds(garrison) for garrison, p in moved_in.items())


@pytest.mark.parametrize(
    ("armies", "path", "counter", "win"), [(30, "12", 20, 0.389295), (25, "4,3,2", 15, 0.463425)]
)
def test_the_reference_figures(armies, path, counter, win):
    odds = keeping_odds(Counterattack(parse_defence(path), counter), armies)
    assert odds.win == pytest.approx(win, abs=5e-7)


@pytest.mark.parametrize("seed", range(40))
def test_both_steps_match_the_plain_programme(seed):
    rng = random.Random(seed)
    attack = oracles.random_attack(rng, 9, rng.choice([1, 1, 2]), balanced=seed % 3 == 0)
    attack = replace(attack, armies=attack.armies + rng.randint(0, 8))
    legacy = {"bunker", "shortage", "fortified"} & set(attack.path[-1].terrain)
    armies, gear = rng.choice([2, 4, 9, 22]), () if legacy else rng.choice([(), ("leader",)])
    move = rng.choice([None, None, 5, 7])
    counter = Counterattack(attack.defence, armies, gear, move)
    take, both = slowly(attack, armies, gear, move)
    odds = keeping_odds(counter, attack.armies)
    assert (odds.taking.win, odds.win) == pytest.approx((take, both), abs=1e-11)
    assert keeping_curve(counter)[attack.fighters] == pytest.approx(both, abs=1e-11)


def test_only_balanced_blitz_makes_it_certain_and_both_ways_agree_where():
    fair, balanced = (Counterattack(parse_defence(line), 10) for line in ("6", "6 bb"))
    assert keeping_odds(fair, 900).win < 1
    fewest = 1 + list(keeping_curve(balanced)).index(1)
    assert keeping_odds(balanced, fewest - 1).win < 1 == keeping_odds(balanced, fewest).win
    assert slowly(balanced.defence.against(fewest), 10)[1] == pytest.approx(1, abs=1e-14)


@pytest.mark.parametrize(
    ("line", "armies", "cause"),
    [
        ("12", 1, "cannot attack"),
        ("12", 1001, "up to 1,000"),
        ("600, 401", 5, "up to 1,000"),
        ("12 retreat 5", 9, "takes no `retreat 5`"),
    ],
)
def test_what_cannot_be_answered_says_why(line, armies, cause):
    with pytest.raises(RiskError, match=cause):
        Counterattack(parse_defence(line), armies)
