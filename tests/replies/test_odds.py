"""`/odds`. The counts of a round are the well-known ones, which test_docs.py also checks."""

from math import erf, sqrt

import pytest

from tests.replies.figures import endings, losses_in, mean, middle, odds, win


def leaves(chances, noun):
    low, high = middle(chances, 0.9)
    return f"leaves about {mean(chances):.0f} {noun}; nine in ten leave {low} to {high}."


def after_a_win(line):
    return leaves({left: p for left, p in endings(line).items() if left > 0}, "armies")


def after_a_defeat(line):
    return leaves({-left: p for left, p in endings(line).items() if left < 0}, "defenders")


def losses(line):
    _, attacker, defender = odds(line)
    return f"{mean(attacker):.1f} v {mean(defender):.1f}"


def fighters_after_the_path():
    """Of 10 v 3, 1, 4: 7 reach the end but for losses, and every defeat costs 7 or more."""
    return leaves({7 - lost: p for lost, p in enumerate(odds("10 3,1,4")[1][:7])}, "fighters")


REPLIES = {
    "/odds 12 8": [
        f"{win('12 8'):.1%} to win · 12 v 8",
        f"A win {after_a_win('12 8')}",
        f"A defeat {after_a_defeat('12 8')}",
        f"Average losses: {losses('12 8')}.",
        "11 fight, 1 stays behind · classic",
        "buttons: Attack, Share",
        "colour: attacker",
    ],
    "/odds 14 9 bunker risiko keep 4": [
        f"{win('14 9 bunker risiko keep 4'):.1%} to win · 14 v 9 bunker",
        f"A win {after_a_win('14 9 bunker risiko keep 4')}",
        f"A defeat {after_a_defeat('14 9 bunker risiko keep 4')}",
        f"Average losses: {losses('14 9 bunker risiko keep 4')}.",
        "10 fight, 4 stay behind · risiko",
        "buttons: Attack, Share",
        "colour: defender",
    ],
    "/odds 60 2": [
        ">99.99% to win · 60 v 2",
        f"A win {after_a_win('60 2')}",
        f"Average losses: {losses('60 2')}.",
        "59 fight, 1 stays behind · classic",
        "buttons: Attack, Share",
        "colour: attacker",
    ],
    "/odds 10 3,1,4": [
        f"{win('10 3,1,4'):.1%} to take the path · 10 v 3, 1, 4",
        f"A win {fighters_after_the_path()}",
        f"A defeat {after_a_defeat('10 3,1,4')}",
        f"Average losses: {losses('10 3,1,4')}.",
        "#  defenders  taken",
        f"1          3  {win('10 3'):.1%}",
        f"2          1  {win('10 3,1'):.1%}",
        f"3          4  {win('10 3,1,4'):.1%}",
        "9 fight, 1 stays behind · classic",
        "buttons: Attack, Share",
        "colour: attacker",
    ],
    "/odds 2 1,1": [  # one die beats another in 15 throws of 36
        "0% to take the path · 2 v 1, 1",
        "A defeat leaves about 2 defenders; nine in ten leave 1 to 2.",
        "Average losses: 0.6 v 0.4.",
        "#  defenders  taken",
        "1          1  41.7%",
        "2          1     0%",
        "Each territory taken keeps one fighter, so there are too few.",
        "1 fights, 1 stays behind · classic",
        "buttons: Attack, Share",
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
        "classic",
        "buttons: Attack, Share",
    ],
    "/odds 1v1 zombies": [  # ties go the other way
        "One round, 1 die v 1 · zombies",
        "                 chance rolls",
        "Defender loses 1  58.3%    21",
        "Attacker loses 1  41.7%    15",
        "Over all 36 rolls the attacker loses 0.42 on average, and the defender 0.58.",
        "buttons: Share",
    ],
    "/odds dice 3v3": [
        "One round, 3 dice v 3",
        "losses  chance   rolls",
        "0 v 3    13.8%   6,420",
        "1 v 2    21.5%  10,017",
        "2 v 1    26.5%  12,348",
        "3 v 0    38.3%  17,871",
        "Over all 46,656 rolls the attacker loses 1.89 on average, and the defender 1.11.",
        "buttons: Share",
    ],
    "/odds 4 1": [  # four dice fail against one in 1 + 16 + 81 + 256 + 625 + 1,296 throws
        f"{win('4 1'):.1%} to win · 4 v 1",
        f"A win {after_a_win('4 1')}",
        "A defeat leaves 1 defender.",
        f"Average losses: {losses('4 1')}.",
        "If you meant dice: one round, 4 dice v 1",
        "                 chance rolls",
        "Defender loses 1  70.7% 5,501",
        "Attacker loses 1  29.3% 2,275",
        "3 fight, 1 stays behind · classic",
        "buttons: Attack, Share",
        "colour: attacker",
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
        "± is one standard deviation. The lead is the defender's losses less the attacker's.",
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
