"""The comparisons that the tests of each kind of dice share."""

from collections import Counter

import numpy as np

from engine import Dice, attack_odds, fight
from engine.battle import throws
from tests import oracles

SEED = bytes(range(32))


def plain_win(attack):
    return oracles.plain_odds(attack)[0][-1]


def assert_odds_are_the_plain_programmes(attack, within=1e-12):
    odds = attack_odds(attack)
    ours = odds.taken, odds.attacker_losses, odds.defender_losses
    for got, expected in zip(ours, oracles.plain_odds(attack), strict=True):
        np.testing.assert_allclose(got, expected, rtol=0, atol=within, err_msg=str(attack))
        assert min(got) >= 0


def assert_rolls_as_one_round_at_a_time(attack, nonce, limit=None):
    lost, killed, rounds = oracles.roll(attack, SEED, nonce, limit)
    result = fight(attack, Dice(SEED, nonce), limit)
    assert (result.attacker_losses, result.defender_losses) == (lost, killed), str(attack)
    assert result.rounds == len(rounds)
    assert result.won == (attack.defenders - killed <= attack.stop.down_to)
    shown = [(t.attack, t.defence) for t in throws(attack, Dice(SEED, nonce), limit or 99)]
    assert shown == [
        tuple(tuple(sorted(hand, reverse=True)) for hand in throw) for throw in rounds[:99]
    ]


def strays(rolled, exact, battles=1500):
    """χ² of rolled battles' endings against the exact ones, in standard deviations over its mean.

    Endings that are expected under five times, or never, are pooled.
    """
    results = (fight(rolled, Dice(SEED, nonce)).battles[0] for nonce in range(battles))
    seen = Counter((battle.fighters_left, battle.defenders_left) for battle in results)
    endings = attack_odds(exact).endings
    cells = [
        (seen[ours, theirs], chance * battles)
        for ours, theirs, chance in zip(
            endings.fighters, endings.defenders, endings.chances, strict=True
        )
        if chance * battles >= 5
    ]
    counts, expected = np.transpose(cells)
    chi = ((counts - expected) ** 2 / expected).sum()
    chi += (counts.sum() - expected.sum()) ** 2 / max(5, battles - expected.sum())
    return (chi - len(cells)) / np.sqrt(2 * len(cells))
