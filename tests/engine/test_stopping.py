import random
from dataclasses import replace

import pytest

from engine import Dice, RiskError, armies_needed, attack_odds, fight
from engine.odds.needs import defended_by, garrisons_needed, stacks_needed, win_by_stack
from engine.stored import read_attack
from tests import oracles
from tests.engine import agreement
from tests.engine.agreement import SEED, plain_win


@pytest.mark.parametrize(
    ("line", "win"),
    [
        ("12 5 retreat 8", 0.507141119173),  # kalgynirae/Minerva gives 50.7%
        ("7 4 retreat 3", 0.621930662684),
        ("7 5 down to 2", 0.800311537789),  # and 80.0%
        ("10 5 risiko tournament", 0.590370004797),
    ],
)
def test_reference_odds(line, win):
    assert attack_odds(read_attack(line)).win == pytest.approx(win, abs=1e-9)


def test_one_round_and_a_retreat_by_hand():
    # The first loss ends it, so it is won only by taking both pairs of 3v2.
    odds = attack_odds(read_attack("10 2 retreat 9"))
    endings = odds.endings
    assert (endings.fighters.tolist(), endings.defenders.tolist()) == ([9, 8, 7], [0, 1, 2])
    assert endings.chances * 7776 == pytest.approx([2890, 2611, 2275])
    assert endings.won.tolist() == [True, False, False]
    assert endings.defeats.fighters_left.dense(8)[7:] * 7776 == pytest.approx([2275, 2611])
    assert odds.holdouts.dense(2) * 7776 == pytest.approx([0, 2611, 2275])
    assert odds.survivors.values.tolist() == [9]


def test_reaching_the_mark_in_the_round_that_ends_the_attack_is_a_win():
    odds = attack_odds(read_attack("10 6 retreat 9 down to 5"))
    assert odds.win == pytest.approx((2890 + 2611) / 7776)
    assert odds.endings.wins.defenders_left.values.tolist() == [4, 5]


def test_a_battle_fought_out_has_endings_too():
    endings = attack_odds(read_attack("2 1")).endings
    assert (endings.fighters.tolist(), endings.defenders.tolist()) == ([1, 0], [0, 1])
    assert endings.chances * 36 == pytest.approx([15, 21])


@pytest.mark.parametrize("fourier_sums_only", [False, True])
def test_every_ending_agrees_with_the_plain_programme(fourier_sums_only, monkeypatch):
    if fourier_sums_only:
        monkeypatch.setattr("engine.odds.bulk.NEAR", 0)
    rng = random.Random(11)
    for _ in range(120):
        attack = oracles.random_attack(rng, 40, stops=True)
        agreement.assert_odds_are_the_plain_programmes(attack)
        endings = attack_odds(attack).endings
        pairs = list(zip(endings.fighters.tolist(), endings.defenders.tolist(), strict=True))
        expected = oracles.plain_battle(attack, attack.path[0], {attack.fighters: 1.0})
        assert len(set(pairs)) == len(pairs)
        assert set(pairs) <= set(expected)
        assert endings.chances == pytest.approx([expected[pair] for pair in pairs], abs=1e-12)


@pytest.mark.parametrize(
    "line", ["400 380 retreat 150 down to 100", "330 200 risiko tournament", "900 3 retreat 897"]
)
def test_large_battles_agree_with_the_plain_programme(line):
    agreement.assert_odds_are_the_plain_programmes(read_attack(line))


def test_at_a_million_only_the_armies_to_spare_matter():
    large = attack_odds(read_attack("1000000 1000000 retreat 999900 down to 999880"))
    assert large.win == pytest.approx(plain_win(read_attack("110 130 retreat 10 down to 10")))
    odds = attack_odds(read_attack("900000 1000000 retreat 50000 down to 4000"))
    assert 0.1 < odds.win < 0.9
    assert odds.attacker_losses.sum() == pytest.approx(1, abs=1e-12)


def test_rolls_stop_where_one_round_at_a_time_does():
    rng = random.Random(12)
    for nonce in range(300):
        attack = oracles.random_attack(rng, 300, stops=True)
        agreement.assert_rolls_as_one_round_at_a_time(attack, nonce, rng.choice([None, None, 3]))
        result = fight(attack, Dice(SEED, nonce))
        assert attack.after(result.attacker_losses, result.defender_losses).finished


def test_rolled_battles_agree_with_the_exact_odds_and_not_with_keep():
    attack = read_attack("12 7 retreat 7 down to 1")
    assert agreement.strays(attack, attack) < 3
    assert agreement.strays(attack, read_attack("12 7 retreat 6 down to 1")) > 20


def test_the_answer_is_the_first_that_is_enough():
    rng = random.Random(13)
    for _ in range(40):
        attack = oracles.random_attack(rng, 7, stops=True, balanced=rng.random() < 0.3)
        chances = [rng.uniform(0.01, 0.9) for _ in range(2)]
        for chance, armies in zip(chances, stacks_needed(attack.defence, chances), strict=True):
            stacks = range(max(attack.keep, armies - 4), armies + 1)
            *fewer, enough = (plain_win(replace(attack, armies=n)) for n in stacks)
            assert max(fewer) < chance <= enough, str(attack)
        for chance, held in zip(chances, garrisons_needed(attack, chances), strict=True):
            counts = range(max(0, held - 4), held + 1)
            *fewer, enough = (1 - plain_win(defended_by(attack, n)) for n in counts)
            assert max(fewer) < chance <= enough, str(attack)


def test_stacks_that_may_not_attack_have_no_chance():
    defence = read_attack("9 5 risiko tournament").defence
    assert win_by_stack(defence)(3) == 0 < win_by_stack(defence)(4)
    assert armies_needed(defence, 0.001) == 4
    with pytest.raises(RiskError, match="No stack"):
        armies_needed(read_attack("9 5 dice 2v3 tournament").defence, 0.5)
    # Two dice may not attack three, however many armies stand behind them.
    assert garrisons_needed(read_attack("500 1 dice 2v3 tournament"), [0.99]) == [3]
