"""`/odds`. The counts of a round are the well-known ones, which test_docs.py also checks."""

from math import erf, sqrt

import pytest

from tests.replies.figures import endings, losses_in, mean, middle, odds, win


def leaves(chances, noun):
    return "usually leaves {}–{} {}".format(*middle(chances, 0.9), noun)


def after_a_win(line):
    return leaves({left: p for left, p in endings(line).items() if left > 0}, "armies")


def after_a_defeat(line):
    return leaves({-left: p for left, p in endings(line).items() if left < 0}, "defenders")


def losses(line):
    _, attacker, defender = odds(line)
    return f"{mean(attacker):.1f} v {mean(defender):.1f}"


def after_the_path():
    """Of 10 v 3, 1, 4: 7 reach the end but for losses, and every defeat costs 7 or more."""
    return leaves({7 - lost: p for lost, p in enumerate(odds("10 3,1,4")[1][:7])}, "armies")


def online(line):
    return f"Online, with Balanced Blitz: {win(f'{line} balanced'):.1%}."


FAIR = "buttons: Attack, Balanced Blitz, Share"
REPLIES = {
    "/odds 12 8": [
        f"{win('12 8'):.1%} to win · 12 v 8",
        online("12 8"),
        f"A win {after_a_win('12 8')}.",
        f"A defeat {after_a_defeat('12 8')}.",
        f"Average losses: {losses('12 8')}.",
        "11 fight, 1 stays behind · classic · fair dice",
        FAIR,
        "colour: attacker",
    ],
    "/odds 14 leader 9 d8 risiko": [
        f"{win('14 leader 9 d8 risiko'):.1%} to win · 14 leader v 9 d8",
        f"A win {after_a_win('14 leader 9 d8 risiko')}.",
        f"A defeat {after_a_defeat('14 leader 9 d8 risiko')}.",
        f"Average losses: {losses('14 leader 9 d8 risiko')}.",
        "13 fight, 1 stays behind · risiko · fair dice",
        FAIR,
        "colour: defender",
    ],
    "/odds 60 2": [
        ">99.99% to win · 60 v 2",
        "Online, with Balanced Blitz: certain.",
        f"A win {after_a_win('60 2')}.",
        f"Average losses: {losses('60 2')}.",
        "59 fight, 1 stays behind · classic · fair dice",
        FAIR,
        "colour: attacker",
    ],
    "/odds 12 5 keep 8": [
        "35.9% to win · 12 v 5",
        "`retreat 8` throws full dice until you are at 8. "
        "That gives 50.7%, but can leave you with 7.",
        online("12 5 keep 8"),
        f"A win {after_a_win('12 5 keep 8')}.",
        f"A defeat {after_a_defeat('12 5 keep 8')}.",
        f"Average losses: {losses('12 5 keep 8')}.",
        "4 fight, 8 stay behind · classic · fair dice",
        "buttons: Attack, Balanced Blitz, Retreat at 8, Share",
        "colour: defender",
    ],
    "/odds 12 5 retreat 8": [  # a last round at 9 costs one army or two
        "50.7% to win · 12 v 5",
        "A win usually leaves 9–12 armies.",
        "Otherwise you usually stop with 7–8 armies against 1–5 defenders.",
        f"Average losses: {losses('12 5 retreat 8')}.",
        "11 fight, 1 stays behind · retreat at 8 · classic · fair dice",
        FAIR,
        "colour: attacker",
    ],
    "/odds 25 15 balanced": [
        "Certain to win with Balanced Blitz · 25 v 15",
        "21 armies would do: you have 4 to spare.",
        f"A win {after_a_win('25 15 balanced')}.",
        f"Average losses: {losses('25 15 balanced')}.",
        "24 fight, 1 stays behind · classic · Balanced Blitz",
        "buttons: Fair dice, Always Balanced Blitz, Share",
        "colour: attacker",
    ],
    "/odds 10 20 balanced": [
        "0% to win with Balanced Blitz · 10 v 20",
        "It takes 26 armies to be certain.",
        f"A defeat {after_a_defeat('10 20 balanced')}.",
        f"Average losses: {losses('10 20 balanced')}.",
        "9 fight, 1 stays behind · classic · Balanced Blitz",
        "buttons: Fair dice, Always Balanced Blitz, Share",
        "colour: defender",
    ],
    "/odds 10 3,1,4": [
        f"{win('10 3,1,4'):.1%} to take the path · 10 v 3, 1, 4",
        online("10 3,1,4"),
        "#  defenders  taken",
        f"1          3  {win('10 3'):.1%}",
        f"2          1  {win('10 3,1'):.1%}",
        f"3          4  {win('10 3,1,4'):.1%}",
        f"A win {after_the_path()} on the last territory.",
        f"A defeat {after_a_defeat('10 3,1,4')} on the path.",
        f"Average losses: {losses('10 3,1,4')}.",
        "9 fight, 1 stays behind · classic · fair dice",
        FAIR,
        "colour: attacker",
    ],
    "/odds 2 1,1": [  # one die beats another in 15 throws of 36
        "0% to take the path · 2 v 1, 1",
        "Online, with Balanced Blitz: 0%.",
        "#  defenders  taken",
        "1          1  41.7%",
        "2          1     0%",
        "Each territory keeps an army, so it takes 3 even with no losses.",
        "A defeat usually leaves 1–2 defenders on the path.",
        "Average losses: 0.6 v 0.4.",
        "1 fights, 1 stays behind · classic · fair dice",
        FAIR,
        "colour: defender",
    ],
    "/odds 3v2": [
        "One round, 3 dice v 2",
        "                 chance rolls",
        "Defender loses 2  37.2% 2,890",
        "Each loses 1      33.6% 2,611",
        "Attacker loses 2  29.3% 2,275",
        "Over all 7,776 rolls the attacker loses 0.92 on average, and the defender 1.08.",
        f"As armies, 3 v 2 (2 fight): {win('3 2'):.1%} to win.",
        "Fair dice",
        "buttons: Roll, As armies, Share",
    ],
    "/odds 1v1 zombies": [  # ties go the other way
        "One round, 1 die v 1 · zombies",
        "                 chance rolls",
        "Defender loses 1  58.3%    21",
        "Attacker loses 1  41.7%    15",
        "Over all 36 rolls the attacker loses 0.42 on average, and the defender 0.58.",
        "Fair dice",
        "buttons: Roll, Share",
    ],
    "/odds dice 3v3": [
        "One round, 3 dice v 3",
        "                 chance  rolls",
        "Attacker loses 0  13.8%  6,420",
        "Attacker loses 1  21.5% 10,017",
        "Attacker loses 2  26.5% 12,348",
        "Attacker loses 3  38.3% 17,871",
        "The defender loses the rest of the 3.",
        "Over all 46,656 rolls the attacker loses 1.89 on average, and the defender 1.11.",
        "Fair dice",
        "buttons: Roll, Share",
    ],
    "/odds 2 vs 1": [  # two dice beat one in 125 throws of 216
        "41.7% to win · 2 v 1",
        online("2 1"),
        "A win leaves 2 armies.",
        "A defeat leaves 1 defender.",
        "Average losses: 0.6 v 0.4.",
        "As one round of 2 dice v 1: 57.9% to win it.",
        "1 fights, 1 stays behind · classic · fair dice",
        FAIR,
        "colour: defender",
    ],
    "/odds 3v2 rounds 10": [  # a round costs the attacker 0.921 ± 0.811: times 10, and √10
        "In 10 rounds of 3v2 the attacker loses about 9.2 and the defender 10.8",
        "Attacker loses 9.2 ± 2.6",
        "         exact       normal",
        "68%    7 to 12  6.6 to 11.8",
        "95%    4 to 14  4.1 to 14.3",
        "99.7%  2 to 17  1.5 to 16.9",
        "Defender loses 10.8 ± 2.6",
        "         exact       normal",
        "68%    8 to 13  8.2 to 13.4",
        "95%    6 to 16  5.7 to 15.9",
        "99.7%  3 to 18  3.1 to 18.5",
        "Attacker's lead 1.6 ± 5.1",
        "          exact        normal",
        "68%     −4 to 6   −3.5 to 6.7",
        "95%    −8 to 12  −8.7 to 11.8",
        "99.7% −14 to 16 −13.8 to 17.0",
        "± is one standard deviation. The lead is the defender's losses less the attacker's. "
        "Fair dice.",
        "buttons: Share",
    ],
}


