import random

import pytest

from engine import Attack, RiskError, Rules, Territory, parse_attack, parse_defence
from engine.grammar.rolls import parse_roll
from tests.oracles import TERRAIN, cases, random_line

TYPED = cases("typed_lines.csv")

# What the message must say, for each refused row of the file.
CAUSES = {
    "100": "defender's count is missing",
    "100,400": "one number 100400.*`100 400`",
    "3000 1,500": "ambiguous.*`1500`.*`1, 500`",
    "1 1": "1 army cannot attack",
    "0 5": "no armies",
    "10 0": "no defenders",
    "-5 3": "negative",
    "2.5 3": "not a whole number",
    "20 10 keep 20": "nobody to fight",
    "20 10 capitol": "Try `20 10 capital`",
    "20 10 dice 9v2": "1 to 5 dice",
    "1000001 5": "more than 1,000,000 armies",
    "99999999999999999999 5": "more than 1,000,000 armies",
}


@pytest.mark.parametrize("row", TYPED, ids=lambda row: row["typed"])
def test_typed_lines(row):
    if row["same as"]:
        assert str(parse_attack(row["typed"])) == row["same as"]
    else:
        with pytest.raises(RiskError, match=CAUSES[row["typed"]]) as refusal:
            parse_attack(row["typed"])
        assert all(parse_attack(offer).fighters > 0 for offer in refusal.value.examples)


def test_every_part_of_a_line():
    assert parse_attack("25 v 5, 3 Wall capital, 2 risiko stop 4 <@!77> # Siam → ½ Peru") == Attack(
        25,
        (Territory(5), Territory(3, ("capital", "wall")), Territory(2)),
        Rules(3, 3),
        keep=4,
        mention="<@77>",
        note="Siam → ½ Peru",
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("100 × 40", "100 40"),
        ("100–40", "100 40"),
        ("100 - 40", "100 40"),
        ("100/40?", "100 40"),
        ("10 to 5", "10 5"),
        ("\ufeff100\u00a040\u200b\r\n", "100 40"),
        ("100 attackers v 40 defenders.", "100 40"),
        ("1_000 1'000", "1000 1000"),
        ("1000,400", "1000 400"),
        ("1,000,000 250,000", "1000000 250000"),
        ("1,000,40", "1000 40"),
        ("3000 1, 500", "3000 1, 500"),
        ("20 5 and 3 then 1", "20 5,3,1"),
        ("risiko 20 10", "20 10 risiko"),
        ("20 10 risiko capital", "20 10 capital risiko"),
        ("20 10 on a capital, stop at 5", "20 10 capital keep 5"),
        ("20 10 ammo shortage", "20 10 shortage"),
        ("5000 10 keep 1,500", "5000 10 keep 1500"),
        ("20 10 @Bob, keep 2", "20 10 keep 2 @Bob"),
        ("20 10＃ a\nb\x1b[0m \u202ec", "20 10 # a b [0m c"),
    ],
)
def test_lines_as_people_type_them(typed, clean):
    assert str(parse_attack(typed)) == clean


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "attacker's armies"),
        ("100 -40", "negative"),
        ("20 10 keep -1", "negative"),
        ("1 000 400", "no space"),
        ("1.000 1,500", "ambiguous"),
        ("100,40 1,500", "ambiguous"),
        ("0.500 3", "whole"),
        ("20 10 3v3", "`3v3`"),
        ("20 capital 10", "after the defender's count"),
        ("20 10 wall wall", "twice"),
        ("20 10 risiko classic", "both `risiko` and `classic`"),
        ("20 10 keep 2 keep 3", "both `keep 2` and `keep 3`"),
        ("20 10 @a @b", "`@b`"),
        ("20 10 keep", "`keep`"),
        ("20 10 dice 2", "a number for each side"),
        ("20 10 Siam", "`Siam`"),
        ("20 10 <@&55>", "can't read `<"),
        ("20 10 <#55>", "can't read `<"),
        ("20 10 keep 2 5", "`5`"),
        ("20 10 keep 2,5", "`5`"),
        ("20 keep 2 10", "`10`"),
        ("20 10 90%", "no `90%`"),
        ("10001 5,5", "10,000 armies a side"),
        ("100 5000, 5001", "10,000 armies a side"),
        ("100" + " 1" * 43, "42 territories"),
        ("5 3 # " + "n" * 101, "note holds at most 100"),
        ("5 3" + " " * 498, "at most 500"),
        ("99 " + "1wall zombies" * 29 + " #" + "n" * 100, "Written out"),
    ],
)
def test_doubtful_lines_are_refused_with_their_cause(typed, cause):
    with pytest.raises(RiskError, match=cause):
        parse_attack(typed)


def test_the_line_overrides_the_default_rules():
    risiko = Rules(3, 3)
    assert parse_attack("5 3", risiko).rules == risiko
    assert parse_attack("5 3 classic", risiko).rules == Rules(3, 2)
    assert parse_attack("5 3").line() == "5 3 classic"


def test_a_defence_has_no_attacker_to_settle_its_commas():
    assert [t.armies for t in parse_defence("10,000").path] == [10_000]
    assert [t.armies for t in parse_defence("vs 5,3,1").path] == [5, 3, 1]
    with pytest.raises(RiskError, match="ambiguous"):
        parse_defence("1,500")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("", "3v2"),
        ("risiko", "3v3"),
        ("capital", "3v3 capital"),
        ("2 1 bunker", "2v1 bunker"),
        ("3v3 capital", "3v3 capital"),
    ],
)
def test_rounds(typed, clean):
    assert str(parse_roll(typed, Rules()).thrown) == clean


def test_the_canonical_line_parses_back():
    rng = random.Random(1)
    for _ in range(1000):
        line = random_line(rng, most=1500, territories=rng.randint(1, 5))
        attack = parse_attack(line + rng.choice(["", " <@12>", " @Ann # a # b"]))
        assert parse_attack(str(attack)) == attack
        assert parse_attack(attack.line(), Rules(1, 1)) == attack


def test_any_text_gives_a_value_or_a_risk_error():
    rng = random.Random(2)
    pieces = [*TERRAIN, *"0159,.-_%#@<>v:x'  ", "20", "100", "000", "keep", "dice", "risiko"]
    pieces += ["rounds", "firepower", "exponent", "<@1>", "٣", "²", "½", "İ", "ß", "\ud800", "\0"]
    parsed = 0
    for _ in range(4_000):
        text = rng.choice(["", "9 4 "]) + "".join(
            rng.choice(pieces) if rng.random() < 0.95 else chr(rng.randrange(0x20000))
            for _ in range(rng.randint(0, 7))
        )
        try:
            attack = parse_attack(text)
        except RiskError as error:
            assert str(error).encode()
        else:
            assert parse_attack(str(attack)) == attack
            parsed += 1
    assert parsed > 200
