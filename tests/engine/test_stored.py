import json
import random
from pathlib import Path

import pytest

from engine import Attack, Dice, RiskError, Rules, Territory, fight, rules
from engine.rules import PlainDice, Round, Stop
from engine.stored import read_attack, read_plain_dice, read_round, read_rules
from tests import oracles

SEED = bytes(range(32))


@pytest.mark.parametrize(
    ("line", "attack"),
    [
        ("100 40", Attack(100, (Territory(40),))),
        ("9 1,2, 300,4000", Attack(9, tuple(map(Territory, (1, 2, 300, 4000))))),
        (
            "25 5,3 capital wall dice 4v1 keep 0",
            Attack(25, (Territory(5), Territory(3, ("capital", "wall"))), Rules(4, 1), 0),
        ),
        (
            "20 2d8 leader 10 d8 risiko retreat 5 down to 2 tournament",
            Attack(
                20,
                (Territory(10, ("d8",)),),
                Rules(3, 3),
                gear=("2d8", "leader"),
                stop=Stop(retreat=5, down_to=2, tournament=True),
            ),
        ),
    ],
)
def test_attacks(line, attack):
    assert read_attack(line) == attack


def test_rounds_rules_and_plain_dice():
    assert read_round("3v2 zombies bunker") == Round(3, 2, ("zombies", "bunker"))
    assert read_round("3 leader v 2 1d8") == Round(3, 2, ("1d8",), ("leader",))
    texts = "classic", "risiko", "dice 4v1"
    assert list(map(read_rules, texts)) == [Rules(3, 2), Rules(3, 3), Rules(4, 1)]
    assert read_plain_dice("20d6") == PlainDice(20)


def test_whatever_is_written_is_read_back():
    rng = random.Random(41)
    for _ in range(500):
        territories = rng.choice([1, 1, 5])
        stops = territories == 1 and rng.random() < 0.5
        attack = oracles.random_attack(rng, 1500, territories, stops, rng.random() < 0.2)
        assert read_attack(str(attack)) == read_attack(attack.line()) == attack
        assert read_round(str(attack.full_round())) == attack.full_round()
        assert read_rules(str(attack.rules)) == attack.rules


def test_every_word_that_a_value_can_hold_is_read():
    for word in rules.TERRAIN:
        assert read_round(f"3v2 {word}").terrain == (word,)
    for name, named in rules.NAMED_RULES.items():
        assert read_rules(name) == named


def test_the_lines_of_the_first_export_are_read():
    export = json.loads((Path(__file__).parents[1] / "data/v1/export.json").read_bytes())
    entries = [entry for channel in export["channels"] for entry in channel["entries"]]
    lines = [(entry["kind"], entry["line"]) for entry in entries if entry["line"]]
    assert lines
    for kind, line in lines:
        assert str(read_round(line) if kind == "roll" else read_attack(line)) == line


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *[
            (read_attack, line)
            for line in ["", "10", "10 v 5", "10  5", "10 5\n", "010 5", "10 0", "１０ 5", "10 5,"]
        ],
        (read_attack, ["10", "5"]),
        (read_attack, "10 5 Capital"),
        (read_attack, "10 5 wall capital"),
        (read_attack, "10 5 keep 2 risiko"),
        (read_attack, "10 5 @Bob"),
        (read_attack, "10 5 # note"),
        (read_attack, "9" * 5000 + " 5"),
        (read_attack, "10 leader 5 bunker"),
        (read_attack, None),
        *[(read_round, line) for line in ["3 2", "3 v 2", "6v2", "3v2 risiko", "3 leaderv2"]],
        *[(read_rules, text) for text in ["", "3v2", "dice 0v2", "classic risiko"]],
        *[(read_plain_dice, line) for line in ["d6", "0d6", "3d1", "3d8+0"]],
    ],
    ids=lambda value: repr(value)[:24] if not callable(value) else value.__name__,
)
def test_anything_else_is_refused(read, text):
    with pytest.raises(RiskError):
        read(text)


def test_no_limit_of_today_bears_on_a_stored_line(monkeypatch):
    for limit in [name for name in vars(rules) if name.startswith("MAX_")]:
        monkeypatch.setattr(rules, limit, 2)
    attack = read_attack("900 " + ",".join(["4 capital wall"] * 50) + " dice 5v4")
    result = fight(attack, Dice(SEED, 1))
    assert (result.attacker_losses, result.defender_losses) == oracles.roll(attack, SEED, 1)[:2]
    assert read_attack("5000000000 7").armies == 5_000_000_000
    assert len(Dice(SEED, 1).roll(read_plain_dice("50d6"))) == 50
