"""Plans in `/odds`, `/need` and `/plan`, against the reference figures and a brute-force search."""

import json
import random
import re
from itertools import count

import pytest

from bot.views.ask.advice import fewest_fighters
from engine import Rules
from engine.grammar.plans.notation import parse_plan, parse_reinforcement
from tests import oracles
from tests.engine.plans import oracle

REFERENCE = oracles.cases("reference_questions.csv")
DICE = Rules(), (), False
FOOTER = "1 stays behind in each attacking stack · classic · fair dice"


def chance(line):
    plan = parse_plan(line)
    return oracle.front_chance(plan, plan.fronts[0])


def placed(line, *place):
    return oracle.split_chance(parse_reinforcement(line), place)


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: row["line"])
def test_the_terminal_gives_the_reference_odds(riskbot, row):
    data = json.loads(riskbot(f"{row['line']} --json").out)
    assert data["win"] == pytest.approx(float(row["win"]), abs=1e-9)
    if row["line"].startswith("plan"):
        assert data["place"] == list(map(int, re.findall(r"\d+", row["source"])))


async def test_several_stacks_are_told_which_goes_first(reply):
    plan = parse_plan("12+8 v 15")
    (twelve, eight), held = plan.fronts[0].stacks, plan.fronts[0].targets[0].territory
    assert oracle.in_turn(plan, [eight, twelve], held) > oracle.in_turn(plan, [twelve, eight], held)
    assert await reply("/odds 12+8 v 15") == [
        "73.6% to win · 12 + 8 v 15",
        "Blitz with the 8 first, then the 12.",
        "Online, with Balanced Blitz: 80.5%.",
        FOOTER,
        "buttons: Attack 8 v 15, Balanced Blitz, Share",
        "colour: attacker",
    ]


async def test_branches_are_told_which_goes_first_and_how_many_move_in(reply):
    lines = await reply("/odds 25 4,3,(2,5),(1,1)")
    assert lines[:6] == [
        "74.5% to take all 6 · 25 v 4, 3, (2, 5), (1, 1)",
        "▸ Take the 4, then the 3.",
        "▸ From there, take the 1 first. With 19 left, move in 5 (4 with 17 left).",
        "▸ From there, take the 1.",
        "▸ Back at the 3, take the 2, then the 5.",
        "Online, with Balanced Blitz: 99.0%.",
    ]
    long, short = fork = parse_plan("9 (2,5),(1,1)").fronts[0].targets
    assert oracle.take_first(18, fork, 1, *DICE) > oracle.take_first(18, fork, 0, *DICE)
    for left, best in (19, 5), (17, 4):  # one of those left stays, and never fights
        moves = {n: oracle.moving(n, left - 1, short, (long,), *DICE) for n in range(3, left)}
        assert max(moves, key=moves.get) == best


async def test_where_the_same_number_should_always_stay_that_is_the_advice(reply):
    lines = await reply("/odds 13 (3,2,9),(2)")
    assert lines[1] == "▸ Take the 3 first. Leave 4 behind, and move in the rest."
    long, short = parse_plan("13 (3,2,9),(2)").fronts[0].targets
    for left in 11, 12, 13:  # with fewer, the plan seldom succeeds
        moves = {n: oracle.moving(n, left - 1, long, (short,), *DICE) for n in range(3, left)}
        assert max(moves, key=moves.get) == left - 4


async def test_branches_that_start_alike_are_told_apart(reply):
    assert re.match(r"▸ Take the 2 of \(2, [16]\) first", (await reply("/odds 20 (2,6),(2,1)"))[1])
    assert (await reply("/odds 9 (1),(1),(1)"))[1:4] == [
        "▸ Take any 1. Move in 3.",
        "▸ Back at the start, take either 1. Move in 3.",
        "▸ Back at the start, take the 1.",
    ]


async def test_fronts_each_have_their_chance_and_the_riskiest_is_rolled_first(club, read):
    answer = await club.say("/odds 20 4,3,2; 9 5,1")
    assert read(answer)[:4] == [
        "69.3% to win on both fronts",
        f"{chance('20 4,3,2'):.1%} · 20 v 4, 3, 2",
        f"{chance('9 5,1'):.1%} · 9 v 5, 1",
        "Start with the riskiest, 9 v 5, 1: if it fails, the rest have cost you nothing.",
    ]
    await club.press(answer, "Attack 9 v 5")
    assert club.sql("SELECT line FROM entries") == [("9 5",)]


async def test_an_end_is_the_goal(reply):
    assert (await reply("/odds 20 5,3,2 end 6"))[0] == (
        "81.5% to end with 6 or more · 20 v 5, 3, 2 end 6"
    )


async def test_brackets_round_the_only_branch_change_nothing(reply):
    assert await reply("/odds 20 5,(3,2)") == await reply("/odds 20 5,3,2")


