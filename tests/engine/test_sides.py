"""Other editions' dice: d8s and leaders."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from engine import Dice, armies_needed, attack_odds, fight, round_odds
from engine.battle import simulate, throws
from engine.luck import Luck, luck_of
from engine.odds.needs import AIMS, defended_by, garrisons_needed, rule_of_thumb, stacks_needed
from engine.odds.rounds import round_tables
from engine.rules import PlainDice
from engine.stored import read_attack, read_round
from tests import oracles
from tests.engine import agreement
from tests.engine.agreement import SEED, plain_win


def test_the_published_figures_for_an_attackers_leader():
    """From infiniplix.ca."""
    chances = round_odds(3, 2, gear=("leader",))
    assert [round(100 * float(chance), 3) for chance in chances] == [51.055, 30.568, 18.377]
    assert round(100 * float(round_odds(3, 1, gear=("leader", "2d8"))[0]), 3) == 90.234


@pytest.mark.parametrize(
    ("terrain", "gear", "wins"),
    [
        (["d8"], (), Fraction(15, 48)),  # a 1 to 6 beats 0 to 5 of the faces
        ([], ("d8",), Fraction(15 + 6 + 6, 48)),
        ([], ("leader",), Fraction(21, 36)),  # a 6 counts as 7, so every tie is won
        (["leader"], (), Fraction(10, 36)),
        (["leader"], ("leader",), Fraction(15, 36)),
        (["2d8"], ("3d8",), Fraction(28, 64)),  # short of dice, the d8s are thrown
    ],
)
def test_one_die_each_by_hand(terrain, gear, wins):
    assert round_odds(1, 1, *terrain, gear=gear) == (wins, 1 - wins)


@pytest.mark.parametrize(
    ("line", "ours", "theirs"),
    [("3 1d8 leader v 2 d8", (8, 6, 6), (8, 8)), ("2v3 zombies 2d8 leader", (6, 6), (8, 8, 6))],
)
def test_round_tables_count_every_roll(line, ours, theirs):
    round_ = read_round(line)
    rolls = product(*(range(1, faces + 1) for faces in ours + theirs))
    losses = Counter(
        oracles.attacker_loss(roll[: len(ours)], roll[len(ours) :], round_.terrain, round_.gear)
        for roll in rolls
    )
    expected = tuple(Fraction(losses[loss], losses.total()) for loss in range(3))
    assert round_odds(len(ours), len(theirs), *round_.terrain, gear=round_.gear) == expected


def test_like_hands_mirror_each_other_when_the_ties_change_sides():
    chances = round_odds(5, 5, "3d8", "leader", gear=("3d8", "leader"))
    assert round_odds(5, 5, "3d8", "leader", "zombies", gear=("3d8", "leader")) == chances[::-1]
    assert chances[5] > chances[0]


@pytest.mark.parametrize(
    ("line", "win"), [("5 3,2 d8,1", 0.065073490139), ("17 3,2 d8,1", 0.953038445204)]
)
def test_reference_odds(line, win):
    """From sipolac/risk."""
    assert attack_odds(read_attack(line)).win == pytest.approx(win, abs=1e-9)


@pytest.mark.parametrize("territories", [1, 3])
def test_random_attacks_agree_with_the_plain_programme(territories):
    rng = random.Random(territories)
    for _ in range(90 // territories):
        attack = oracles.random_attack(rng, 50 // territories, territories)
        agreement.assert_odds_are_the_plain_programmes(attack)


@pytest.mark.parametrize("line", ["150 d8 leader 500", "600 140 d8 leader"])
def test_large_attacks_agree_with_the_plain_programme(line):
    agreement.assert_odds_are_the_plain_programmes(read_attack(line))


@pytest.mark.parametrize(
    "dice", ["5 d8 leader v 1 zombies", "1 leader v 5 d8 leader", "5 2d8 v 5 d8 leader", "3v2 d8"]
)
def test_chances_sum_to_one_at_a_million(dice):
    full = read_round(dice)
    ours, theirs = round_tables(full)
    ratio = ours.mean / theirs.mean
    fighters, defenders = (round(10**6 * min(1, r)) for r in (ratio, 1 / ratio))
    odds = attack_odds(defended_by(full.as_attack(), defenders).defence.against(fighters))
    assert 0.4 < odds.win < 0.6
    assert odds.attacker_losses.sum() == pytest.approx(1, abs=1e-12)


def test_rolls_follow_the_stream_with_each_sides_d8s_first():
    rng = random.Random(31)
    for nonce in range(200):
        attack = oracles.random_attack(rng, 300, rng.choice([1, 1, 3]))
        agreement.assert_rolls_as_one_round_at_a_time(attack, nonce, rng.choice([None, None, 2]))


def test_a_throw_shows_the_dice_as_thrown_and_as_they_count():
    rng = random.Random(32)
    for nonce in range(100):
        attack = oracles.random_attack(rng)
        hands = oracles.roll(attack, SEED, nonce, 1)[2][0]
        (throw,) = throws(attack, Dice(SEED, nonce), 1)
        shown = [
            (throw.attack, throw.attack_eights, throw.attack_modified),
            (throw.defence, throw.defence_eights, throw.modified),
        ]
        words = attack.gear, attack.path[0].terrain
        for hand, own, (thrown, eights, counted) in zip(hands, words, shown, strict=True):
            is_eight = [faces == 8 for faces in oracles.die_sizes(len(hand), own)]
            expected = sorted(zip(hand, is_eight, strict=True), reverse=True)
            assert list(zip(thrown, eights, strict=True)) == expected
            assert list(counted) == oracles.as_counted(hand, own)


def test_only_six_sided_dice_are_counted_for_fairness():
    attack = read_attack("300 1d8 leader 200 d8")
    rounds = oracles.roll(attack, SEED, 4)[2]
    sixes = Counter(face for ours, _ in rounds for face in ours[1:])
    attacker, defender = luck_of(fight(attack, Dice(SEED, 4)))
    assert attacker.faces == tuple(sixes[face] for face in range(1, 7))
    assert (defender.faces, defender.evenness) == ((0,) * 6, None)


def test_better_dice_are_not_taken_for_luck():
    attack = read_attack("400 d8 leader 600")
    luck = sum((luck_of(fight(attack, Dice(SEED, nonce)))[0] for nonce in range(20)), Luck())
    assert abs(luck.armies) < 3 * luck.variance**0.5 < 600  # as plain dice, it would be 6,000 up


def test_simulated_rounds_follow_the_stream():
    data, dice = oracles.kept_bytes(SEED, 9), Dice(SEED, 9)
    hands = [[next(data) % faces + 1 for faces in (8, 6, 6, 8, 8)] for _ in range(500)]
    expected = [oracles.attacker_loss(hand[:3], hand[3:], ["leader"]) for hand in hands]
    assert simulate(read_round("3 1d8 v 2 d8 leader"), dice, 500).tolist() == expected
    assert dice.take(1).tolist() == [next(data) % 6 + 1]


@pytest.mark.parametrize(
    ("line", "wrong"), [("9 leader 6 1d8", "9 6 1d8 leader"), ("7 d8 6 leader", "7 1d8 6 leader")]
)
def test_rolled_battles_agree_with_their_own_odds_only(line, wrong):
    attack = read_attack(line)
    assert agreement.strays(attack, attack) < 3
    assert agreement.strays(attack, read_attack(wrong)) > 10


def test_planning_counts_both_sides_dice():
    attack = read_attack("12 leader 8 d8")
    armies = armies_needed(attack.defence, 0.8)
    fewer, enough = (plain_win(attack.defence.against(n)) for n in (armies - 1, armies))
    assert fewer < 0.8 <= enough
    held = garrisons_needed(attack, [0.8])[0]
    assert plain_win(defended_by(attack, held)) <= 0.2 < plain_win(defended_by(attack, held - 1))


@pytest.mark.parametrize("line", ["9 leader 60 keep 0", "9 60 d8 keep 0"])
def test_the_sharper_rule_of_thumb_holds_for_other_dice(line):
    defence = read_attack(line).defence
    rule = rule_of_thumb(defence.full_round()).sharper(60)
    assert np.abs(np.subtract(rule, stacks_needed(defence, AIMS))).max() <= 3


def test_the_stream_as_d8s():
    data = oracles.kept_bytes(SEED, 1)
    documented = [3, 3, 4, 4, 8, 8, 5, 5, 1, 2]
    assert Dice(SEED, 1).peek_eights(10).tolist() == documented
    assert [next(data) % 8 + 1 for _ in range(10)] == documented


def test_plain_dice_are_the_start_of_the_stream():
    assert Dice(SEED, 1).roll(PlainDice(5)) == (5, 5, 2, 4, 2)
