"""The lines of plans: the reference values, real typing, mended lines, and the way back."""

import random
import re

import pytest

from engine import RiskError, Rules, Territory, parse_attack
from engine.grammar.plans.notation import parse_goal, parse_plan, parse_reinforcement
from engine.grammar.scanning import scan
from engine.plans import (
    Front,
    Goal,
    Plan,
    Reinforcement,
    Stack,
    Target,
    best_placing,
    chain,
    plan_odds,
)
from tests import oracles
from tests.engine.plans import oracle

REFERENCE = [
    row for row in oracles.cases("reference_questions.csv") if re.search("[+;(]|end", row["line"])
]

READERS = {
    "odds": parse_plan,
    "need": lambda line: parse_goal(line)[0],
    "plan": parse_reinforcement,
}


def read(command):
    name, line = command.split(" ", 1)
    return READERS[name](line)


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: row["line"])
def test_the_reference_values(row):
    question = read(row["line"])
    answer = plan_odds(question) if isinstance(question, Plan) else best_placing(question)
    assert answer.win == pytest.approx(float(row["win"]), abs=1e-9)
    assert str(question) == row["line"].split(" ", 1)[1]
    if place := re.findall(r"\d+", row["source"]):
        assert answer.place == tuple(map(int, place))


def test_a_line_is_the_value_that_it_looks_like():
    left, right = chain(Territory(2), Territory(5), end=3), Target(Territory(1, ("capital",)))
    tree = Front((Stack(25, ("leader",)),), (Target(Territory(4), (left, right)),))
    stacks = Front((Stack(9), Stack(6, ("d8",))), (Target(Territory(7)),))
    line = "25 leader 4,(2,5 end 3),(1 capital); 9+6 d8 v 7 keep 2"
    assert parse_plan(line, Rules(3, 3)) == Plan((tree, stacks), Rules(3, 3), keep=2)
    assert parse_goal("leader v (2,5 end 3),(1 capital) 100% bb") == (
        Goal((left, right), gear=("leader",), balanced=True),
        1,
    )


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("odds 12 + 8 vs. 15?", "12+8 v 15"),
        ("odds can 12 plus 8 take 15 cap bb", "12+8 v 15 capital balanced"),
        ("odds 25 v 4 -> 3 -> [2 5] [1 1]", "25 4,3,(2,5),(1,1)"),
        ("odds risiko 25 vs 4, (2, 5) and (1) keep 3 # hi", "25 4,(2,5),(1) risiko keep 3 # hi"),
        ("odds 25 (4,((1),(2,(3))))", "25 4,(1),(2,3)"),
        ("odds 25 (2 end 1),(3),(4 end 2) end 5", "25 (2),(3 end 5),(4 end 2)"),
        ("odds 20 4 @Ann; 9 5", "20 4; 9 5 @Ann"),
        ("odds 20 (4 @Ann) (5 1 @Bob)", "20 (4 @Ann),(5,1 @Bob)"),
        ("odds 1,000 (5, 100),(200)", "1000 (5, 100),(200)"),
        ("need (3) (2) 90%", "(3),(2)"),
        ("plan place 12 more armies on 8 v 4,3; 1 v 5 bb", "12 on 8 4,3; 1 5 balanced"),
        ("plan 10 to defend 4 attacked by 8; 6+3 2", "10 to hold 8 4; 6+3 v 2"),
    ],
)
def test_real_typing_reads_as_the_clean_line(typed, clean):
    assert str(read(typed)) == clean


@pytest.mark.parametrize(
    ("typed", "cause", "first_offer"),
    [
        ("odds 12,8 v 15; 9 5", "joins several stacks", "12+8 v 15; 9 5"),
        ("odds 25 (2 captial),(1) # hi", "captial", "25 (2 capital),(1) # hi"),
        ("odds 25 (2),(1) retreat 3", "or a plan", "25 (2),(1) keep 3"),
        ("odds 12+8 v 15 tournament", "or a plan", "12+8 v 15"),
        ("odds 20 4 keep 3; 9 5", "every stack", "20 4; 9 5 keep 3"),
        ("odds 20 4 classic; 9 5 risiko", "both", "20 4; 9 5 risiko"),
        ("odds 20 5,100; 3 2", "ambiguous", "20 5, 100; 3 2"),
        ("need 5,3 end 2; 2", "one front", "5,3 end 2"),
        ("plan 12 8 4,3; 3 5", "Start with the armies", "12 on 8 4,3; 3 5"),
    ],
)
def test_an_error_offers_the_players_own_line_mended(typed, cause, first_offer):
    with pytest.raises(RiskError) as caught:
        read(typed)
    assert cause in caught.value.cause
    assert caught.value.mended
    assert str(read(f"{typed.split()[0]} {caught.value.examples[0]}")) == first_offer


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("odds 600+401 v 5", "1,000 armies a side"),
        ("odds 9 (500),(501)", "1,000 armies a side"),
        ("need 5 end 1001", "1,000 armies a side"),
        ("need (1),(1) keep 1000", "1,000 armies a side"),
        ("plan 993 on 8 4", "1,000 armies a side"),
        ("plan 997 to hold 8 4", "1,000 armies a side"),
        ("odds 99 (1),(1),(1),(1),(1)", "4 branches"),
        ("odds 2+2+2+2+2+2+2 v 5", "6 stacks"),
        ("odds 2+2+2+2+2+2 v 5; 2+2+2+2+2 v 5", "10 stacks"),
        ("odds " + "3 1; " * 7, "6 fronts"),
        ("odds " + f"50 {'1,' * 21}1;" * 2, "42 territories"),
        ("odds 99 " + "(1" * 40 + ")", "never closed"),
        ("odds 12+1 v 5", "1 army cannot attack"),
        ("odds 20 (0),(2)", "no defenders"),
        ("odds 20 4; 9", "count is missing"),
        ("odds 20 5 end 0", "1 or more"),
        ("need (3),(2) 100%", "promise nothing"),
        ("plan 8 4,3; 3 5", "Start with the armies"),
        ("plan 12 on 8+3 4; 5 2", "one stack each"),
    ],
)
def test_what_has_no_meaning_or_is_past_a_limit_is_refused(typed, cause):
    with pytest.raises(RiskError, match=re.escape(cause)):
        read(typed)


