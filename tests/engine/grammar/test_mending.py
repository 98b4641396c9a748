"""Only a plain line acts. Any other is offered back without what no rule takes, or is refused."""

import random

import pytest

from engine import RiskError, parse_attack
from engine.grammar.words import PHRASES, WORDS
from tests.engine.grammar.meanings import STATES, WITH_NUMBERS, meaning, outcome
from tests.oracles import cases

ON_A_BOARD = ("attack", "odds", "need", "plan", "move", "place", "trade")


def hurried_lines():
    """Each line that a model wrote in a hurry, with what it meant, or "" if it must not act."""
    for row in cases("hurried_lines.csv"):
        yield "", row["command"], row["typed"], row["same as"]
    for row in cases("board_lines.csv") + cases("model_written_lines.csv"):
        if not row.get("or shows"):
            yield row["state"], row["command"], row["typed"], row["means"]
    for row in cases("fresh_lines.csv"):
        yield row["state"], row["command"], row["typed"], row["means"]


def test_no_hurried_line_is_misread():
    read = [(line, outcome(*line[:3])[0]) for line in hurried_lines()]
    assert [(line, means) for line, means in read if means not in (None, line[3])] == []
    assert sum(means is not None for _, means in read) > 250


@pytest.mark.parametrize(
    ("state", "command", "typed", "offers"),
    [
        ("", "attack", "30 v 12 then he hits back with 20", ["30 12"]),
        ("", "attack", "30 v 12 then he attacks with 20", ["30 12"]),
        ("", "attack", "20 v 5 then 3 attack me", ["20 5"]),
        ("", "attack", "12 v 4 and he has 9 behind", ["12 4"]),
        ("", "attack", "10 v 5 +1 attack", ["10 5"]),
        ("", "attack", "10 v 5, 3 cards", ["10 5"]),
        ("", "attack", "20 v 5,3,2 yolo", ["20 5,3,2"]),
        ("", "attack", "10 v 5 yolo keep 3", ["10 5 keep 3"]),
        ("", "attack", "10 v 5 and bob will keep 3", ["10 5"]),
        ("", "attack", "10 v 5 no capital", ["10 5"]),
        ("", "attack", "10 v 5, oops 6", ["10 6"]),
        ("", "attack", "10 v 5 sorry 11 v 6", ["11 6"]),
        ("", "attack", "smash his 5 with my 12", ["12 5"]),
        ("", "attack", "should i attack 10 v 5", ["10 5"]),
        ("", "attack", "he attacks my 6 with 10", ["6 10", "10 6"]),
        ("", "attack", "10 v 5 and attack with fewer", ["10 5"]),
        ("", "attack", "he wont attack my 6 capital with 10", []),
        ("", "odds", "his 14 v my 9 bb", ["14 9 balanced", "9 14 balanced"]),
        ("", "odds", "my 9 vs his 14 if he attacks", ["9 14", "14 9"]),
        ("", "odds", "he has 14 i have 9 can he take me", ["14 9", "9 14"]),
        ("", "odds", "my 8 holds vs 12", ["8 12", "12 8"]),
        ("", "hold", "his 14 v my 9", ["14 against 9", "9 against 14"]),
        ("", "roll", "defend with 2 vs 3", ["2v3", "3v2"]),
        ("", "odds", "attack his 5 and his 4", []),
        ("", "attack", "i lost 3 he lost 2", []),
        ("", "attack", "dont attack 10 v 5", []),
        ("", "attack", "turn 3 10 v 5", []),
        ("", "attack", "two hundred v 40", []),
        ("", "attack", "100 -40", []),
        ("", "odds", "20+10 cards v 24", ["30 24"]),
        ("", "odds", "two sets from 6 cards", []),
        ("", "odds", "33 vs 25 over 11 terts", ["33 v 25 on 11 territories"]),
        ("", "odds", "20v4, 9v5", ["20 4; 9 5"]),
        ("", "need", "12 3 3 1 at 75", ["12,3,3,1 75%"]),
        ("took India", "move", "-3 pls", ["move in 7"]),
        ("attacking", "attack", "india then he hits china", ["Siam > India"]),
        ("attacking", "attack", "siam india then cat hits china", ["Siam > India"]),
        ("attacking", "attack", "siam india oops china", ["Siam > China"]),
        ("attacking", "attack", "bob hits india", []),
        ("attacking", "odds", "can bob take siam", []),
        ("placing", "place", "chuck 3 siam", ["place 3 Siam"]),
    ],
)
def test_an_offer_says_only_what_the_line_said(state, command, typed, offers):
    assert outcome(state, command, typed) == (None, offers)


def test_what_is_left_out_is_named_and_the_rest_is_the_players_own():
    with pytest.raises(RiskError, match="`yo` and `if that works`") as refusal:
        parse_attack("yo 20 vs <@7>'s 10 capitol if that works # for Siam")
    assert refusal.value.examples == ("20 vs <@7>'s 10 capital # for Siam",)


def test_a_line_with_nothing_plain_is_told_how_the_command_is_typed():
    with pytest.raises(RiskError, match="attacker's armies, then the defender's") as refusal:
        parse_attack("banana split")
    assert refusal.value.examples == ()


UNKNOWN = ["banana", "counter", "zzz", "maybe", "afterwards", "xyzzy 7", "4 flurbs", "$"]
OUT_OF_PLACE = ["if", "unless", "he", "not", "oops", "hundred", "mission", "solo", "via via via"]
OUT_OF_PLACE += ["then he hits back with 20", "if he has 9", "9 weeks ago", "or 7"]


@pytest.mark.parametrize("seed", range(3))
def test_a_plain_line_with_an_unknown_or_misplaced_word_does_nothing(seed):
    rng = random.Random(seed)
    acting = ("attack", "roll", "move", "place", "trade")
    rows = [r for r in cases("documented_lines.csv") if r["means"] and r["command"] in acting]
    for row in rows:
        words = row["typed"].partition("#")[0].split()
        strange = rng.choice(UNKNOWN + OUT_OF_PLACE)
        if (row["command"], strange) != ("trade", "not"):  # `not wild` is in its place
            words.insert(rng.randint(0, len(words)), strange)
            assert outcome(row["state"], row["command"], " ".join(words))[0] is None, words


def test_any_run_of_words_gives_a_value_or_offers_that_work():
    rng, read, offered = random.Random(4), 0, 0
    words = [word for table in WORDS.values() for word in table] + ["bob", "@Cat", "chna", "# n"]
    numbers = ["1", "2", "3", "12", "40", "5,3", "1,500", "2d8", "3d6", "90%", "1k", "1s", "-2"]
    names = ["siam", "siam", "india", "china", "indo", "ind", "asia", "sa", "1", "3", "12", "2,3"]
    for _ in range(3_000):
        state = rng.choice(["", rng.choice(list(STATES))])
        command = rng.choice(ON_A_BOARD if state else list(WITH_NUMBERS))
        pools = [names if state else numbers, words, list(PHRASES)]
        line = " ".join(map(rng.choice, rng.choices(pools, [6, 3, 1], k=rng.randint(1, 6))))
        try:
            read += bool(meaning(state, command, line))
        except RiskError as error:
            offers = error.examples if error.mended else ()
            offered += sum(bool(meaning(state, command, offer)) for offer in offers)
    assert min(read, offered) > 100
