"""`/need` and `/hold`, against counting up until the plain odds are good enough."""

from itertools import count

import pytest

from tests.replies.figures import win

AIMS = 0.5, 0.8, 0.95, 0.99


def needed(defence, aim, least=2):
    return next((n, p) for n in count(least) if (p := win(f"{n} {defence}")) >= aim)


def holding(armies, aim, terrain=""):
    return next((n, p) for n in count(1) if (p := 1 - win(f"{armies} {n} {terrain}")) >= aim)


BOARD = "Armies as the board shows them: 1 stays behind"
FAIR = "buttons: Balanced Blitz, Share"
REPLIES = {
    "/need 10": [
        "15 armies for 80% to beat 10",
        "aim  armies  chance",
        *("{:.0%}{:8}{:8.1%}".format(aim, *needed("10", aim)) for aim in AIMS),
        f"{BOARD} · classic · fair dice",
        FAIR,
    ],
    "/need 5,3 wall keep 3 90%": [
        "20 armies for 90% to take 5, 3 wall",
        "With {} it is {:.1%}; ".format(*needed("5,3 wall keep 3", 0.9, 4))
        + f"with 19, {win('19 5,3 wall keep 3'):.1%}.",
        "Armies as the board shows them: 3 stay behind · classic · fair dice",
        FAIR,
    ],
    "/need 1000000 fortified": [
        "No stack within the limit of 1,000,000 has 50% to beat 1,000,000 fortified",
        f"{BOARD} · classic · fair dice",
        FAIR,
    ],
    "/need 20 balanced": [  # 99% takes 26 too, so it has no row
        "26 armies are certain to beat 20 with Balanced Blitz",
        "aim   armies   chance",
        *("{:.0%}{:9}{:9.1%}".format(aim, *needed("20 balanced", aim)) for aim in AIMS[:3]),
        "100%      26  certain",
        f"{BOARD} · classic · Balanced Blitz",
        "buttons: Fair dice, Always Balanced Blitz, Share",
    ],
    "/need 20 100% balanced": [
        "26 armies are certain to beat 20 with Balanced Blitz",
        f"With 26 it is certain; with 25, {win('25 20 balanced'):.1%}.",
        f"{BOARD} · classic · Balanced Blitz",
        "buttons: Fair dice, Always Balanced Blitz, Share",
    ],
    "/hold 12": [
        "18 defenders for 80% to hold against 12",
        "aim  defenders  chance",
        *("{:.0%}{:11}{:8.1%}".format(aim, *holding(12, aim)) for aim in AIMS),
        "Of the attackers, 11 fight, 1 stays behind · classic · fair dice",
        FAIR,
    ],
    "/hold 12 capital 90%": [
        "13 defenders for 90% to hold against 12 · defending with capital",
        "With {} it is {:.1%}; ".format(*holding(12, 0.9, "capital"))
        + f"with 12, {1 - win('12 12 capital'):.1%}.",
        "Of the attackers, 11 fight, 1 stays behind · classic · fair dice",
        FAIR,
    ],
}


@pytest.mark.parametrize("typed", REPLIES)
async def test_the_armies_to_bring_or_leave_read(reply, typed):
    assert await reply(typed) == REPLIES[typed]


@pytest.mark.parametrize(("defenders", "armies"), [(1, 4), (5, 10), (10, 16), (20, 26)])
async def test_balanced_blitz_leads_with_certainty(reply, defenders, armies):
    assert (await reply(f"/need {defenders} bb"))[0].startswith(f"{armies} armies are certain")


async def test_a_balanced_path_and_a_balanced_hold_are_certain_where_the_plain_odds_are(reply):
    armies, _ = needed("3,2 balanced", 1 - 1e-12)
    assert (await reply("/need 3,2 bb"))[0].startswith(f"{armies} armies are certain to take 3, 2")
    defenders, _ = holding(12, 1, "balanced")
    assert (await reply("/hold 12 bb"))[0].startswith(f"{defenders} defenders are certain to hold")


async def test_stopping_rules_and_each_sides_own_dice_count(reply):
    armies, _ = needed("leader v 8 d8 retreat 4 down to 2", 0.8, least=5)
    lines = await reply("/need leader v 8 d8 retreat 4 down to 2")
    assert lines[0] == f"{armies} armies for 80% to wear 8 d8 down to 2"
    assert "attacking with leader · retreat at 4" in lines[-2]
    defenders, _ = holding("9 leader", 0.8, "d8")
    assert (await reply("/hold 9 leader v d8"))[0] == (
        f"{defenders} defenders for 80% to hold against 9 leader · defending with d8"
    )


async def test_a_last_count_that_looks_like_a_chance_is_offered_as_one(club, read):
    answer = await club.say("/need 10 90")
    assert read(answer)[0].endswith("to take 10, 90")
    assert read(answer)[1] == "I read 90 as a territory. For a chance, write 90%."
    meant = read(await club.press(answer, "10 90%"))
    assert meant[0] == f"{needed('10', 0.9)[0]} armies for 90% to beat 10"


async def test_one_fewer_is_given_only_where_there_can_be_fewer(reply):
    """One die beats another 15 times in 36."""
    assert (await reply("/hold 2 30%"))[1] == f"With 1 it is {21 / 36:.1%}."
    assert (await reply("/need 1 30%"))[1] == f"With 2 it is {15 / 36:.1%}."
    assert (await reply("/hold 2 60%"))[1].endswith(f"; with 1, {21 / 36:.1%}.")
    assert (await reply("/need 1 60%"))[1].endswith(f"; with 2, {15 / 36:.1%}.")


async def test_the_odds_say_how_a_stack_compares_with_the_fewest_that_are_certain(reply):
    fewest, _ = needed("5 balanced", 1 - 1e-12)
    assert [(await reply(f"/odds {fewest + more} 5 bb"))[1] for more in (-1, 0, 2)] == [
        f"It takes {fewest} armies to be certain.",
        "One army fewer would not be certain.",
        f"{fewest} armies would do: you have 2 to spare.",
    ]


async def test_what_no_stack_within_the_limit_can_do_is_said(reply):
    """Against a bunker, the attacker loses about 5 for every 4."""
    assert (await reply("/need 1000000 bunker 100% bb"))[0].startswith(
        "No stack within the limit of 1,000,000 is certain to beat"
    )
    lines = await reply("/rule 1000000 bunker")
    assert lines.count(" exact    too many") == 3
    assert not [line for line in lines if "really gives" in line]


async def test_a_remark_is_for_the_asker_and_is_not_shared(club, read):
    shared = read(await club.press(await club.say("/need 10 90"), "Share"))
    assert not [line for line in shared if line.startswith("I read")]
    shared = read(await club.press(await club.say("/odds 10 5 # keep 4"), "Share"))
    assert not [line for line in shared if "only a note" in line]


async def test_a_line_that_cannot_be_mended_gets_no_stock_example(reply):
    assert (await reply("/need 2000000"))[0].endswith("the limit for a side.")
    assert (await reply("/game strat"))[0].endswith("Try `/game start` or `/game status`.")
    assert (await reply("/game ladr 2"))[0].endswith("`ladder`? Try `/game ladder 2`.")


@pytest.mark.parametrize("typed", ["/hold 12 keep 2 90%", "/need 5 keep 2 90%"])
async def test_the_buttons_keep_the_armies_that_stay_behind(club, read, reply, typed):
    answer = await club.say(typed)
    assert read(await club.press(answer, "Share"))[:2] == read(answer)[:2]
    assert read(await club.press(answer, "Balanced Blitz")) == await reply(f"{typed} balanced")
