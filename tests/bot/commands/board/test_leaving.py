"""Skipping, resigning and being forgotten."""

from tests.bot.commands.board.table import Table
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Alaska": (2, 3)}


async def skip(table, player):
    return await table.press(await table.say("/game skip", player), "Yes, skip", player)


async def test_a_skip_waits_for_the_limit_asks_first_and_is_for_players(club, table):
    await table.begin(options="12h", position=board(HELD, to_place=3))
    table.wait(hours=11.9)
    await table.say("/place 1 siam")  # which does not wind the clock
    assert "has 12 hours" in (await table.say("/game skip", club.bob)).headline
    table.wait(hours=0.2)
    assert "no seat" in (await table.say("/game skip", club.join("Dan"))).headline
    assert "your own turn" in (await table.say("/game skip")).headline
    question = await table.say("/game skip confirm", club.cat)
    assert (question.private, len(table.moves)) == (True, 1)
    skipped = await table.press(question, "Yes, skip", club.cat)
    assert skipped.headline == "🔺\xa0Ann is skipped by Cat: 1 of 3"
    assert (skipped.private, club.pinged()[-1]) == (False, club.bob.id)
    table.wait(hours=13)
    assert "moved on" in (await table.press(question, "Yes, skip", club.cat)).headline
    assert (table.position.armies["Siam"], table.mover) == (61, club.bob)


async def test_the_third_skip_running_puts_a_player_out_and_can_end_the_game(club, table):
    await table.begin(position=board({"Siam": (0, 60)}, [[], []]))
    for _ in range(3):
        if table.mover == club.bob:
            await table.say("/place peru")
            await table.say("/done")
        table.wait(hours=25)
        skipped = await skip(table, club.bob)
    assert "3 of 3, and **is out**" in skipped.headline
    assert f"<@{club.bob.id}> **wins the game**" in skipped.then.headline


async def test_resigning_asks_first_and_the_game_goes_on(club, table):
    await table.begin(position=board(HELD))
    question = await table.say("/game resign", club.bob)
    await table.press(question, "No, play on", club.bob)
    assert (question.private, table.moves) == (True, [])
    question = await table.say("/game resign", club.bob)
    await table.say("/attack siam china")
    resigned = await table.press(question, "Yes, resign", club.bob)
    assert (resigned.headline, resigned.private, resigned.then) == (
        "🔷\xa0Bob resigns",
        False,
        None,
    )
    assert "You are out" in (await table.press(question, "Yes, resign", club.bob)).headline
    assert "from ⚫\xa0Neutral" in (await table.say("/attack china mongolia")).headline
    await table.say("/done")
    assert club.pinged()[-1] == club.cat.id


async def test_a_forgotten_seat_resigns_on_every_server_and_the_next_player_is_told(
    club, table, monkeypatch
):
    guild = club.env.create_guild()
    far = Table(club, monkeypatch, guild.create_text_channel("risk"))
    there = [guild.add_member(player.user) for player in (club.ann, club.bob, club.cat)]
    await far.begin(position=board(HELD), players=there)
    await table.begin(position=board(HELD))
    await table.say("/attack siam china # a note")
    far.wait(hours=100)

    forgotten = await club.forget(club.ann)
    assert f"<@{club.bob.id}>, **your turn**" in forgotten.then.headline
    assert "🔺\xa0Red has left the game" in forgotten.then.text
    assert (table.moves[-1], far.moves) == ("seat 0 resign", ["seat 0 resign"])
    on_disk = b"".join(path.read_bytes() for path in club.store.path.parent.glob("risk.db*"))
    assert not any(word in on_disk for word in (b"Ann", b"@ann", b"a note", b"%d" % club.ann.id))

    # Over there nobody has heard yet, so Bob's time has not begun.
    far.wait(hours=100)
    pings = len(club.pinged())
    assert "your turn" in (await far.say("/game skip", far.players[2])).then.headline
    assert "can be skipped" in (await far.say("/game skip", far.players[2])).headline
    assert (await far.say("/map", far.players[2])).then is None
    assert club.pinged()[pings:] == [club.bob.id]
    await far.say("/place peru")
    assert far.moves[-1].startswith("seat 1 place")


async def test_forgetting_out_of_turn_leaves_the_turn_and_its_clock_alone(club, table):
    await table.begin(position=board(HELD))
    table.wait(hours=25)
    assert (await club.forget(club.bob)).then is None
    await club.forget(club.bob)
    await skip(table, club.cat)
    assert table.moves == ["seat 1 resign", "seat 0 skipped"]


async def test_a_game_won_by_a_forgetting_elsewhere_ends_when_somebody_next_speaks(
    club, table, monkeypatch
):
    thread = Table(club, monkeypatch, club.guild.create_text_channel("other"))
    await thread.begin(position=board({"Siam": (0, 60)}, [[], []]))
    await club.forget(club.bob)
    over = await thread.say("/attack siam china")
    ((seed,),) = club.sql("SELECT seed FROM games WHERE ended")
    assert "**wins the game**" in over.then.headline
    assert seed.hex() in over.then.text
