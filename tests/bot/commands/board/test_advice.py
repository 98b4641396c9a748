"""Questions about the board. Seat 0 is Ann, 1 is Bob and 2 is Cat."""

import re

import pytest

from engine import Attack, Territory
from engine.board import CLASSIC_MAP
from tests import oracles
from tests.engine.board.positions import board
from tests.engine.plans.routes.oracle import best

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
HELD = {"Siam": (0, 9), "Indonesia": (1, 3), "Venezuela": (0, 6), "Peru": (2, 2), "Brazil": (2, 1)}
A_SET, NO_SET = ("Alaska", "Alberta", "Western United States"), ("Alaska", "Alberta", "Greenland")


def said(answer):
    return float(re.search(r"([\d.]+)%", answer.headline)[1]) / 100


def about(chance):
    return pytest.approx(chance, abs=0.0006)


def battle(armies, defenders, **terms):
    return oracles.plain_odds(Attack(armies, (Territory(defenders),), **terms))[0][0]


async def test_one_attack_is_answered_as_with_its_numbers(table, club):
    await table.begin(position=board(HELD))
    answer = await table.say("/odds siam indonesia")
    assert answer.private
    assert said(answer) == about(battle(9, 3))
    assert "Siam 9 → Indonesia 3" in answer.text
    assert said(await table.say("/odds Siam -> Indonesia keep 4")) == about(battle(9, 3, keep=4))
    theirs = await table.say("/odds indonesia siam")
    assert said(theirs) == about(battle(3, 9))
    assert "Go" not in theirs.buttons
    assert "Go" not in (await table.say("/odds siam indonesia", club.bob)).buttons
    assert not (await table.press(answer, "Go")).private
    assert table.moves == ["seat 0 attack Siam > Indonesia"]


@pytest.mark.parametrize(
    ("named", "numbers"), [("indonesia", "3"), ("siam indonesia new guinea 90%", "3,1 90%")]
)
async def test_need_counts_the_defenders(table, named, numbers):
    await table.begin(position=board(HELD))
    answer = await table.say(f"/need {named}")
    assert answer.headline == (await table.say(f"/need {numbers}")).headline
    assert "You have 9 on Siam" in answer.text


def with_fair_dice_only(text):
    """An answer as a player at the bot's own board gets it."""
    return re.sub(r"Online, with Balanced Blitz: .*\n", "", text)


async def test_lines_with_numbers_mean_what_they_do_without_a_board(table, club):
    lines = ["/odds 10 5", "/odds 3v2", "/odds Siam 10 -> Indonesia 5", "/odds 12+8 v 15 @bob"]
    lines += ["/need 5,3 90%", "/plan 12 on 8 4,3,2; 3 5,1", "/odds 10 5 keep 3", "/odds 10 0"]
    before = [(await club.say(line)).text for line in lines]
    await table.begin(position=board(HELD))
    bystander = club.join("Dan")
    assert [(await club.say(line, bystander)).text for line in lines] == before
    assert [(await club.say(line)).text for line in lines] == list(map(with_fair_dice_only, before))


@pytest.mark.parametrize(
    ("line", "targets", "words"),
    [
        ("australia", AUSTRALIA, "take Australia"),
        ("peru, brazil", ["Peru", "Brazil"], "take Peru and Brazil"),
        ("Peru Brazil # why not", ["Peru", "Brazil"], "take Peru and Brazil"),
        ("@cat", ["Peru", "Brazil"], "out"),
        ("@Yellow", ["Peru", "Brazil"], "out"),
    ],
)
async def test_odds_and_plan_find_the_best_way(table, maps, line, targets, words):
    position = board(HELD, to_place=3)
    await table.begin(position=position)
    odds, plan = await table.say(f"/odds {line}"), await table.say(f"/plan {line}")
    assert said(odds) == about(best(position, targets))
    assert said(plan) == about(best(position, targets, to_place=3))
    assert words in plan.headline
    assert "found" not in plan.headline
    assert all(name in plan.text for name in targets)
    assert (odds.private, plan.private, len(plan.attachments)) == (True, True, 1)
    assert (await table.press(odds, "Place them too")).text == plan.text
    assert table.moves == []


