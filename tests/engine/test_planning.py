import random

import numpy as np
import pytest

from engine import RiskError, armies_needed, attack_odds, parse_attack, parse_defence
from engine.lanchester import Law
from engine.odds.needs import AIMS, defended_by, garrisons_needed, rule_of_thumb, stacks_needed
from engine.rules import Round
from tests import oracles


def plain_win(attack):
    return oracles.plain_odds(attack)[0][-1] if attack.fighters else 0


@pytest.mark.parametrize(
    ("line", "chances", "armies"),
    [
        ("10", [0.5, 0.8, 0.95], [11, 15, 19]),
        ("10 capital", [0.5, 0.8, 0.95], [18, 25, 34]),
        ("10 keep 0", AIMS, [10, 15, 21]),
        ("40 keep 0", AIMS, [35, 45, 55]),
        ("100 keep 0", AIMS, [87, 101, 117]),
        ("1000 keep 0", AIMS, [855, 901, 947]),
    ],
)
def test_armies_needed(line, chances, armies):
    assert [armies_needed(parse_defence(line), chance) for chance in chances] == armies


def test_the_answer_is_enough_and_one_fewer_is_not():
    rng = random.Random(5)
    for _ in range(25):
        attack = parse_attack(oracles.random_line(rng, 6, rng.choice([1, 3])))
        chances = [rng.uniform(0.01, 0.99) for _ in range(2)]
        for chance, armies in zip(chances, stacks_needed(attack.defence, chances), strict=True):
            wins = [plain_win(attack.defence.against(n)) for n in (armies - 1, armies)]
            assert wins[0] < chance <= wins[1]
        battle = defended_by(attack, 1)
        defenders = garrisons_needed(battle, [chances[0]])[0]
        assert 1 - plain_win(defended_by(battle, defenders)) >= chances[0]
        assert defenders == 1 or 1 - plain_win(defended_by(battle, defenders - 1)) < chances[0]


def test_where_no_stack_will_do():
    with pytest.raises(RiskError, match="No stack within the limit of 1,000,000"):
        armies_needed(parse_defence("100000 fortified bunker dice 1v5"), 0.5)
    assert stacks_needed(parse_defence("5000, 5000 risiko"), [0.5]) == [None]
    assert garrisons_needed(parse_attack("1000000 1"), [0.5])[0] is None


@pytest.mark.parametrize("chance", [0, 1, 80, -1, float("nan")])
def test_a_chance_lies_between_0_and_1(chance):
    with pytest.raises(RiskError, match="give a chance"):
        armies_needed(parse_defence("10"), chance)


def test_the_rules_of_thumb_follow_from_the_round_table():
    rule = rule_of_thumb(Round(3, 2))
    assert (rule.ratio, rule.classic_spread, rule.sharper_spread) == (0.85, 1.15, 1.5)
    assert (rule.classic(40), rule.sharper(40)) == ([34, 41, 48], [35, 45, 55])
    # 1v1 costs 21 attackers for 15 defenders; the spread is √(p·q/q³) with q = 15/36.
    rule = rule_of_thumb(Round(1, 1))
    assert (rule.ratio, rule.sharper_spread) == (1.4, 1.9)


def test_the_sharper_rule_is_within_one_army_and_the_classic_one_promises_too_much():
    rule = rule_of_thumb(Round(3, 2))
    for defenders in range(5, 201, 13):
        defence = parse_defence(f"{defenders} keep 0")
        assert np.abs(np.subtract(rule.sharper(defenders), stacks_needed(defence, AIMS))).max() <= 1
        assert attack_odds(defence.against(rule.classic(defenders)[2])).win < 0.93


def test_lanchester_by_hand():
    assert Law(1, 1, 1).survivors(100, 40) == pytest.approx((60, 0))
    assert Law(2, 1, 1).survivors(5, 3) == pytest.approx((4, 0))
    assert Law(2, 1, 4).survivors(6, 5) == pytest.approx((0, 4))
    assert Law(2, 4, 1).survivors(5, 10) == (0, 0)
    assert Law(1, 1.079, 0.921).parity == pytest.approx(0.853, abs=1e-3)


@pytest.mark.parametrize("sides", [(5, 3), (3, 5)])
def test_the_square_laws_course_is_hyperbolic(sides):
    times, attackers, defenders = Law(2, 1, 1).course(*sides)
    a, b = sides
    assert attackers == pytest.approx(a * np.cosh(times) - b * np.sinh(times), abs=1e-3)
    assert defenders == pytest.approx(b * np.cosh(times) - a * np.sinh(times), abs=1e-3)
