"""What the channel shows is true, and each person hears what concerns them."""

from dataclasses import replace

from engine.board import Mission
from tests.bot.commands.board.test_ending import with_missions
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Alaska": (2, 3)}


def latest(club):
    return club.messages()[-1].headline


async def test_the_channel_hears_how_many_moved_in_however_that_is_changed(club, table):
    await table.begin(position=board(HELD))
    attack = await table.say("/attack siam china")
    total = table.position.armies["China"] + 1
    await table.press(attack, "Move in 3")
    assert f"Siam **{total - 3}** → China **3**" in club.messages()[-1].text
    await table.say("/move 5")
    assert f"has 5 in China and {total - 5} in Siam" in latest(club)
    await table.press(await table.say("/map"), "Undo")
    assert f"has 3 in China and {total - 3} in Siam" in latest(club)


async def test_a_rematch_invites_those_who_had_the_seats_at_the_end(club, table):
    await table.begin(position=board(HELD))
    await table.resign(club.bob, "Hand over")
    await club.say("/game join", dan := club.join("Dan"))
    ending = await table.end()
    before = len(club.pinged())
    await club.press(ending, "Rematch", club.cat)
    assert club.pinged()[before:] == [club.ann.id, dan.id]


async def test_whoever_is_named_at_the_start_is_invited_and_not_seated(club):
    await club.say("/roll", club.bob)
    lobby = await club.say(f"/game start board @Bob <@{club.cat.id}> @Zoe @Ann")
    assert club.pinged() == [club.bob.id, club.cat.id]
    assert "zoe, Ann invites you" in lobby.then.headline
    assert club.sql("SELECT name FROM seats") == [("Ann",)]


async def test_the_reply_to_taking_a_capital_says_whose_it_was(table):
    position = replace(board(HELD), capitals=("Siam", "China", "Alaska"))
    await table.begin(options="capitals", position=position)
    assert "China is 🔷\xa0Bob's **capital**" in (await table.say("/attack siam china")).text
    assert "capital" not in (await table.say("/attack china mongolia")).text


async def test_a_changed_mission_is_told_once_and_to_its_player_alone(club, table):
    asia = Mission(("Asia", "Africa"))
    position = board({"Siam": (0, 60), "China": (2, 1), "Peru": (1, 1)}, rest=None)
    await table.begin(
        options="missions", position=with_missions(position, asia, Mission(put_out=2), asia)
    )
    await table.say("/attack siam china")
    assert "has changed" not in (await table.say("/done")).text
    told = await table.say("/place 1 peru")
    assert told.private
    assert "has changed**, as your target is out of the game. It is now to hold 24" in told.text
    assert "has changed" not in (await table.say("/place 1 peru")).text
    assert not any("hold 24" in message.text for message in club.messages())


async def test_the_last_games_turns_can_be_seen_beside_the_next_lobby(club, table, maps):
    await table.begin(position=board(HELD))
    await table.say("/attack siam china")
    await table.say("/done")
    armies = table.position.armies
    await club.press(await table.end(), "Rematch")
    for _ in "open", "closed":
        assert (await club.say("/map turn 1")).headline == "After turn 1"
        assert maps[-1].armies == armies
        await club.say("/game end")
