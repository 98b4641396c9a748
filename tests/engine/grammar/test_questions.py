import random

import pytest

from engine import RiskError
from engine.grammar import questions as ask
from engine.lanchester import Law
from engine.rules import CLASSIC


def parse_rule(text, rules):
    return ask.parse_rule(text, rules, example=20)


@pytest.mark.parametrize(
    ("typed", "attack", "dice", "rounds", "dice_first"),
    [
        ("100 40", "100 40", "None", None, False),
        ("3v2", "3 2", "3v2", None, True),
        ("3 3", "3 3", "3v3", None, False),
        ("5 3", "5 3", "5v3", None, False),
        ("5v5 dice 5v5", "5 5 dice 5v5", "5v5", None, True),
        ("1v2 bunker", "None", "1v2 bunker", None, True),
        ("bunker 1v2", "None", "1v2 bunker", None, True),
        ("dice 4v4", "None", "4v4", None, True),
        ("3 2 keep 0", "3 2 keep 0", "None", None, False),
        ("3v2 rounds 10", "None", "3v2", 10, True),
        ("3v2 for 1,500 rounds", "None", "3v2", 1500, True),
        ("rounds 100,000 risiko", "None", "3v3", 100_000, True),
    ],
)
def test_small_counts_are_dice_and_armies(typed, attack, dice, rounds, dice_first):
    found = ask.parse_odds(typed, CLASSIC)
    assert (str(found.attack), str(found.round)) == (attack, dice)
    assert (found.rounds, found.dice_first) == (rounds, dice_first)


@pytest.mark.parametrize(
    ("typed", "dice_first", "show_other"),
    [
        ("3v2", True, True),
        ("2V1 bunker", True, True),
        ("3 2", False, True),
        ("2 vs 1", False, True),
        ("3x2", False, True),
        ("3 3", False, False),
        ("3 3 capital", False, True),
        ("3 3 risiko", False, True),
        ("5v3", False, False),
        ("3v2 dice", True, False),
        ("3v2 balanced", False, False),
        ("3v2 down to 1", False, False),
    ],
)
def test_which_reading_leads_and_whether_the_other_is_shown(typed, dice_first, show_other):
    found = ask.parse_odds(typed, CLASSIC)
    assert (found.dice_first, found.show_other) == (dice_first, show_other)


@pytest.mark.parametrize(
    ("parse", "typed", "first", "second"),
    [
        (ask.parse_need, "5,3,1 90%", "5,3,1", 0.9),
        (ask.parse_need, "against 10 capital 97,5 %", "10 capital", 0.975),
        (ask.parse_need, "10 90 percent", "10", 0.9),
        (ask.parse_hold, "30 capital 90%", "30 1 capital", 0.9),
        (ask.parse_hold, "capital against 1,500", "1500 1 capital", None),
        (parse_rule, "", "20", False),
        (parse_rule, "40 capital risiko", "40 capital risiko", True),
        (ask.parse_simulation, "", "3v2", 10_000),
        (ask.parse_simulation, "2v1 100,000", "2v1", 100_000),
        (ask.parse_simulation, "500 rounds zombies", "3v2 zombies", 500),
        (ask.parse_lanchester, "9 4 exponent 1,2 firepower 2 1", "9 4", Law(1.2, 2, 1)),
        (ask.parse_lanchester, "9 4", "9 4", Law(1.5, 8391 / 7776, 7161 / 7776)),
    ],
)
def test_questions(parse, typed, first, second):
    value, detail = parse(typed, CLASSIC)
    assert (str(value), detail) == (first, second)


@pytest.mark.parametrize(
    ("parse", "typed", "cause"),
    [
        (ask.parse_odds, "3v2 rounds 100001", "1 to 100,000 rounds"),
        (ask.parse_odds, "100 40 rounds 10", "no `rounds 10`"),
        (ask.parse_odds, "3v2 rounds", "dice of both sides"),
        (ask.parse_need, "10 100%", "Dice promise nothing"),
        (ask.parse_hold, "30 10", "one count"),
        (ask.parse_hold, "1", "cannot attack"),
        (parse_rule, "5,3", "one territory"),
        (parse_rule, "0", "no defenders"),
        (ask.parse_simulation, "3v2 99", "100 to 1,000,000"),
        (ask.parse_lanchester, "9 4 exponent 3", "exponent runs from 1"),
        (ask.parse_lanchester, "9 4 firepower 0 1", "Firepower runs"),
        (ask.parse_lanchester, "9 4,2", "one battle"),
    ],
)
def test_refusals_name_their_cause(parse, typed, cause):
    with pytest.raises(RiskError, match=cause):
        parse(typed, CLASSIC)


def test_any_question_gives_a_value_or_a_risk_error():
    rng, answered = random.Random(3), 0
    words = [
        "0",
        "1",
        "3",
        "2",
        "40",
        "1,500",
        "1.5",
        "-1",
        "90%",
        "v",
        "rounds",
        "exponent",
        "firepower",
        "keep",
        "dice",
        "wall",
        "risiko",
    ]
    parsers = [ask.parse_odds, ask.parse_need, ask.parse_hold, parse_rule]
    for _ in range(3_000):
        parse = rng.choice([*parsers, ask.parse_simulation, ask.parse_lanchester])
        try:
            answered += bool(parse(" ".join(rng.choices(words, k=rng.randint(0, 5))), CLASSIC))
        except RiskError as error:
            assert error.cause
    assert answered > 150
