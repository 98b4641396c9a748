"""`/battle`. Each step's dice are 4 3 4 3 4, 5 5 2 1 6, 5 1 2 4."""

from tests.replies.figures import win


async def test_a_battle_opens_goes_on_and_is_won(club, read):
    opening = await club.say("/battle 7 4 @Dan # Peru")
    assert read(opening) == [
        "Ann attacks · 7 v 4 · against @dan · Peru",
        f"From here, {win('7 4'):.1%} to win.",
        "#1 · classic",
        "buttons: Roll, Blitz, Retreat",
    ]
    step = await club.press(opening, "Roll")
    assert read(step) == [
        "Ann rolls · now 6 v 3 · against @dan · Peru",
        "A: [4] [4] [3]  D: (4) (3)",
        "Each loses 1.",
        f"From here, {win('6 3'):.1%} to win.",
        "#2 · battle #1 · classic",
        "buttons: Roll, Blitz, Retreat",
    ]
    blitz = await club.press(step, "Blitz")
    assert read(blitz) == [
        "Ann takes the territory · 6 v 3 · against @dan · Peru",
        "4 left (−2). Move in 3.",
        "The battle began at 7 v 4.",
        f"#3 · battle #1 · the chance was {win('7 4'):.1%} · classic",
        "buttons: Show dice",
        "colour: attacker",
    ]
    assert read(await club.press(blitz, "Show dice"))[1:4] == [  # which cost 2 and 3
        "A: [4] [4] [3]  D: (4) (3) → 5 v 2",
        "A: [5] [5] [2]  D: (6) (1) → 4 v 1",
        "A: [5] [2] [1]  D: (4) → 4 v 0",
    ]


async def test_a_battle_is_lost_round_by_round(club, read):
    step = await club.press(await club.say("/battle 7 3 capital"), "Roll")
    dice = "A: [4] [4] [3]  D: (5) (4) (3)"
    assert read(step) == [
        "Ann rolls · now 4 v 3 capital",
        dice,
        "Attacker loses 3.",
        f"From here, {win('4 3 capital'):.1%} to win.",
        "#2 · battle #1 · classic",
        "buttons: Roll, Blitz, Retreat",
    ]
    assert read(await club.press(step, "Roll")) == [
        "Ann is beaten back · 4 v 3 capital",
        dice,
        "Now A: 1 (−3)  D: 3",
        "The battle began at 7 v 3 capital.",
        f"#3 · battle #1 · the chance was {win('7 3 capital'):.1%} · classic",
        "colour: defender",
    ]


async def test_a_battle_ends_at_its_stop(club, read, reply):
    opening = await club.say("/battle 7 4 down to 3")
    assert read(opening)[1] == f"From here, {win('7 4 down to 3'):.1%} to get them down to 3."
    worn = await club.press(opening, "Roll")
    assert (read(worn)[0], worn.buttons) == ("Ann wears the defender down · 7 v 4", {})
    assert "Move in" not in worn.text
    assert "is over" in (await reply("/battle roll 2"))[0]

    stopped = await club.press(await club.say("/battle 7 4 retreat 6"), "Roll")
    assert (read(stopped)[0], stopped.buttons) == ("Ann retreats · 7 v 4", {})


async def test_a_retreat_and_what_cannot_be_done(club, read, reply):
    step = await club.press(await club.say("/battle 7 4 @Dan # Peru"), "Roll")
    assert read(await club.press(step, "Roll", club.bob)) == [
        "Only Ann, who opened this battle, can do that."
    ]
    assert await reply("/battle roll 1") == [
        "That round has been rolled. The battle stands at 6 v 3: see `/log 2`.",
        "buttons: Roll, Blitz, Retreat",
    ]
    assert read(await club.press(step, "Retreat")) == [
        "Ann retreats at 6 v 3 · against @dan · Peru",
        "#3 · battle #1",
        "colour: defender",
    ]
    assert await reply("/battle roll 1") == ["That battle is over. `/log 3` shows how it ended."]
