"""The luck of a battle's ending, against a ranked list of the plain programme's endings."""

import random
from itertools import product

import pytest

from engine import RiskError, parse_attack
from engine.odds.hindsight import Aftermath, hindsight
from tests import oracles


def test_the_reference_figure():
    found = hindsight(Aftermath(parse_attack("20 v 15"), 1, 7))
    assert found.as_bad == pytest.approx(0.028417, abs=5e-7)


ATTACKS = [
    *(
        oracles.random_attack(random.Random(seed), 8, stops=seed % 2, balanced=seed % 3 == 0)
        for seed in range(24)
    ),
    parse_attack("10 v 5 risiko retreat 6"),  # 6 or 5 may retreat from 2 defenders
]


@pytest.mark.parametrize("attack", ATTACKS, ids=str)
def test_every_ending_has_its_rank_and_no_other_is_possible(attack):
    chances = oracles.plain_endings(attack, attack.path[0], {attack.fighters: 1.0})
    goal = attack.stop.down_to
    wins = sorted((end for end in chances if end[1] <= goal), key=lambda end: (-end[0], end[1]))
    defeats = sorted((end for end in chances if end[1] > goal), key=lambda end: (end[1], -end[0]))
    best_first = wins + defeats
    for end in product(range(attack.fighters + 1), range(attack.defenders + 1)):
        if end == (0, 0):
            continue
        found = hindsight(Aftermath(attack, end[0] + attack.keep, end[1]))
        assert found.possible == (end in chances), end
        if found.possible:
            at = best_first.index(end)
            assert found.as_bad == pytest.approx(sum(map(chances.get, best_first[at:])))
            assert found.as_good == pytest.approx(sum(map(chances.get, best_first[: at + 1])))


def test_an_ending_too_rare_to_list_is_still_possible():
    found = hindsight(Aftermath(parse_attack("500 v 300"), 1, 300))
    assert (found.possible, found.as_bad) == (True, 0)
    assert not hindsight(Aftermath(parse_attack("500 v 300 retreat 50"), 10, 300)).possible


@pytest.mark.parametrize(
    ("line", "left", "cause"),
    [
        ("20 15", (21, 0), "more armies than it began"),
        ("20 15", (1, 16), "more armies than it began"),
        ("20 15", (0, 7), "at least 1, who never fight"),
        ("20 15", (1, 0), "at least 2 are left"),
        ("20 5,3", (1, 2), "one battle"),
    ],
)
def test_nonsense_is_refused_with_its_cause(line, left, cause):
    with pytest.raises(RiskError, match=cause):
        Aftermath(parse_attack(line), *left)
