"""`/roll` and `/attack`. The dice are 4 3 4 3 4, 5 5 2 1 6, 5 1 2 4 5, 1 1 2 4 3."""

import pytest

from tests.replies.figures import odds, win


def footer(line, *terms):
    return " · ".join(["#1", f"the chance was {win(line):.1%}", *terms, "classic"])


REPLIES = {
    "/roll 3v2": ["Ann rolls 3v2 · each loses 1", "A: [4] [4] [3]  D: (4) (3)", "#1 · 3 dice v 2"],
    "/roll 1v1 @Dan # Peru": [
        "Ann rolls 1v1 · defender loses 1 · against @dan · Peru",
        "A: [4]  D: (3)",
        "#1 · 1 die v 1",
        "colour: attacker",
    ],
    "/roll 2v3": [
        "Ann rolls 2v3 · attacker loses 2",
        "A: [4] [3]  D: (4) (4) (3)",
        "#1 · 2 dice v 3",
        "colour: defender",
    ],
    "/roll 3v3 zombies": [
        "Ann rolls 3v3 zombies · attacker loses 1, defender 2",
        "A: [4] [4] [3]  D: (5) (4) (3)",
        "#1 · 3 dice v 3",
        "colour: attacker",
    ],
    "/roll 1v2 bunker": [
        "Ann rolls 1v2 bunker · attacker loses 1",
        "A: [4]  D: (4)+1 (3)",
        "#1 · 1 die v 2",
        "colour: defender",
    ],
    "/roll 2v1 shortage": [
        "Ann rolls 2v1 shortage · defender loses 1",
        "A: [4] [3]  D: (4)−1",
        "#1 · 2 dice v 1",
        "colour: attacker",
    ],
    "/roll 3 leader v 2": [
        "Ann rolls 3 leader v 2 · defender loses 2",
        "A: [4]+1 [4] [3]  D: (4) (3)",
        "#1 · 3 dice (leader) v 2",
        "colour: attacker",
    ],
    "/roll 1d6": ["Ann rolls 1d6 · 4", "[4]", "#1"],
    "/roll 3d6 # who starts": ["Ann rolls 3d6 · 11 · who starts", "[4] [3] [4]", "#1"],
    "/attack 6 1": [
        "Ann takes the territory · 6 v 1",
        "A: [4] [4] [3]  D: (3)",
        "6 left. Move in at least 3.",
        footer("6 1"),
        "colour: attacker",
    ],
    "/attack 4 3": [
        "Ann takes the territory · 4 v 3",
        "A: [4] [4] [3]  D: (4) (3)",
        "A: [5] [5]  D: (2) (1)",
        "3 left (−1). Move in 2.",
        footer("4 3"),
        "colour: attacker",
    ],
    "/attack 6 3 @Dan # Siam": [
        "Ann takes the territory · 6 v 3 · against @dan · Siam",
        "4 left (−2). Move in 3.",
        footer("6 3"),
        "buttons: Show dice",
        "colour: attacker",
    ],
    "/attack 7 7": [
        "Ann is beaten back · 7 v 7",
        "Now A: 1 (−6)  D: 5 (−2)",
        footer("7 7"),
        "buttons: Show dice",
        "colour: defender",
    ],
    "/attack 8 4 keep 6": [
        "Ann stops the attack · 8 v 4",
        "A: [4] [3]  D: (4) (3)",
        "Now A: 6 (−2)  D: 4",
        footer("8 4 keep 6", "6 stay behind"),
        "colour: defender",
    ],
    "/attack 8 6 retreat 6": [
        "Ann retreats · 8 v 6",
        "A: [4] [4] [3]  D: (4) (3)",
        "A: [5] [5] [2]  D: (6) (1)",
        "Now A: 6 (−2)  D: 4 (−2)",
        footer("8 6 retreat 6", "retreat at 6"),
        "colour: defender",
    ],
    "/attack 8 4 down to 3": [
        "Ann wears the defender down · 8 v 4",
        "A: [4] [4] [3]  D: (4) (3)",
        "Now A: 7 (−1)  D: 3 (−1)",
        footer("8 4 down to 3", "down to 3 defenders"),
        "colour: attacker",
    ],
    "/attack 8 2,1": [  # 4 4 3 v 4 3, 5 5 2 v 1; then 6 5 1 v 2
        "Ann takes the whole path · 8 v 2, 1",
        "Now A: 1 · 1 · 5",
        "Attacker loses 1, defender 3.",
        "The last move can be as few as 3.",
        footer("8 2,1"),
        "buttons: Show dice",
        "colour: attacker",
    ],
    "/attack 11 2,1 keep 4": [
        "Ann takes the whole path · 11 v 2, 1",
        "Now A: 4 · 1 · 5",
        "Attacker loses 1, defender 3.",
        "The last move can be as few as 3.",
        footer("11 2,1 keep 4", "4 stay behind"),
        "buttons: Show dice",
        "colour: attacker",
    ],
    "/attack 5 1,2,6": [  # test_log.py shows its dice
        "Ann takes 2 of 3 territories · 5 v 1, 2, 6",
        "Now A: 1 · 1 · 1  D: 1",
        "Attacker loses 2, defender 8.",
        f"Lucky, even so: 1 in {1 / sum(odds('5 1,2,6')[2][8:]):.0f} goes this well.",
        footer("5 1,2,6"),
        "buttons: Show dice",
        "colour: defender",
    ],
    "/attack 2 1,3": [  # its one fighter moves in, and has to stay there
        "Ann takes 1 of 2 territories · 2 v 1, 3",
        "Now A: 1 · 1  D: 3",
        "Defender loses 1.",
        "#1 · the chance was 0% · classic",
        "buttons: Show dice",
        "colour: defender",
    ],
}


@pytest.mark.parametrize("typed", REPLIES)
async def test_a_roll_reads(club, read, typed):
    answer = await club.say(typed)
    assert read(answer) == REPLIES[typed]
    assert not answer.private


async def test_the_tournament_rule_stops_an_attack_that_is_down_to_fewer_dice(reply):
    lines = await reply("/attack 4 6 risiko tournament zombies")  # 4 4 3 v 5 4 3
    assert lines[0] == "Ann stops the attack · 4 v 6 zombies"
    assert lines[2] == "Now A: 3 (−1)  D: 4 (−2)"


async def test_show_dice_has_every_round_and_what_it_left(club, read):
    dice = read(await club.press(await club.say("/attack 6 3"), "Show dice"))
    assert dice[:4] == [
        "The dice of #1 · Ann · 6 v 3 · 3 rounds",
        "A: [4] [4] [3]  D: (4) (3) → 5 v 2",
        "A: [5] [5] [2]  D: (6) (1) → 4 v 1",
        "A: [5] [2] [1]  D: (4) → 4 v 0",
    ]
