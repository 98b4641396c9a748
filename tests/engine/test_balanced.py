import random
from dataclasses import replace

import numpy as np
import pytest

from engine import Attack, Dice, RiskError, Territory, armies_needed, attack_odds, fight
from engine.odds.balanced import balanced_battle, balanced_chance, balanced_wins, fair_chance
from engine.odds.curves import wins_of
from engine.odds.every_stack import ATTACKER
from engine.odds.needs import defended_by, garrisons_needed, stacks_needed, win_by_stack
from engine.odds.spread import Spread
from engine.stored import read_attack
from tests import oracles
from tests.engine import agreement
from tests.engine.agreement import SEED, plain_win


def odds(line):
    return attack_odds(read_attack(f"{line} balanced"))


def defence(line):
    return read_attack(f"9 {line} balanced").defence


@pytest.mark.parametrize(
    ("line", "win"),
    [
        ("11 10", 0.609377369570),
        ("4 3", 0.451697373446),
        ("50 50", 0.821469643386),
        ("21 15", 1),
        ("31 15 capital", 0.810056322436),
        ("10 20", 0),
        ("20 5,3,1,4", 0.992835408486),
    ],
)
def test_reference_odds(line, win):
    assert odds(line).win == pytest.approx(win, abs=1e-9)


def test_the_two_figures_that_the_games_makers_publish():
    assert odds("31 15 capital").attacker_losses[12] == pytest.approx(0.0100282888709122, abs=1e-14)
    assert armies_needed(defence("50 keep 0"), 0.8) == 49


def test_where_certainty_and_hopelessness_set_in():
    assert balanced_chance(0.844246) < balanced_chance(0.844248) == 1
    assert 0 == balanced_chance(0.155752) < balanced_chance(0.155754)
    assert [fair_chance(0), fair_chance(1)] == pytest.approx([0.155753, 0.844247], abs=1e-6)
    assert balanced_chance(np.array([0, 0.5, 1])) == pytest.approx([0, 0.5, 1])


def test_certain_and_hopeless_are_exact():
    for sure in odds("21 15"), odds("60 5,3,1,4"), odds("1000000 900000"):
        assert (sure.win, sure.certain, sure.hopeless, bool(sure.holdouts)) == (1, 1, 0, 0)
    for lost in odds("10 20"), odds("12 2,30"), odds("5 30,1,1"), odds("800000 1000000"):
        assert (lost.win, lost.certain, lost.hopeless, bool(lost.survivors)) == (0, 0, 1, 0)
        assert lost.holdouts.total == pytest.approx(1)
    assert not odds("20 5,3,1,4").certain
    assert not attack_odds(read_attack("1000 1")).certain
    assert not attack_odds(read_attack("2 1000")).hopeless


@pytest.mark.parametrize(("territories", "stops"), [(1, False), (1, True), (2, False), (4, False)])
def test_random_attacks_agree_with_the_plain_version(territories, stops):
    rng = random.Random(territories)
    for _ in range(120 // territories):
        attack = oracles.random_attack(rng, 36 // territories, territories, stops, balanced=True)
        agreement.assert_odds_are_the_plain_programmes(attack)


@pytest.mark.parametrize("line", ["260 290", "90 40,45", "400 2,3 bunker fortified dice 1v3"])
def test_large_attacks_agree_with_the_plain_version(line):
    agreement.assert_odds_are_the_plain_programmes(read_attack(f"{line} balanced"))


@pytest.mark.parametrize("line", ["853500 1000000", "1000 500, 600", "1000 " + "23," * 41 + "57"])
def test_chances_sum_to_one_at_the_limits(line):
    assert odds(line).attacker_losses.sum() == pytest.approx(1, abs=1e-12)
    assert odds(line).defender_losses.sum() == pytest.approx(1, abs=1e-12)


def test_every_stack_at_once_is_each_stack_by_itself():
    rng = random.Random(21)
    for _ in range(40):
        attack = oracles.random_attack(rng, 12, balanced=True)
        full, most = attack.full_round(), attack.fighters
        curves = wins_of(full, ATTACKER, attack.defenders, most, balanced=True)
        for fighters in range(attack.fighters + 1):
            expected = np.zeros((most + 1, attack.defenders + 1))
            for end, chance in oracles.plain_endings(attack, attack.path[0], {fighters: 1}).items():
                expected[end] = chance
            wins, defeats = balanced_battle(full, Spread.point(fighters), attack.defenders)
            assert wins.dense(most) == pytest.approx(expected[:, 0], abs=1e-12)
            assert defeats.dense(attack.defenders) == pytest.approx(expected[0], abs=1e-12)
            assert curves.left(fighters) == pytest.approx(expected[: fighters + 1, 0], abs=1e-12)


def test_wins_can_be_balanced_without_the_defeats():
    fair = attack_odds(read_attack("31 15 capital")).attacker_losses[:-1]
    rows = balanced_wins(np.array([fair, fair * 0]))
    assert rows[0, 12] == pytest.approx(0.0100282888709122, abs=1e-14)
    assert not rows[1].any()


def test_armies_that_make_it_certain():
    assert [armies_needed(defence(str(n)), 1.0) for n in (1, 5, 10, 20)] == [4, 10, 16, 26]


def test_the_answer_is_enough_and_one_fewer_is_not():
    rng = random.Random(22)
    for _ in range(25):
        attack = oracles.random_attack(rng, 4, rng.choice([1, 2]), balanced=True)
        chances = [rng.uniform(0.01, 0.99), 1.0]
        for chance, armies in zip(chances, stacks_needed(attack.defence, chances), strict=True):
            fewer, enough = (plain_win(replace(attack, armies=n)) for n in (armies - 1, armies))
            assert fewer < chance <= enough + 1e-14, str(attack)
            held = garrisons_needed(attack, [chance])[0]
            fewer, enough = (1 - plain_win(defended_by(attack, n)) for n in (held - 1, held))
            assert fewer < chance <= enough, str(attack)


def test_a_campaigns_curve_and_its_odds_agree_on_what_is_certain():
    path = defence("12,3 capital,1,8")
    win = win_by_stack(path)
    for armies in range(2, 60):
        forwards = attack_odds(path.against(armies))
        assert win(armies) == pytest.approx(forwards.win, abs=1e-12)
        assert (win(armies) == 1, win(armies) == 0) == (forwards.certain, forwards.hopeless)
    assert (win(2), win(59)) == (0, 1)


def test_where_no_stack_within_the_limit_will_do():
    assert stacks_needed(defence("500, 500 risiko"), [0.5, 1.0]) == [None, None]
    assert stacks_needed(defence("1000000 risiko"), [1.0]) == [None]


def test_a_campaign_too_large_for_the_tables_is_refused():
    with pytest.raises(RiskError, match="single battle"):
        attack_odds(Attack(10**6, (Territory(3), Territory(2)), balanced=True))


def test_they_are_never_rolled():
    with pytest.raises(RiskError, match="only fair dice") as refusal:
        fight(read_attack("20 10 capital balanced"), Dice(SEED, 1))
    assert refusal.value.examples == ("20 10 capital",)
