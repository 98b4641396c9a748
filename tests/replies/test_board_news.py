"""What the others are told of a turn, and of a vote. Seat 0 is Ann, 1 is Bob and 2 is Cat."""

from tests.engine.board.positions import board


async def test_continents_are_told_once_each_and_together_by_their_holder(table, lines):
    held = {"Siam": (0, 90), "Central America": (0, 40), "Southern Europe": (0, 40), "Ural": (2, 1)}
    await table.begin(position=board(held))
    for path in "siam indonesia ng east aus west aus", "central am venezuela", "s eur egypt":
        await table.say(f"/attack {path}")
    assert lines((await table.say("/done")).then)[1] == (
        "🔺 Ann took all of your Australia and broke your South America and Africa."
    )


async def test_the_status_shows_a_vote_while_it_stands(club, table, lines):
    await table.begin()
    await club.press(await club.say("/game end", club.bob), "Yes, end it", club.bob)
    vote = "🔷 Bob would end the game. `/game end` adds your vote."
    assert vote in lines(await club.say("/game status"))
    table.wait(hours=25)
    assert "would end" not in (await club.say("/game status")).text