async def test_a_long_route_is_only_the_best_found_and_a_hopeless_one_has_no_go(table):
    await table.begin(position=board(HELD | {"Siam": (0, 30)}))
    assert "the best that I found" in (await table.say("/odds asia")).headline
    hopeless = await table.say("/plan @bob")
    assert "Out of reach" in hopeless.headline
    assert "Go" not in hopeless.buttons
    assert "You hold Siam" in (await table.say("/plan siam")).headline


async def test_plan_alone_takes_a_win_that_is_there(table):
    walls = dict.fromkeys(CLASSIC_MAP.territories, (None, 40))
    held = {"Siam": (0, 6), "India": (1, 2)}
    await table.begin(position=board(walls | held, ((), ()), to_place=3))
    answer = await table.say("/plan")
    assert "out, and win" in answer.headline
    assert said(answer) == about(battle(9, 2))


async def test_each_other_thing_to_try_has_the_chance_that_its_button_gives(table):
    walls = dict.fromkeys(CLASSIC_MAP.territories, (1, 3)) | dict.fromkeys(AUSTRALIA, (1, 1))
    stacks = {"Siam": (0, 14), "Venezuela": (0, 12)}
    await table.begin(position=board(walls | HELD | stacks, to_place=3))
    answer = await table.say("/plan")
    others = [label for label in answer.buttons if label not in ("Go", "Share")]
    listed = re.findall(r"(?m)^\*\*(.+%)\*\* to", answer.embed.description)
    assert len(others) == len(listed) > 0
    for label, chance in zip(others, listed, strict=True):
        assert chance in (await table.press(await table.say("/plan"), label)).headline


async def test_a_continent_beside_a_great_stack_is_less_likely_to_be_kept(club, monkeypatch, table):
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Indonesia": (0, 12), "New Guinea": (2, 1)}
    answers = []
    for rivals in (1, 60):
        await table.begin(position=board(held | {"Siam": (1, rivals), "Peru": (2, 9)}, rest=None))
        answers.append(await table.say("/plan australia"))
        table = type(table)(club, monkeypatch, club.guild.create_text_channel("other"))
    safe, exposed = answers
    assert safe.headline == exposed.headline
    assert re.search(r"keeping Australia is \*\*(very )?likely", safe.text)
    assert re.search(r"keeping Australia is \*\*(unlikely|possible|a toss-up)", exposed.text)
    assert re.search(r"Winning the game is \*\*(a toss-up|(very )?likely)", safe.text)
    assert re.search(r"Winning the game is \*\*(unlikely|possible)", exposed.text)


async def test_out_of_turn_there_is_advice_but_no_go(table, club):
    await table.begin(position=board(HELD))
    answer = await table.say("/plan argentina", club.cat)
    assert said(answer) == about(battle(2 + 3, 1))
    assert "next turn" in answer.text
    assert "Go" not in answer.buttons
    assert "no seat" in (await table.say("/plan", club.join("Dan"))).headline


@pytest.mark.parametrize("line", ["/plan australia", "/plan"])
async def test_a_shared_answer_tells_nothing_of_the_hand(table, club, monkeypatch, line):
    seen = []
    for hand in (A_SET, NO_SET):
        await table.begin(position=board(HELD | {"Siam": (0, 3)}, (hand, (), ()), to_place=3))
        private = await table.say(line)
        shared = await table.press(private, "Share")
        assert ("trade" in private.text.lower()) == (hand == A_SET)
        assert not shared.private
        assert not shared.buttons
        seen.append(shared.text)
        table = type(table)(club, monkeypatch, club.guild.create_text_channel("other"))
    assert seen[0] == seen[1]
    assert "Alaska" not in seen[0]


@pytest.mark.parametrize(
    ("line", "cause", "offered"),
    [
        ("/plan austrlia", "Did you mean", "australia"),
        ("/odds @nobody", "Nobody in this game", "@bob"),
        ("/plan @ann", "That is you", "@cat"),
        ("/plan kill bobb", "don't know", "kill @bob"),
        ("/plan defnd", "Did you mean", "defend"),
        ("/plan australia keep 3", "one attack", "/plan australia`"),
        ("/odds siam peru", "doesn't border", "siam indonesia"),
        ("/need @bob", "find none", "`/plan`"),
        ("/need siam", "is yours", "`/plan defend`"),
        ("/need indonesia peru", "no path", "can't follow"),
    ],
)
async def test_a_line_that_cannot_be_read_gets_one_that_can(table, line, cause, offered):
    await table.begin(position=board(HELD))
    answer = await table.say(line)
    assert cause.lower() in answer.text.lower()
    assert offered in " ".join([answer.text, *answer.buttons])


