import random

import pytest

from engine import parse_attack, parse_defence
from engine.grammar.completion import completions
from tests.oracles import random_line


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("20 10 ca", ["20 10 capital"]),
        ("20 10 C", ["20 10 capital", "20 10 classic"]),
        ("20 10ris", ["20 10 risiko"]),
        ("20 10 down t", ["20 10 down to 2 defenders"]),
        ("20 10 ke", ["20 10 keep 2"]),
        ("20 10 capital ca", []),
        ("20 5,3 ret", []),
        ("20 10 capital", []),
        ("20 1", []),
        ("20 10 @ca", []),
        ("20 10 # ca", []),
    ],
)
def test_a_half_typed_word_is_finished_where_it_would_work(typed, lines):
    assert completions(typed, parse_attack) == lines


def test_a_well_spelt_line_parses_back_also_with_more_after_it():
    rng = random.Random(5)
    for _ in range(300):
        attack = parse_attack(random_line(rng, most=1500, territories=rng.randint(1, 4)))
        spelt = f"{attack.armies} v {attack.defence}"
        assert parse_attack(spelt) == attack
        assert parse_attack(f"{spelt} @Bob # go") == parse_attack(f"{attack} @Bob # go")


@pytest.mark.parametrize(
    "line",
    [
        "20 2d8 leader 10 d8 risiko retreat 8 down to 2 tournament balanced @Bob # x",
        "20 d8 5 1d8,3 leader, 300 keep 4",
        "11 3 capital @Bob, 200 <@7> keep 2",
    ],
)
def test_a_canonical_line_is_its_own_spelling(line):
    attack = parse_attack(line)
    assert str(attack) == line
    assert parse_defence(str(attack.bare.defence)) == attack.bare.defence
