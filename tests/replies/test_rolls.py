"""`/roll` and `/attack`. The dice are 4 3 4 3 4, 5 5 2 1 6, 5 1 2 4 5, 1 1 2 4 3."""

import pytest

from tests.replies.figures import better, odds, win, worse

REPLIES = {
    "/roll 3v2": [
        "Ann rolls 3v2 · each loses 1",
        "[4] = [4]  attacker loses 1",
        "[4] > [3]  defender loses 1",
        "[3]  attacker's, unpaired",
        "#1 · 3 dice v 2",
    ],
    "/roll 1v1 @Dan # Peru": [
        "Ann rolls 1v1 · defender loses 1 · against @dan · Peru",
        "[4] > [3]  defender loses 1",
        "#1 · 1 die v 1",
        "colour: attacker",
    ],
    "/roll 2v3": [
        "Ann rolls 2v3 · attacker loses 2",
        "[4] = [4]  attacker loses 1",
        "[3] < [4]  attacker loses 1",
        "[3]  defender's, unpaired",
        "#1 · 2 dice v 3",
        "colour: defender",
    ],
    "/roll 3v3 zombies": [
        "Ann rolls 3v3 zombies · attacker loses 1, defender 2",
        "[4] < [5]  attacker loses 1",
        "[4] = [4]  defender loses 1",
        "[3] = [3]  defender loses 1",
        "#1 · 3 dice v 3",
        "colour: attacker",
    ],
    "/roll 1v2 bunker": [
        "Ann rolls 1v2 bunker · attacker loses 1",
        "[4] < [4]+1  attacker loses 1",
        "[3]  defender's, unpaired",
        "#1 · 1 die v 2",
        "colour: defender",
    ],
    "/roll 2v1 shortage": [
        "Ann rolls 2v1 shortage · defender loses 1",
        "[4] > [4]−1  defender loses 1",
        "[3]  attacker's, unpaired",
        "#1 · 2 dice v 1",
        "colour: attacker",
    ],
    "/attack 6 3 @Dan # Siam": [
        "Ann takes the territory · 6 v 3 · against @dan · Siam",
        "[4]=[4]  [4]>[3]  ([3])  → 5 v 2",
        "[5]<[6]  [5]>[1]  ([2])  → 4 v 1",
        "[5]>[4]  ([2] [1])  → 4 v 0",
        "Attacker 6 → 4 (−2)",
        "Defender 3 → 0 (−3)",
        "Move in 3.",
        f"The chance to win was {win('6 3'):.1%}.",
        "A typical result.",
        "#1 · 5 fight, 1 stays behind · classic",
        "colour: attacker",
    ],
    "/attack 4 3": [
        "Ann takes the territory · 4 v 3",
        "[4]=[4]  [4]>[3]  ([3])  → 3 v 2",
        "[5]>[2]  [5]>[1]  → 3 v 0",
        "Attacker 4 → 3 (−1)",
        "Defender 3 → 0 (−3)",
        "Move in 2.",
        f"The chance to win was {win('4 3'):.1%}.",
        f"Lucky: {worse('4 3', 3):.0%} of such attacks end worse.",
        "#1 · 3 fight, 1 stays behind · classic",
        "colour: attacker",
    ],
    "/attack 7 7": [
        "Ann is beaten back · 7 v 7",
        "[4]=[4]  [4]>[3]  ([3])  → 6 v 6",
        "[5]<[6]  [5]>[1]  ([2])  → 5 v 5",
        "[5]=[5]  [2]<[4]  ([1])  → 3 v 5",
        "[1]<[4]  [1]<[2]  → 1 v 5",
        "Attacker 7 → 1 (−6)",
        "Defender 7 → 5 (−2)",
        f"The chance to win was {win('7 7'):.1%}.",
        f"Unlucky: {better('7 7', -5):.0%} of such attacks end better.",
        "#1 · 6 fight, 1 stays behind · classic",
        "colour: defender",
    ],
    "/attack 8 4 keep 6": [
        "Ann stops the attack · 8 v 4",
        "[4] = [4]  attacker loses 1",
        "[3] = [3]  attacker loses 1",
        "Attacker 8 → 6 (−2)",
        "Defender 4 → 4",
        f"The chance to win was {win('8 4 keep 6'):.1%}.",
        "A typical result.",
        "#1 · 2 fight, 6 stay behind · classic",
        "colour: defender",
    ],
    "/attack 8 2,1": [  # 4 4 3 v 4 3, 5 5 2 v 1; then 6 5 1 v 2
        "Ann takes the whole path · 8 v 2, 1",
        "Attacker 8 → 7 (−1)",
        "Defender 3 → 0 (−3)",
        "#  fighters  defenders",
        "1       7→6        2→0",
        "2       5→5        1→0",
        "Move in 3 to 5.",
        f"The chance to win was {win('8 2,1'):.1%}.",
        "A typical result.",
        "#1 · 7 fight, 1 stays behind · classic",
        "buttons: Show dice",
        "colour: attacker",
    ],
    "/attack 5 1,2,6": [  # test_log.py shows its dice
        "Ann takes 2 of 3 territories · 5 v 1, 2, 6",
        "Attacker 5 → 3 (−2)",
        "Defender 9 → 1 (−8)",
        "#  fighters  defenders",
        "1       4→4        1→0",
        "2       3→3        2→0",
        "3       2→0        6→1",
        f"The chance to win was {win('5 1,2,6'):.1%}.",
        f"Lucky, even so: {sum(odds('5 1,2,6')[2][:8]):.0%} of such attacks end worse.",
        "#1 · 4 fight, 1 stays behind · classic",
        "buttons: Show dice",
        "colour: defender",
    ],
}


@pytest.mark.parametrize("typed", REPLIES)
async def test_a_roll_reads(club, read, typed):
    answer = await club.say(typed)
    assert read(answer) == REPLIES[typed]
    assert not answer.private