async def test_a_plan_that_no_luck_can_save_says_what_it_takes(reply):
    """Three dice take the first branch, so three move in."""
    lines = await reply("/odds 4 (1),(1) risiko")
    assert lines[:2] == ["0% to take both · 4 v (1), (1)", "It takes 5 armies even with no losses."]
    assert lines[-2] == "buttons: Balanced Blitz, Share"


@pytest.mark.parametrize("seed", range(20))
def test_the_fewest_fighters_are_the_first_with_any_chance(seed):
    plan = oracle.random_plan(random.Random(seed))
    targets = plan.fronts[0].targets
    fewest = next(n for n in count(1) if oracle.take(n, targets, plan.rules, (), False))
    assert fewest_fighters(targets, plan.rules.attack_dice) == fewest


async def test_a_certain_plan_says_how_many_would_do(reply):
    fewest = next(n for n in count(2) if chance(f"{n} (3),(2) balanced") > 1 - 1e-13)
    lines = await reply("/odds 30 (3),(2) balanced")
    assert lines[0] == "Certain to take both with Balanced Blitz · 30 v (3), (2)"
    assert f"{fewest} armies would do: you have {30 - fewest} to spare." in lines


@pytest.mark.parametrize("goal", ["(3),(2,1)", "5,3,2 end 6"])
async def test_the_armies_for_a_goal_are_the_fewest_that_reach_it(reply, goal):
    fewest = next(n for n in count(2) if chance(f"{n} {goal}") >= 0.8)
    lines = await reply(f"/need {goal}")
    assert lines[0].startswith(f"{fewest} armies for 80% to take")
    assert ["80%", str(fewest), f"{chance(f'{fewest} {goal}'):.1%}"] in map(str.split, lines)
    assert (f"With {fewest}:" in lines) == ("(" in goal)


async def test_a_placing_to_attack_says_where_and_what_it_gains(reply):
    line = "12 on 8 4,3,2; 3 5,1"
    best, even, on_one = placed(line, 5, 7), placed(line, 6, 6), placed(line, 0, 12)
    online = max(oracle.splits(12, 2), key=lambda place: placed(f"{line} balanced", *place))
    lines = await reply(f"/plan {line}")
    assert lines[:5] == [
        "55.5% to win on both fronts · placing 12",
        f"Place 5 on your 8: {chance('13 4,3,2'):.1%} to win 13 v 4, 3, 2.",
        f"Place 7 on your 3: {chance('10 5,1'):.1%} to win 10 v 5, 1.",
        f"An even split gives {even:.1%}: {100 * (best - even):.1f} points less.",
        f"All on your 3 gives {on_one:.1%}: {100 * (best - on_one):.1f} points less.",
    ]
    assert lines[5].startswith(
        f"Online, with Balanced Blitz: {placed(f'{line} balanced', *online):.1%}"
    )
    assert lines[6:] == [FOOTER, "buttons: Balanced Blitz, Share", "colour: attacker"]


async def test_a_placing_to_hold_is_on_the_defenders(reply):
    lines = await reply("/plan 10 to hold 8 4; 6 2; 16 12")
    assert lines[:4] == [
        "11.1% to hold all 3 fronts · placing 10",
        f"Place 4 on your 4: {1 - chance('8 8'):.1%} to hold with 8 against 8.",
        f"Place 4 on your 2: {1 - chance('6 6'):.1%} to hold with 6 against 6.",
        f"Place 2 on your 12: {1 - chance('16 14'):.1%} to hold with 14 against 16.",
    ]
    assert lines[-1] == "colour: attacker"


async def test_a_certain_placing_says_how_many_would_do(reply):
    """Balanced Blitz is certain with 4 against 1, and 10 against 5."""
    lines = await reply("/plan 15 on 2 1; 2 5 balanced")
    assert lines[0].startswith("Certain to win on both fronts with Balanced Blitz")
    assert "on your first 2" in lines[1]
    assert "on your second 2" in lines[2]
    assert "10 of the 15 would do to be certain." in lines


async def test_other_placings_are_called_the_best_or_as_good_where_they_are(reply):
    assert "An even split is the best placing here." in await reply("/plan 6 on 4 3; 4 3")
    lines = await reply("/plan 4 on 3 2; 30 2")
    assert lines[2].startswith("None on your 30")
    assert "All on your 3 is the best placing here." in lines
    line = "4 to hold 4 9; 4 8"
    best, even = placed(line, 1, 3), placed(line, 2, 2)
    assert even == pytest.approx(best)  # 11 and 10, or 10 and 11
    lines = await reply(f"/plan {line}")
    assert f"An even split does about as well: {even:.1%}." in lines
    assert lines[-1] == "colour: defender"


