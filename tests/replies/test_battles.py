"""`/battle`. Each step's dice are 4 3 4 3 4, 5 5 2 1 6, 5 1 2 4."""

from tests.replies.figures import better, win


async def test_a_battle_opens_goes_on_and_is_won(club, read):
    opening = await club.say("/battle 7 4 @Dan # Peru")
    assert read(opening) == [
        "Ann attacks · 7 v 4 · against @dan · Peru",
        f"From here the chance to win is {win('7 4'):.1%}.",
        "#1 · 6 fight, 1 stays behind · classic",
        "buttons: Roll, Blitz, Retreat",
    ]
    step = await club.press(opening, "Roll")
    assert read(step) == [
        "Ann rolls · now 6 v 3 · against @dan",
        "[4] = [4]  attacker loses 1",
        "[4] > [3]  defender loses 1",
        "[3]  attacker's, unpaired",
        "Attacker 7 → 6 (−1)",
        "Defender 4 → 3 (−1)",
        f"From here the chance to win is {win('6 3'):.1%}.",
        "#2 · battle #1 · 5 fight, 1 stays behind · classic",
        "buttons: Roll, Blitz, Retreat",
    ]
    assert read(await club.press(step, "Blitz")) == [
        "Ann takes the territory · 7 v 4 · against @dan",
        "[4]=[4]  [4]>[3]  ([3])  → 5 v 2",
        "[5]<[6]  [5]>[1]  ([2])  → 4 v 1",
        "[5]>[4]  ([2] [1])  → 4 v 0",
        "Attacker 7 → 4 (−3)",
        "Defender 4 → 0 (−4)",
        "Move in 3.",
        f"The chance to win was {win('7 4'):.1%}.",
        "A typical result.",
        "#3 · battle #1 · 6 fight, 1 stays behind · classic",
        "colour: attacker",
    ]


async def test_a_battle_is_lost_round_by_round(club, read):
    step = await club.press(await club.say("/battle 7 3 capital"), "Roll")
    dice = [
        "[4] < [5]  attacker loses 1",
        "[4] = [4]  attacker loses 1",
        "[3] = [3]  attacker loses 1",
    ]
    assert read(step) == [
        "Ann rolls · now 4 v 3 capital",
        *dice,
        "Attacker 7 → 4 (−3)",
        "Defender 3 → 3",
        f"From here the chance to win is {win('4 3 capital'):.1%}.",
        "#2 · battle #1 · 3 fight, 1 stays behind · classic",
        "buttons: Roll, Blitz, Retreat",
    ]
    assert read(await club.press(step, "Roll")) == [
        "Ann is beaten back · 7 v 3 capital",
        *dice,
        "Attacker 7 → 1 (−6)",
        "Defender 3 → 3",
        f"The chance to win was {win('7 3 capital'):.1%}.",
        f"Unlucky: {better('7 3 capital', -3):.0%} of such attacks end better.",
        "#3 · battle #1 · 6 fight, 1 stays behind · classic",
        "colour: defender",
    ]


async def test_a_retreat_and_what_cannot_be_done(club, read, reply):
    step = await club.press(await club.say("/battle 7 4"), "Roll")
    assert read(await club.press(step, "Roll", club.bob)) == [
        "Only the attacker can do that, and this battle is Ann's."
    ]
    assert await reply("/battle roll 1") == [
        "That round has been rolled. The battle stands at 6 v 3: see `/log 2`.",
        "buttons: Roll, Blitz, Retreat",
    ]
    assert read(await club.press(step, "Retreat")) == [
        "Ann retreats at 6 v 3",
        "#3 · battle #1",
        "colour: defender",
    ]
    assert await reply("/battle roll 1") == ["That battle is over. `/log 3` shows how it ended."]
