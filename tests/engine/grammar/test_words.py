"""The words of a line of armies: options, sides, territories' names and players."""

import pytest

from engine import Attack, RiskError, Rules, Territory, parse_attack
from engine.grammar import questions as ask
from engine.grammar.mentions import with_mentions
from engine.grammar.notation import parse_rules
from engine.grammar.words import PHRASES, WORDS
from engine.rules import CLASSIC, Stop

NAMES = ["Siam", "Indonesia", "India", "New Guinea", "Middle East"]
PLAYERS = {"Ann": "<@1>", "Ann Smith": "<@2>", "Bob": "<@3>", "Player 2": "<@4>"}


def test_each_word_reaches_its_own_field():
    assert parse_attack("20 leader v 10 d8 retreat 8 down to 2 tournament bb") == Attack(
        20, (Territory(10, ("d8",)),), gear=("leader",), stop=Stop(8, 2, True), balanced=True
    )
    assert parse_attack("11 3 @Bob, 4, 2 @Cat").mentions == ("@Bob", "", "@Cat")


def test_dice_are_mended_with_the_rules_in_force():
    with pytest.raises(RiskError) as refusal:
        parse_attack("10 5 2 dice", Rules(3, 3))
    assert refusal.value.examples == ("10 5 dice 2v3", "10 5 dice 3v2")


@pytest.mark.parametrize("line", ["10 => 5", "10 --> 5", "10 >> 5", "5 <- 10", "5 <== 10"])
def test_an_arrow_of_any_shape_points_at_the_defender(line):
    assert parse_attack(line) == Attack(10, (Territory(5),))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Siam 10 -> Indonesia 5", "10 5 # Siam → Indonesia"),
        ("10 5 siam", "10 5 # Siam"),
        ("10 in Siam v 5 in new guinea # go!", "10 5 # Siam → New Guinea: go!"),
        ("Indonesia 5 from Siam 10", "10 5 # Siam → Indonesia"),
        ("5 in India with 10 from Middle East", "10 5 # Middle East → India"),
        ("10 from Siam, 5 India", "10 5 # Siam → India"),
        ("Siam 20, India 5 capital, Middle East 3", "20 5 capital,3 # Siam → India → Middle East"),
    ],
)
def test_territories_names_become_the_note(typed, clean):
    assert str(parse_attack(typed, labels=NAMES)) == clean
    assert str(ask.parse_odds(typed, CLASSIC, NAMES).attack) == clean


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("10 5 @Ann Smith", "10 5 <@2>"),
        ("10 5 @ann", "10 5 <@1>"),
        ("10 v @ANN  SMITH's 5", "10 5 <@2>"),
        ("10 5 @Player 2", "10 5 <@4>"),
        ("11 3 @Ann Smith, 2 @Bob # @Ann", "11 3 <@2>, 2 <@3> # @Ann"),
        ("10 5 @Annie", "10 5 @Annie"),
        ("10 5 <@9>", "10 5 <@9>"),
    ],
)
def test_the_longest_known_name_is_the_defender(typed, clean):
    assert str(parse_attack(with_mentions(typed, PLAYERS))) == clean


def test_a_games_rules():
    assert parse_rules("") == CLASSIC
    assert parse_rules("Risiko") == Rules(3, 3)
    with pytest.raises(RiskError, match=r"no armies or terrain.*`dice 2v2`"):
        parse_rules("2v2")
    with pytest.raises(RiskError, match="no armies or terrain"):
        parse_rules("capital")


def test_no_spelling_has_two_meanings():
    spellings = [
        spelling
        for words in WORDS.values()
        for word, others in words.items()
        for spelling in [word, *filter(None, others.split("|"))]
    ]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize("typed", ["12+8 v 15", "12 (3),(2)", "20 4,3,2; 9 5,1", "20 5,3,2 end 6"])
def test_a_plan_is_not_an_attack(typed):
    with pytest.raises(RiskError, match="make a plan"):
        parse_attack(typed)


@pytest.mark.parametrize(
    "line", ["twenty-five 3", "twenty five v three", "25a 3", "25 attackers 3"]
)
def test_a_count_may_be_spelt_out_or_marked(line):
    assert parse_attack(line) == Attack(25, (Territory(3),))


def test_the_table_stays_small():
    assert len(PHRASES) <= 500
