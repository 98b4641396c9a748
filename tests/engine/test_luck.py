import random

import numpy as np
import pytest

from engine import Dice, fight, parse_attack
from engine.luck import Luck, luck_of

SEED = bytes(range(32))


def test_luck_by_hand():
    # The stream begins 5, 5: a tie. One round of 1v1 is worth (15 − 21)/36 armies.
    attacker, defender = luck_of(fight(parse_attack("2 1"), Dice(SEED, 1)))
    assert attacker.armies == pytest.approx(-1 + 6 / 36)
    assert defender.armies == -attacker.armies
    assert attacker.variance == pytest.approx(1 - (6 / 36) ** 2)
    assert attacker.faces == (0, 0, 0, 0, 1, 0)
    assert (attacker.rarity, attacker.evenness) == (None, None)


def test_tails_match_the_printed_tables():
    assert Luck(armies=19.6, variance=100).rarity == pytest.approx(0.05, abs=1e-4)
    # χ² = (25² + 25²)/100 = 12.5 on five degrees of freedom.
    assert Luck(faces=(125, 75, 100, 100, 100, 100)).evenness == pytest.approx(0.02854, abs=1e-5)


def game(rng, dice=Dice):
    """One player's evening: they attack and defend in turn."""
    seed, luck = rng.randbytes(32), Luck()
    for nonce in range(10):
        attack = parse_attack(f"{rng.randint(3, 30)} {rng.randint(1, 25)}")
        luck += luck_of(fight(attack, dice(seed, nonce)))[nonce % 2]
    return luck


def test_one_fair_player_in_twenty_is_unusual():
    rng = random.Random(6)
    players = [game(rng) for _ in range(1500)]
    for tails in [p.rarity for p in players], [p.evenness for p in players]:
        # Three standard errors either side of 5%.
        assert 0.033 < np.mean([tail < 0.05 for tail in tails if tail is not None]) < 0.067


class LoadedDice(Dice):
    def peek(self, count):
        faces = super().peek(count)
        return np.where(faces == 1, 6, faces).astype(np.int8)


def test_loaded_dice_are_caught():
    rng = random.Random(7)
    assert all(game(rng, LoadedDice).evenness < 0.001 for _ in range(20))