@pytest.mark.parametrize("typed", REPLIES)
async def test_the_odds_read(club, read, typed):
    answer = await club.say(typed)
    assert read(answer) == REPLIES[typed]
    assert answer.private


def test_the_ranges_quoted_for_ten_rounds_are_the_plain_ones():
    """The defender loses the rest of the 20, and the lead is the difference."""
    ranges = [middle(losses_in(10), erf(z / sqrt(2))) for z in (1, 2, 3)]
    assert ranges == [[7, 12], [4, 14], [2, 17]]


async def test_armies_mention_the_dice_only_where_the_rules_throw_them(reply):
    as_dice = "As one round of 3 dice v 2: the attacker loses 0 in 37%, 1 in 34%, 2 in 29%."
    assert as_dice in await reply("/odds 3 2")
    for typed, mentioned in ("4 1", False), ("3 3", False), ("3 3 risiko", True):
        assert ("As one round" in "".join(await reply(f"/odds {typed}"))) == mentioned


async def test_wearing_the_defender_down_is_not_called_a_win(reply):
    assert (await reply("/odds 7 5 down to 2"))[0] == "80.0% to wear them down to 2 · 7 v 5"


async def test_retreat_is_mentioned_only_where_it_gains_a_point(reply):
    assert win("30 10 retreat 5") - win("30 10 keep 5") < 0.01
    assert "retreat" not in "".join(await reply("/odds 30 10 keep 5")).lower()


