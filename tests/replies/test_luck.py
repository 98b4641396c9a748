"""`/luck`, against each round's dice less what such a round gives on average."""

from tests.replies.figures import evenness, fortune, signed

AWFUL, UNEVEN, GOOD = (bytes([byte]) * 32 for byte in (0, 3, 5))  # for the attacker of 60 v 40
ENDING = [
    "Luck is armies killed less armies lost, above what the same rounds give on average. "
    "Name the defender (@player) to count theirs.",
    "buttons: Share",
]
TOO_FEW = "Too few rolls to call that lucky or not. Too few dice to test the faces."


def faces(thrown):
    width = {face: len(str(thrown[face])) + 2 for face in range(1, 7)}
    return [
        "face  " + "".join(f"{face:{width[face]}}" for face in width),
        "thrown" + "".join(f"{thrown[face]:{width[face]}}" for face in width),
    ]


def stray(luck):
    return (
        f"fair dice stray this far {luck.rarity:.{0 if luck.rarity > 0.005 else 1}%} of the time."
    )


def fair(thrown):
    return f"The faces look fair: fair dice are this uneven {evenness(thrown):.0%} of the time."


async def test_players_are_ranked_from_lucky_to_unlucky(club, seed, reply):
    seed(AWFUL)
    await club.say("/attack 60 40 @Dan")
    seed(GOOD)
    await club.say("/attack 60 40", club.bob)
    ann, bob = fortune("60 40", AWFUL), fortune("60 40", GOOD)
    assert (signed(ann.armies), signed(bob.armies)) == ("−30.8", "+9.6")
    assert await reply("/luck") == [
        "Luckiest in this channel: @dan, +30.8 armies",
        f"@dan +30.8 in {ann.rounds} rounds",
        "Defending +30.8",
        f"Unusually lucky: {stray(ann)} {fair(ann.theirs)}",
        *faces(ann.theirs),
        f"Bob +9.6 in {bob.rounds} rounds",
        "Attacking +9.6",
        f"Ordinary: {stray(bob)} {fair(bob.ours)}",
        *faces(bob.ours),
        f"Ann −30.8 in {ann.rounds} rounds",
        "Attacking −30.8",
        f"Unusually unlucky: {stray(ann)} {fair(ann.ours)}",
        *faces(ann.ours),
        *ENDING,
    ]


async def test_one_players_attacks_and_defences_add_up_without_voids(club, reply):
    """A die beats another 15 times in 36, so a win is 1 + 1/6 above the average."""
    await club.say("/roll 1v1")  # 4 beats 3
    await club.say("/roll 1v1")
    await club.say(f"/roll 1v1 <@{club.ann.id}>", club.bob)
    await club.say("/attack 30 20")
    await club.say("/void 4")
    assert await reply("/luck me") == [
        "Luck in this channel: Ann, +1.2 armies",
        "Ann +1.2 in 3 rounds",
        "Attacking +2.3 · Defending −1.2",
        TOO_FEW,
        "face    1  2  3  4  5  6",
        "thrown  0  0  1  2  0  0",
        *ENDING,
    ]


async def test_uneven_faces_are_remarked_on(club, seed, reply):
    seed(UNEVEN)
    await club.say("/attack 60 40")
    ann = fortune("60 40", UNEVEN)
    assert (
        f"Ordinary: {stray(ann)} "
        f"Uneven faces: fair dice are this uneven {evenness(ann.ours):.1%} of the time."
    ) in await reply("/luck")


async def test_of_many_players_the_quietest_are_left_out(club, reply):
    await club.say("/roll 1v1 @Quiet")
    for name in "BCDEF":
        await club.say(f"/attack 6 3 @{name}")
    lines = await reply("/luck")
    assert lines[-3] == "And 1 quieter player: ask with `/luck @name`."
    assert "quiet " not in " ".join(lines)


async def test_a_game_starts_afresh(club, reply):
    await club.say("/roll")
    await club.say("/game start # Friday")
    assert await reply("/luck") == ["No rolls to judge in Friday yet."]
