"""What a fight's report says of the board and of luck."""

import random
from collections import Counter
from functools import cache

import pytest

from bot.views.fights import ending, rare_remark, standing
from engine import Dice, Result, attack_odds, fight, parse_attack
from engine.battle import Battle
from tests import oracles
from tests.replies.figures import SEED, endings

odds_of = cache(attack_odds)


def everyday_line(rng):
    """Three in four are against one army. A few are paths, or have a stop."""
    if rng.random() < 0.75:
        return f"{rng.randint(2, 12)} 1"
    more = rng.choice(["", "", "", ",1", ",2,1", " retreat 3", " down to 1"])
    return f"{rng.randint(4, 25)} {rng.randint(2, 12)}{more}"


def remarks_in(fights, line_of):
    rng, said = random.Random(1), Counter()
    for nonce in range(fights):
        attack = parse_attack(line_of(rng))
        said[rare_remark(fight(attack, Dice(SEED, nonce)), odds_of(attack))[:5]] += 1
    return said["Lucky"], said["Unluc"]


@pytest.mark.parametrize("line_of", [everyday_line, lambda _: "20 15"])
def test_each_remark_comes_in_one_fight_in_twenty_at_most(line_of):
    lucky, unlucky = remarks_in(2000, line_of)
    assert min(lucky, unlucky) > 0
    assert max(lucky, unlucky) <= 2000 / 20


@pytest.mark.parametrize("line", ["2 1", "4 1", "10 1", "2 3", "9 6", "5 9", "20 15"])
def test_a_remark_is_for_a_rare_ending_and_gives_its_true_rarity(line):
    attack, chances = parse_attack(line), endings(line)
    for left in chances:
        battle = Battle(attack.fighters, attack.defenders, max(left - 1, 0), max(-left, 0), 1)
        remark = rare_remark(Result((battle,), left > 0, Counter(), (), ()), odds_of(attack))
        as_bad = sum(p for other, p in chances.items() if other <= left)
        as_good = sum(p for other, p in chances.items() if other >= left)
        assert remark.startswith("Unlucky") == (as_bad <= 0.04)
        assert remark.startswith("Lucky") == (as_good <= 0.04)
        assert not remark or f" 1 in {1 / min(as_bad, as_good):,.0f} " in remark


def test_what_stands_is_what_moving_the_pieces_by_hand_leaves():
    rng = random.Random(2)
    for nonce in range(200):
        path = [rng.randint(1, 4) for _ in range(rng.randint(1, 4))]
        keep = rng.randint(1, 3)
        attack = parse_attack(f"{keep + rng.randint(1, 12)} {','.join(map(str, path))} keep {keep}")
        lost, killed, rounds = oracles.roll(attack, SEED, nonce)
        ours = [attack.armies]
        for attacking, defending in rounds:
            loss = oracles.attacker_loss(attacking, defending, ())
            ours[-1] -= loss
            path[0] -= min(len(attacking), len(defending)) - loss
            if path[0] == 0:
                stay = keep if len(ours) == 1 else 1
                ours[-1:], path = [stay, ours[-1] - stay], path[1:]
        assert standing(attack, lost, killed) == (tuple(ours), tuple(path))


@pytest.mark.parametrize(
    ("line", "lost", "killed", "said"),
    [
        ("9 3 down to 1", 0, 2, "wears the defender down"),
        ("9 2 down to 1", 0, 2, "takes the territory"),
        ("9 5 down to 1", 8, 3, "is beaten back"),
        ("9 5 retreat 4", 6, 1, "retreats"),
        ("9 5 retreat 4 down to 2", 5, 3, "wears the defender down"),
        ("9 5 tournament", 7, 1, "stops the attack"),
        ("9 5 keep 0", 9, 1, "is beaten back"),
    ],
)
def test_a_stop_is_neither_a_conquest_nor_a_rout(line, lost, killed, said):
    assert ending(parse_attack(line), lost, killed) == said