@pytest.mark.parametrize(
    ("line", "online"),
    [
        ("20 15 capital zombies", True),
        ("20 15 bunker", False),
        ("20 15 risiko", False),
        ("20 leader 15", False),
        ("20 15 retreat 4", False),
        ("12+8 leader v 15", False),
    ],
)
async def test_balanced_blitz_is_quoted_only_for_what_the_game_has(reply, line, online):
    assert ("Online" in "".join(await reply(f"/odds {line}"))) == online


async def test_a_long_paths_sure_territories_share_a_row(reply):
    line = "40 " + "1," * 8 + "25"
    taken = odds(line)[0]
    assert min(taken[:8]) > 0.9999
    rows = [row.split() for row in await reply(f"/odds {line}")]
    assert ["1–8", "8", ">99.99%"] in rows
    assert ["9", "25", f"{taken[8]:.1%}"] in rows


@pytest.mark.parametrize(
    ("typed", "label", "headline"),
    [
        ("12,8 15", "12+8 v 15", "73.6% to win · 12 + 8 v 15"),
        ("12 and 8 15", "12+8 v 15", "73.6% to win · 12 + 8 v 15"),
        ("12 5 # Siam keep 8", "With keep 8", "35.9% to win · 12 v 5"),
        ("12 5 keep 8", "Retreat at 8", "50.7% to win · 12 v 5"),
        ("3v2", "As armies", "36.3% to win · 3 v 2"),
    ],
)
async def test_what_may_have_been_meant_is_one_press_away(club, read, typed, label, headline):
    answer = await club.say(f"/odds {typed}")
    assert read(answer)[0] != headline
    assert read(await club.press(answer, label))[0] == headline


async def test_territories_may_be_named_and_the_roll_keeps_them_as_its_note(club, read):
    answer = await club.say("/odds Siam 12 v India 8")
    assert read(answer) == REPLIES["/odds 12 8"]
    await club.press(answer, "Attack")
    ((line, note),) = club.sql("SELECT line, note FROM entries")
    assert (line, note.split()[0], note.split()[-1]) == ("12 8", "Siam", "India")
