import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from engine import attack_odds, parse_attack, round_odds
from engine.odds.rounds import losses_over
from engine.rules import Round
from tests import oracles


@pytest.mark.parametrize(
    ("dice", "counts"),
    [
        ((1, 1), [15, 21]),
        ((2, 1), [125, 91]),
        ((3, 1), [855, 441]),
        ((1, 2), [55, 161]),
        ((2, 2), [295, 420, 581]),
        ((3, 2), [2890, 2611, 2275]),
        ((3, 2, "bunker"), [1860, 3176, 2740]),
        ((3, 2, "fortified"), [1470, 2436, 3870]),
        ((3, 2, "shortage"), [4120, 2061, 1595]),
        ((3, 2, "zombies"), [4816, 1981, 979]),
        ((5, 5, "shortage"), oracles.round_counts(5, 5, ("shortage",))),
    ],
)
def test_round_tables(dice, counts):
    assert round_odds(*dice) == tuple(Fraction(n, 6 ** sum(dice[:2])) for n in counts)


def test_many_rounds():
    expected = np.ones(1)
    for _ in range(10):
        expected = np.convolve(expected, np.array([2890, 2611, 2275]) / 7776)
    assert losses_over(Round(3, 2), 10).dense(20) == pytest.approx(expected, abs=1e-15)
    assert losses_over(Round(3, 2), 100_000).mean == pytest.approx(100_000 * 7161 / 7776)


@pytest.mark.parametrize("row", oracles.cases("reference_odds.csv"), ids=lambda row: row["line"])
def test_reference_odds(row):
    win = attack_odds(parse_attack(row["line"])).win
    assert win == pytest.approx(float(row["chance to win"]), abs=1e-9)


def agrees_with_the_plain_programme(line):
    attack = parse_attack(line)
    odds = attack_odds(attack)
    ours = odds.taken, odds.attacker_losses, odds.defender_losses
    for got, expected in zip(ours, oracles.plain_odds(attack), strict=True):
        np.testing.assert_allclose(got, expected, rtol=0, atol=1e-12, err_msg=line)
        assert min(got) >= 0


@pytest.mark.parametrize("territories", [1, 2, 5])
@pytest.mark.parametrize("fourier_sums_only", [False, True])
def test_random_attacks_agree_with_the_plain_programme(territories, fourier_sums_only, monkeypatch):
    if fourier_sums_only:
        monkeypatch.setattr("engine.odds.bulk.NEAR", 0)
    rng = random.Random(territories)
    for _ in range(150 // territories):
        agrees_with_the_plain_programme(oracles.random_line(rng, 70 // territories, territories))


@pytest.mark.parametrize(
    "line",
    [
        "520 600",
        "131 129",  # the last that the table of near visits holds
        "132 130",
        "500 260 dice 5v5",
        "3000 20 fortified bunker dice 1v5",
        "4000 30 fortified bunker dice 2v5",
        "40 1500 zombies shortage dice 5v1",
        "4 3000",
        "3000 2",
        "400 200, 1, 250",
        "420 90, 3, 150 risiko",
        "3 1,1,1",
    ],
)
def test_large_and_lopsided_attacks_agree_with_the_plain_programme(line):
    agrees_with_the_plain_programme(line)


@pytest.mark.parametrize("terrain", ["", "fortified bunker", "zombies shortage"])
def test_chances_sum_to_one_at_the_limit(terrain):
    """The engine never rescales its answer, so a lost or doubled path would show here."""
    for a, d in product(range(1, 6), repeat=2):
        counts = oracles.round_counts(a, d, tuple(terrain.split()))
        lost = sum(loss * ways for loss, ways in enumerate(counts))
        ratio = lost / (min(a, d) * sum(counts) - lost)
        fighters, defenders = (round(10**6 * min(1, r)) for r in (ratio, 1 / ratio))
        odds = attack_odds(parse_attack(f"{fighters} {defenders} {terrain} dice {a}v{d} keep 0"))
        assert 0.4 < odds.win < 0.6
        for losses in odds.attacker_losses, odds.defender_losses:
            assert losses.sum() == pytest.approx(1, abs=1e-12)
            assert losses.min() >= 0


def test_more_attackers_never_lower_the_chance():
    rng = random.Random(4)
    for _ in range(25):
        attack = parse_attack(oracles.random_line(rng, 60, rng.choice([1, 3])))
        stacks = range(attack.armies, attack.armies + 12)
        wins = [attack_odds(attack.defence.against(armies)).win for armies in stacks]
        assert min(np.diff(wins)) > -1e-13, attack
