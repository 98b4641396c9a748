import random
from collections import Counter

import numpy as np
import pytest

from engine import Dice, RiskError, attack_odds, fight, parse_attack
from engine.battle import simulate, throws
from engine.rules import Round
from tests import oracles

SEED = bytes(range(32))


def test_the_frozen_stream():
    assert Dice(SEED, 1).take(10).tolist() == [5, 5, 2, 4, 2, 2, 5, 5, 3, 4]
    result = fight(parse_attack("100 40"), Dice(SEED, 1))
    assert (result.attacker_losses, result.defender_losses, result.won) == (40, 40, True)
    assert type(result.attacker_losses) is int


def test_the_stream_does_not_depend_on_how_it_is_read():
    dice, expected = Dice(SEED, 2**63 + 5), oracles.stream(SEED, 2**63 + 5)
    for count in [1, 0, 3839, 7, 9000, 2]:
        dice.peek(count + 50)
        assert dice.take(count).tolist() == [next(expected) for _ in range(count)]


def test_a_seed_is_32_bytes():
    with pytest.raises(RiskError, match="32 bytes"):
        Dice(b"short", 1)


def test_many_rounds_at_once_roll_what_one_at_a_time_does():
    rng = random.Random(3)
    lines = [oracles.random_line(rng, 400, rng.choice([1, 1, 4])) for _ in range(300)]
    for nonce, line in enumerate([*lines, "70000 70000", "9000 40 fortified bunker dice 1v5"]):
        attack, limit = parse_attack(line), rng.choice([None, None, None, 1, 70])
        lost, killed, rounds = oracles.roll(attack, SEED, nonce, limit)
        result = fight(attack, Dice(SEED, nonce), limit)
        assert (result.attacker_losses, result.defender_losses) == (lost, killed), line
        assert (result.rounds, result.won) == (len(rounds), killed == attack.defenders)
        assert result.battles[-1].last_dice == len(rounds[-1][0])
        for side, faces in enumerate([result.attacker_faces, result.defender_faces]):
            counted = Counter(face for throw in rounds for face in throw[side])
            assert faces == tuple(counted[face] for face in range(1, 7))
        shown = [(t.attack, t.defence) for t in throws(attack, Dice(SEED, nonce), limit or 99)]
        assert shown == [
            tuple(tuple(sorted(hand, reverse=True)) for hand in throw) for throw in rounds[:99]
        ]


def test_simulated_rounds_follow_the_stream():
    dice = oracles.stream(SEED, 9)
    hands = [[next(dice) for _ in range(5)] for _ in range(500)]
    expected = [oracles.attacker_loss(hand[:3], hand[3:], ["bunker"]) for hand in hands]
    assert simulate(Round(3, 2, ("bunker",)), Dice(SEED, 9), 500).tolist() == expected


def test_rolled_battles_agree_with_the_exact_odds_and_not_with_a_wrong_tie_rule():
    battles, attack = 3000, parse_attack("7 5")
    losses = [fight(attack, Dice(SEED, nonce)).attacker_losses for nonce in range(battles)]

    def chi_squared(line):
        expected = attack_odds(parse_attack(line)).attacker_losses * battles
        return ((np.bincount(losses) - expected) ** 2 / expected).sum()

    assert chi_squared("7 5") < 22.46  # the 99.9% point, with 6 degrees of freedom
    assert chi_squared("7 5 zombies") > 500
