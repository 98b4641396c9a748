"""`/luck`, against each round's dice less what such a round gives on average."""

from math import floor, log10

from tests.replies.figures import evenness, fortune, signed

AWFUL, GOOD = (bytes([byte]) * 32 for byte in (0, 5))  # for the attacker of 60 v 40
UNEVEN = (11044).to_bytes(32)
MEANING = "+3 is 3 armies better off than with average dice."
ENDING = [f"{MEANING} /luck @name shows a player's dice.", "buttons: Share"]


def one_in(chance):
    return f"{round(1 / chance, 1 - floor(log10(1 / chance))):,.0f}"


async def test_players_are_ranked_from_lucky_to_unlucky(club, seed, reply):
    seed(AWFUL)
    await club.say("/attack 60 40 @Dan")
    seed(GOOD)
    await club.say("/attack 60 40", club.bob)
    ann, bob = fortune("60 40", AWFUL), fortune("60 40", GOOD)
    assert (signed(ann.armies), signed(bob.armies)) == ("−30.8", "+9.6")
    assert await reply("/luck") == [
        "Luckiest in this channel: @dan, +30.8 armies",
        f"+30.8 @dan, {ann.rounds} rounds · Unusually lucky",
        f"+9.6 Bob, {bob.rounds} rounds",
        f"−30.8 Ann, {ann.rounds} rounds · Unusually unlucky",
        *ENDING,
    ]
    assert (await reply("/luck me"))[:4] == [
        "Luck in this channel: Ann, −30.8 armies",
        f"Attacking −30.8 in {ann.rounds} rounds",
        f"Unusually unlucky: 1 player in {one_in(ann.rarity / 2)} is this unlucky.",
        "The faces look fair.",
    ]
    assert (await reply("/luck @Bob"))[2] == (
        f"That is normal: 1 player in {one_in(bob.rarity / 2)} is this lucky."
    )


async def test_ordinary_dice_are_called_normal(club, seed, reply):
    seed(GOOD)
    await club.say("/attack 60 40 @Dan")
    assert (await reply("/luck"))[3:] == ["All normal for fair dice.", *ENDING]


async def test_one_players_attacks_and_defences_add_up_without_voids(club, reply):
    """A die beats another 15 times in 36, so a win is 1 + 1/6 above the average."""
    await club.say("/roll 1v1")  # 4 beats 3
    await club.say("/roll 1v1")
    await club.say(f"/roll 1v1 <@{club.ann.id}>", club.bob)
    await club.say("/attack 30 20")
    await club.say("/void 4")
    assert await reply("/luck me") == [
        "Luck in this channel: Ann, +1.2 armies",
        "Attacking +2.3 in 2 rounds",
        "Defending −1.2 in 1 round",
        "Too few rolls to call that lucky or not.",
        "Too few dice to test the faces.",
        "face    1  2  3  4  5  6",
        "thrown  0  0  1  2  0  0",
        MEANING,
        "buttons: Share",
    ]


async def test_uneven_faces_are_remarked_on(club, seed, reply):
    seed(UNEVEN)
    await club.say("/attack 60 40")
    ann = fortune("60 40", UNEVEN)
    remark = f"Uneven faces: fair dice do this 1 time in {one_in(evenness(ann.ours))}."
    (line,) = [line for line in await reply("/luck") if line.startswith(remark)]
    assert "some numbers came up far more often than others" in line


async def test_of_many_players_the_quietest_are_left_out(club, reply):
    await club.say("/roll 1v1 @Quiet")
    for name in "BCDEF":
        await club.say(f"/attack 6 3 @{name}")
    lines = await reply("/luck")
    assert lines[-4] == "And 1 quieter player."
    assert "@quiet" not in " ".join(lines)


async def test_a_game_starts_afresh(club, reply):
    await club.say("/roll")
    await club.say("/game start # Friday")
    assert await reply("/luck") == ["No rolls to judge in Friday yet."]


async def test_a_player_with_no_rolls_is_named(reply):
    assert await reply("/luck @Dan") == ["No rolls to judge for @dan in this channel yet."]


async def test_a_newcomers_course_has_the_attacks_on_their_name(club, drawn):
    await club.say("/attack 7 7 @Bob")
    await club.say("/luck me", club.bob)
    (bob,) = [line for line in drawn.pop().lines if line.get_label() == "Bob"]
    assert signed(bob.get_ydata()[-1]) == signed(-fortune("7 7").armies) != "+0.0"


async def test_the_legend_has_what_it_can_draw_of_each_name(club, drawn):
    for name in "Alexandria", "Alexandra", "李", "Zoë":
        await club.say("/roll 1v1", club.join(name))
    await club.say("/luck")
    *_, unnamed = sorted(legend := drawn.pop().legend)
    assert unnamed.startswith("player ")
    assert set(legend) - {unnamed} == {"Alexandr…", "Alexandra", "Zoë"}