async def test_a_placing_on_one_front_is_set_against_placing_nothing(reply):
    assert (await reply("/plan 3 on 5 4"))[:4] == [
        f"{chance('8 4'):.1%} to win · placing 3",
        f"Place 3 on your 5: {chance('8 4'):.1%} to win 8 v 4.",
        f"Without them it is {chance('5 4'):.1%}.",
        f"Online, with Balanced Blitz: {chance('8 4 balanced'):.1%}.",
    ]
    assert (await reply("/plan 4 to hold 6 3"))[2] == f"Without them it is {1 - chance('6 3'):.1%}."


async def test_a_placing_for_branches_says_how_to_take_them(reply):
    lines = await reply("/plan 8 on 4 (1),(2); 3 2")
    assert lines[1].endswith("to win 9 v (1), (2).")
    assert lines[2:4] == (await reply("/odds 9 (1),(2)"))[1:3]
    assert lines[4].startswith("Place 3 on your 3")


async def test_certainty_is_only_for_balanced_blitz_and_only_when_it_is_so(reply):
    assert "None are needed to be certain." in await reply("/plan 3 on 9 1; 9 2 balanced")
    for line in "1 on 3 2; 3 2 balanced", "2 on 99 1; 99 1":
        assert not [one for one in await reply(f"/plan {line}") if "to be certain" in one]


async def test_long_instructions_are_cut_short(reply):
    lines = await reply("/odds 30 1,1,1,1,1,2,(1),(1)")
    assert lines[1] == "▸ Take 6 territories in turn, from the 1 to the 2."
    lines = await reply("/odds 30 (1,1),(2,2),(3,3); 9 1")
    assert [line[0] for line in lines].count("▸") == 4
    assert lines[5] == "▸ Then ask again with what is left."


async def test_a_hopeless_placing_advises_nothing(reply):
    assert (await reply("/plan 1 on 2 9,9,9; 2 9,9"))[:2] == [
        "0% to win on both fronts · placing 1",
        "No placing gives every front a chance. Drop a front, or bring more armies.",
    ]


async def test_a_placing_is_hopeless_only_if_the_armies_cannot_go_round(reply):
    """Each 2 needs one more, to have a fighter for each of its territories."""
    assert (await reply("/plan 1 on 2 1,1; 2 1,1"))[0].startswith("0% to win")
    lines = await reply("/plan 2 on 2 1,1; 2 1,1")
    assert lines[0].startswith(f"{chance('3 1,1') ** 2:.1%} to win")
    assert lines[4].startswith("All on your first 2 gives 0%")
    lines = await reply("/plan 1 on 2 990; 9 1")  # a tiny chance is still a chance
    assert (lines[0][:6], "No placing" in lines[1]) == ("<0.01%", False)


async def test_the_online_placing_is_given_only_where_it_differs_and_has_a_chance(reply):
    line = "2 on 4 3; 4 3 balanced"
    assert f"Online, with Balanced Blitz: {placed(line, 1, 1):.1%}." in await reply(
        "/plan 2 on 4 3; 4 3"
    )
    assert "Online, with Balanced Blitz: 0%." in await reply("/plan 3 on 2 19; 2 30")
    said = "Online, with Balanced Blitz: certain, placing 3, 1."
    assert said in await reply("/plan 4 on 3 2; 30 2")
    assert chance("5 2 balanced") < 0.999 < chance("6 2 balanced")


async def test_like_stacks_go_in_any_order(reply):
    assert (await reply("/odds 6+6 v 5"))[1] == "Blitz with one stack after another, in any order."


async def test_an_end_that_every_win_meets_leaves_a_plain_path(reply):
    assert await reply("/odds 20 (5,3) end 1") == await reply("/odds 20 5,3")


async def test_the_bare_command_explains_itself_with_lines_that_work(club):
    examples = re.findall("`(/plan .*?)`", (await club.say("/plan")).text)
    headlines = [(await club.say(typed)).headline for typed in examples]
    assert [headline.split()[2] for headline in headlines] == ["win", "hold"]


def test_the_json_has_every_step_by_its_place_in_the_line(riskbot):
    (front,) = json.loads(riskbot("odds 25 4,3,(2,5),(1,1) --json").out)["fronts"]
    route = [(step["from"], step["take"]) for step in front["steps"]]
    assert route == [(0, 1), (1, 2), (2, 5), (5, 6), (2, 3), (3, 4)]


async def test_armies_to_spare_on_one_front_do_not_help_another(reply):
    """The 2 needs two more for its three territories."""
    assert (await reply("/plan 1 on 2 1,1,1; 30 1"))[1].startswith("No placing gives")


async def test_a_chance_too_small_for_a_float_is_not_called_hopeless(reply):
    """Each front lacks one army, and then 2 v 990 has about one chance in 10 ** 376."""
    lines = await reply("/plan 2 on 2 1,1; 1 990")
    assert (lines[0][:6], lines[1][:17]) == ("<0.01%", "Place 1 on your 2")


async def test_the_total_of_a_long_front_still_names_its_one_end(reply):
    lines = await reply(f"/odds 30 {'1,' * 19}1 end 4")
    assert "30 v 20 on 20 territories end 4" in lines[0]