@pytest.mark.parametrize("line", ["12+8 15", "9 (1),(1)", "9 5; 3 2", "9 5 end 2"])
def test_a_plans_line_is_told_from_a_plain_one(line):
    assert scan(line).is_plan


@pytest.mark.parametrize(
    "line",
    [
        "12,8 15",
        "20 (5,3)",
        "20 (5) keep 3",
        "20 5;",
        "20 5 @a+b # (1),(2); end 3",
    ],
)
def test_a_plain_line_is_no_plan_and_reads_as_its_campaign(line):
    assert not scan(line).is_plan
    assert parse_plan(line).campaign == parse_attack(line)


@pytest.mark.parametrize("seed", range(60))
def test_canonical_lines_read_back(seed):
    rng = random.Random(seed)
    plan = oracle.random_plan(rng, rng.randint(1, 3), territories=9, most=150)
    battles = oracle.random_plan(rng, rng.randint(1, 2), rng.randint(1, 3), 1, most=150)
    front = plan.fronts[0]
    goal = Goal(front.targets, plan.rules, plan.keep, front.stacks[0].gear, plan.balanced)
    other_rules = Rules(2, 5)
    for value in (plan, battles):
        assert parse_plan(str(value)) == parse_plan(value.line(), other_rules) == value
    assert parse_goal(str(goal)) == (goal, None)
    for value in (Reinforcement(7, plan), Reinforcement(7, battles, hold=True)):
        assert parse_reinforcement(str(value)) == value


@pytest.mark.parametrize("seed", range(8))
def test_a_garbled_line_is_read_or_refused_and_its_offers_work(seed):
    rng = random.Random(seed)
    words = "1 12 100 4,3 , ( ) ),( + ; end keep v on hold capital leader bb @a # with 9% foo 0"
    for row in REFERENCE * 3:
        name, *typed = re.findall(r"\w+|\S", row["line"])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(typed))
            typed[at : at + rng.randint(0, 1)] = rng.sample(words.split(), rng.randint(0, 1))
        try:
            value = read(f"{name} {' '.join(typed)}")
        except RiskError as error:
            assert all(read(f"{name} {offer}") for offer in error.examples)
        else:
            assert read(f"{name} {value}") == value


@pytest.mark.parametrize(
    "typed",
    [
        "odds （１２＋８） Ｖ １５",
        "odds 20 5,3,2 end with at least 6 armies",
        "odds 20 5,3,2, END 6 or more",
        "odds (20 4,3,2); (9 5,1); balanced;",
        "plan 12: 8 (4),(3); 3 5",
        "plan 10 on 8 4; 6 2 to hold",
        "odds 12+8+15",
        "odds 12++8 v 5",
        "odds 15 attacked by 12+8",
        "odds 12+8 attacked by 15",
        "odds 12 capital+8 v 15",
        "odds 25 4,(2,5),1,1",
        "odds 25 4,(2,5,(1,1)",
        "odds 25 4,(2),(1))",
        "odds (20 4,3),(9 5,1)",
        "odds 25 (2),(1) capital",
        "odds 25 (2 keep 3),(1)",
        "odds 20 end 6 5,3",
        "odds 20 5 end 3 end 4",
        "plan 10 to hold 8 4, 6 2 bb",
        "plan 10 to hold 4 against 8",
        "odds 12)+8 v (5",
        "odds ) 12 (5),(1",
        "odds end 3 12 5,1",
        "need 5+3",
    ],
)
def test_a_plan_with_a_mark_out_of_place_is_not_answered(typed):
    with pytest.raises(RiskError):
        read(typed)