@pytest.mark.parametrize("line", ["/odds asia", "/need indonesia 90%", "/plan defend"])
async def test_names_alone_need_a_board_that_has_been_dealt(table, club, line):
    assert "`/game start board`" in (await club.say(line)).headline
    await table.open()
    assert "not begun" in (await club.say(line)).headline
    assert said(await club.say("/odds 9 3")) == about(battle(9, 3))


async def test_a_name_may_have_spaces(table, club):
    await table.begin(position=board(HELD), players=[club.ann, club.bob, club.join("Cat O 9")])
    assert said(await table.say("/odds @Cat O 9")) == about(
        best(table.position, ["Peru", "Brazil"])
    )


@pytest.mark.parametrize(
    ("command", "typed", "offered"),
    [
        ("plan", "", {"defend", "australia", "@bob", "@cat"}),
        ("odds", "aus", {"australia"}),
        ("odds", "siam", {"siam indonesia"}),
        ("odds", "peru, bra", {"peru, brazil"}),
        ("plan", "@c", {"@cat"}),
        ("odds", "10 5", {"10 v 5", "10 v 5 capital"}),
        ("need", "indo", {"indonesia"}),
    ],
)
async def test_autocomplete_finishes_the_line(table, club, command, typed, offered):
    await table.begin(position=board(HELD))
    choices = await club.ann.autocomplete(club.channel, command, "line", typed)
    assert offered <= {choice["value"].partition(" # ")[0] for choice in choices}
    assert "@ann" not in {choice["value"] for choice in choices}


async def test_autocomplete_offers_the_territories_in_reach_first(table, club):
    await table.begin(position=board(HELD))
    choices = await club.ann.autocomplete(club.channel, "need", "line", "")
    names = [choice["value"] for choice in choices if "⚠" not in choice["name"]]
    beside_siam, beside_venezuela = {"china", "india", "indonesia"}, {"central america", "peru"}
    assert set(names[:6]) == {*beside_siam, *beside_venezuela, "brazil"}


async def test_a_border_is_safe_for_certain_only_if_nobody_can_attack_it(table, club):
    await table.begin(position=board({"Japan": (0, 1), "Mongolia": (1, 9), "Peru": (2, 2000)}))
    assert (await table.say("/plan defend", club.cat)).headline.startswith("**<0.01%** that Peru")
    assert (await table.say("/plan defend", club.bob)).text.count("**0%**") == 2  # beside Japan


@pytest.mark.parametrize(
    "line",
    ["/plan", "/plan australia", "/plan defend", "/plan go", "/odds australia", "/odds @bob"],
)
async def test_no_advice_refuses_plans_and_routes(table, line):
    await table.begin(options="no advice", position=board(HELD))
    answer = await table.say(line)
    assert "no advice" in answer.headline
    assert (answer.private, answer.buttons, table.moves) == (True, {}, [])


async def test_no_advice_leaves_one_attack_a_path_and_typed_numbers(table, club):
    typed = (await club.say("/plan 12 on 8 4,3,2; 3 5,1")).text
    turn = await table.begin(options="no advice", position=board(HELD))
    assert said(await table.say("/odds siam indonesia")) == about(battle(9, 3))
    assert "New Guinea" in (await table.say("/odds siam indonesia new guinea")).text
    assert (await table.say("/plan 12 on 8 4,3,2; 3 5,1")).text == with_fair_dice_only(typed)
    assert "Plan" not in turn.buttons

    async def offered(command):
        choices = await club.ann.autocomplete(club.channel, command, "line", "")
        return {choice["value"] for choice in choices if "⚠" not in choice["name"]}

    assert await offered("plan") == set()
    assert "siam indonesia" in await offered("odds")
    assert not {"australia", "@bob"} & await offered("odds")


async def test_small_stacks_that_are_named_are_never_taken_for_dice(table):
    await table.begin(position=board({"Siam": (0, 2), "India": (1, 1), "Peru": (2, 9)}))
    answer = await table.say("/odds siam india")
    assert ("41.7%" in answer.headline, "2 dice" in answer.text) == (True, False)
