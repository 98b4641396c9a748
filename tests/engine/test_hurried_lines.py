"""Lines as players type them: each means what a clean line means, or is refused and mended."""

import random

import pytest

from engine import Attack, RiskError, Rules, Territory, parse_attack, parse_defence
from engine.errors import PlanLine
from engine.grammar import questions as ask
from engine.grammar.mentions import with_mentions
from engine.grammar.notation import parse_round, parse_rules
from engine.grammar.words import PHRASES, WORDS
from engine.rules import CLASSIC, Stop
from tests.oracles import cases


def aimed(value, chance):
    return f"{value} {chance:.0%}" if chance else str(value)


def rolled(text):
    asked = ask.parse_roll(text, CLASSIC)
    return " ".join(
        filter(None, [str(asked.round), asked.mention, asked.note and f"# {asked.note}"])
    )


MEANING = {
    "attack": lambda text: str(parse_attack(text)),
    "odds": lambda text: str(ask.parse_odds(text, CLASSIC).attack),
    "need": lambda text: aimed(*ask.parse_need(text, CLASSIC)),
    "hold": lambda text: aimed(*ask.parse_hold(text, CLASSIC)),
    "rule": lambda text: str(ask.parse_rule(text, CLASSIC, example=20)[0]),
    "roll": rolled,
}
NAMES = ["Siam", "Indonesia", "India", "New Guinea", "Middle East"]
PLAYERS = {"Ann": "<@1>", "Ann Smith": "<@2>", "Bob": "<@3>", "Player 2": "<@4>"}


@pytest.mark.parametrize("row", cases("hurried_lines.csv"), ids=lambda row: row["typed"])
def test_a_hurried_line_is_understood_or_mended(row):
    meaning = MEANING[row["command"]]
    if row["same as"]:
        assert meaning(row["typed"]) == row["same as"]
        return
    with pytest.raises(RiskError) as refusal:
        meaning(row["typed"])
    error = refusal.value
    assert row["or refused with"] in error.cause
    offers = error.examples if error.mended else ()
    assert " | ".join(map(meaning, offers)) == row["and offers lines that mean"]


def test_each_word_reaches_its_own_field():
    assert parse_attack("20 leader v 10 d8 retreat 8 down to 2 tournament bb") == Attack(
        20, (Territory(10, ("d8",)),), gear=("leader",), stop=Stop(8, 2, True), balanced=True
    )
    assert parse_attack("11 3 @Bob, 4, 2 @Cat").mentions == ("@Bob", "", "@Cat")


def test_a_mended_line_is_the_players_own():
    with pytest.raises(RiskError) as refusal:
        parse_attack("20 vs <@7>'s 10 capitol # for Siam")
    assert refusal.value.mended
    assert refusal.value.examples == ("20 vs <@7>'s 10 capital # for Siam",)


def test_dice_are_mended_with_the_rules_in_force():
    with pytest.raises(RiskError) as refusal:
        parse_attack("10 5 2 dice", Rules(3, 3))
    assert refusal.value.examples == ("10 5 dice 2v3", "10 5 dice 3v2")


def test_a_mending_of_dice_takes_the_word_before_them_too():
    with pytest.raises(RiskError) as refusal:
        parse_attack("10 5 my 2 dice")
    assert refusal.value.examples[0] == "10 5 dice 2v2"


def test_a_side_named_after_a_stop_belongs_to_the_count_that_follows():
    assert parse_attack("att 10 until 3 def 5") == parse_attack("10 5 keep 3")


@pytest.mark.parametrize("line", ["10 => 5", "10 --> 5", "10 >> 5", "5 <- 10", "5 <== 10"])
def test_an_arrow_of_any_shape_points_at_the_defender(line):
    assert parse_attack(line) == Attack(10, (Territory(5),))


def test_a_stock_example_is_not_passed_off_as_a_mending():
    with pytest.raises(RiskError) as refusal:
        parse_attack("10")
    assert (refusal.value.examples, refusal.value.mended) == (("100 40",), False)
    with pytest.raises(RiskError) as refusal:
        ask.parse_odds("10", CLASSIC)
    assert refusal.value.examples == ()


@pytest.mark.parametrize(
    ("typed", "cause", "question"),
    [
        ("12+8 v 15", "several stacks", ""),
        ("12 (3),(2)", "branches", ""),
        ("25 4,3,(2,5),(1,1)", "branches", ""),
        ("20 4,3,2; 9 5,1", "fronts", ""),
        ("20 5,3,2 end 6", "`end`", ""),
        ("12,8 v 15", "several stacks", "12+8 v 15"),
        ("12 and 8 vs 15 capital", "several stacks", "12+8 v 15 capital"),
    ],
)
def test_a_plan_is_not_an_attack(typed, cause, question):
    with pytest.raises(PlanLine, match=cause) as refusal:
        parse_attack(typed)
    assert (refusal.value.question, refusal.value.examples) == (question, ())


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


def test_a_name_may_be_looked_up_but_never_takes_a_word_of_the_grammar():
    def by_its_start(typed):
        names = [*NAMES, "Capital City"]
        return next((name for name in names if name.lower().startswith(typed)), None)

    assert str(parse_attack("10 in sia v 5 cap", labels=by_its_start)) == "10 5 capital # Siam"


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
    assert parse_rules("Risiko rules") == Rules(3, 3)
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


def test_any_run_of_the_tables_words_gives_a_value_or_offers_that_parse():
    rng, parsed, offered = random.Random(4), 0, 0
    words = [word for table in WORDS.values() for word in table] + ["@Bob", "@Cat", "siam", "# n"]
    numbers = ["1", "2", "3", "10", "40", "5,3", "1,500", "2d8", "3d6", "90%", "1k"]
    parsers = [*MEANING.values(), parse_defence, parse_round]
    for _ in range(4_000):
        pools = rng.choices([numbers, words, list(PHRASES)], [5, 4, 1], k=rng.randint(1, 6))
        text, parse = " ".join(map(rng.choice, pools)), rng.choice(parsers)
        try:
            parsed += bool(parse(text))
        except RiskError as error:
            offered += sum(bool(parse(line)) for line in error.examples if error.mended)
    assert min(parsed, offered) > 200
