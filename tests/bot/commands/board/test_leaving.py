"""Resigning, handing a seat on, and being forgotten."""

import json

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.computers import STAND_IN
from bot.log.events import Change
from bot.messages import Channel, Player
from bot.pipeline.scheduler import Scheduler, Work
from bot.table import play
from tests.bot.commands.board.table import Table
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Alaska": (2, 3)}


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
    assert "You are out" in (await club.press_late(question, "Yes, resign", club.bob)).headline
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

    forgotten = await club.forget(club.ann)
    assert f"<@{club.bob.id}>, **your turn**" in forgotten.then.headline
    assert "🔺\xa0Red **has left the game**" in forgotten.then.text
    assert (table.moves[-1], far.moves) == ("seat 0 resign", ["seat 0 resign"])
    on_disk = b"".join(path.read_bytes() for path in club.store.path.parent.glob("risk.db*"))
    assert not any(word in on_disk for word in (b"Ann", b"@ann", b"a note", b"%d" % club.ann.id))

    (turn,) = await club.tick(hours=0.01, channel=far.channel)
    assert f"<@{club.bob.id}>, **your turn**" in turn.headline


async def test_forgetting_out_of_turn_leaves_the_turn_and_its_clock_alone(club, table):
    await table.begin(position=board(HELD))
    table.wait(hours=17)
    assert (await club.forget(club.bob)).then is None
    await club.forget(club.bob)
    await club.tick(hours=7.1)
    assert table.moves[:2] == ["seat 1 resign", "seat 0 missed"]


async def test_a_seat_whose_player_was_erased_in_a_crash_is_resigned_later(club, table):
    await table.begin(position=board(HELD))
    await club.store.erasure.player(Player(str(club.ann.id)))
    (turn,) = await club.tick()
    assert (table.moves, f"<@{club.bob.id}>" in turn.headline) == (["seat 0 resign"], True)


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


async def test_a_seat_is_handed_over_to_somebody_new_and_is_its_players_until_then(club, table):
    await table.begin(position=board(HELD, [["Peru"], [], []], to_place=3))
    dan, eve = club.join("Dan"), club.join("Eve")
    assert "no seat is open" in (await club.say("/game join", dan)).headline
    offer = await table.resign(club.ann, "Hand over")
    await table.say("/place 1 siam", club.ann)
    assert "a seat already" in (await club.press(offer, "Take the seat", club.bob)).headline
    await table.resign(club.cat)
    assert "have played in this game" in (await club.say("/game join", club.cat)).headline

    taken = await club.press(offer, "Take the seat", dan)
    assert taken.headline == "🔺\xa0Dan **takes over** from Ann"
    assert f"<@{dan.id}>, **your turn** · **2** to place" in taken.then.headline
    assert "no seat is open" in (await club.press(offer, "Take the seat", eve)).headline
    assert "no seat" in (await table.say("/place siam", club.ann)).headline
    assert "Peru" not in (await table.say("/cards", club.ann)).text
    assert "Peru" in (await table.say("/cards", dan)).text
    await table.say("/place siam", dan)
    assert club.sql("SELECT player_name FROM entries ORDER BY number DESC")[0] == ("Dan",)


async def test_a_player_withdraws_their_offer_by_joining(club, table):
    await table.begin(position=board(HELD))
    await table.resign(club.bob, "Hand over")
    assert "keeps their seat" in (await club.say("/game join", club.bob)).headline
    assert "no seat is open" in (await club.say("/game join", club.join("Dan"))).headline


async def test_of_two_open_seats_the_newcomer_chooses(club, table):
    await table.begin(position=board(HELD))
    for player in club.bob, club.cat:
        await table.resign(player, "Hand over")
    dan = club.join("Dan")
    await club.press(await club.say("/game join", dan), "Take Yellow", dan)
    assert table.moves[-1] == "seat 2 taken"


async def test_a_seat_left_to_a_computer_plays_on_and_can_be_taken_back(club, table):
    await table.begin(position=board(HELD | {"Alaska": (2, 900)}))
    await table.resign(club.bob, "Leave it")
    assert f"<@{club.cat.id}>, **your turn**" in (await table.say("/done")).then.headline
    made = club.sql(
        "SELECT DISTINCT player FROM entries WHERE move LIKE 'seat 1 %' ORDER BY number"
    )
    assert made == [(str(club.bob.id),), ("bot:normal:1",)]
    assert "**takes over** from Bot1" in (await club.say("/game join", club.bob)).headline


async def test_an_absent_players_seat_stays_theirs_until_most_of_the_table_opens_it(club, table):
    await table.begin(4)
    await table.resign(club.bob, "Leave it")
    eve = club.join("Eve")
    assert "stays theirs" in (await club.say("/game join", eve)).headline
    assert "have a vote" in (await club.say("/game open blue", eve)).headline
    assert "who is away" in (await club.say("/game open red")).headline
    tally = await club.press(await club.say("/game open @Bob"), "Yes, open it")
    assert set(club.pinged()[-3:]) == {player.id for player in table.players[1:]}
    assert "stays theirs" in (await club.say("/game join", eve)).headline

    opened = await club.press(tally, "Open it", club.cat)
    assert opened.headline == "**Blue's seat is open**, with 2 of 3 agreed"
    assert "Eve **takes over**" in (await club.press(opened, "Take the seat", eve)).headline
    assert verify_files(await table.exported()).games[0].board


async def test_the_vote_that_opens_a_seat_grants_no_more_pause(club, table):
    await table.begin(position=board(HELD))
    await table.resign(club.bob, "Leave it")
    tally = await club.press(await club.say("/game open"), "Yes, open it")
    assert "seat is open" in (await club.press(tally, "Open it", club.cat)).headline
    await club.say("/game pause")
    assert await club.tick(14 * 24 - 0.1) == []
    (resumed,) = await club.tick(0.2)
    assert "pause has run out" in resumed.text


async def test_a_returning_player_voids_the_votes_on_their_seat(club, table):
    await table.begin(position=board(HELD))
    await table.resign(club.bob, "Leave it")
    tally = await club.press(await club.say("/game open"), "Yes, open it")
    await club.say("/game join", club.bob)
    assert "No seat is being kept" in (await club.press(tally, "Open it", club.cat)).headline
    await table.resign(club.bob, "Leave it")
    assert "1 more" in (await club.press(tally, "Open it", club.cat)).headline


async def test_an_offer_outlasts_a_computers_taking_the_seat(club, table):
    await table.begin(position=board(HELD))
    await table.resign(club.bob, "Hand over")
    await table.resign(club.bob, "Leave it")
    assert "Dan **takes over**" in (await club.say("/game join", club.join("Dan"))).headline
    assert "no seat is open" in (await club.say("/game join", club.join("Eve"))).headline


async def test_nobody_gives_a_seat_away_alone(club, table):
    await table.begin(position=board({"Siam": (0, 60)}, [[], []]))
    await table.resign(club.bob, "Leave it")
    assert "takes two players" in (await club.say("/game open")).headline


async def test_a_seat_handed_to_one_person_is_for_them_alone(club, table):
    await table.begin(position=board(HELD))
    dan, eve = club.join("Dan Dare"), club.join("Eve")
    assert "don't know who" in (await club.say("/game resign @Eve")).headline
    assert "has played" in (await club.say("/game resign @Bob")).headline
    await club.say("/roll", dan)
    offer = await club.press(await club.say("/game resign to @Dan Dare"), "Yes, hand over")
    assert club.pinged()[-1] == dan.id
    assert "no seat is open" in (await club.press(offer, "Take the seat", eve)).headline

    await club.press(await club.say(f"/game resign <@{eve.id}>"), "Yes, hand over")
    assert "no seat is open" in (await club.press(offer, "Take the seat", dan)).headline
    await club.forget(dan)
    on_disk = b"".join(path.read_bytes() for path in club.store.path.parent.glob("risk.db*"))
    assert b"%d" % dan.id not in on_disk
    assert "Eve **takes over** from Ann" in (await club.say("/game join", eve)).headline


async def test_somebody_who_took_a_seat_is_forgotten_like_any_other(club, table):
    await table.begin(position=board(HELD))
    await table.resign(club.bob, "Hand over")
    await club.say("/game join", dan := club.join("Dan"))
    await club.forget(dan)
    on_disk = b"".join(path.read_bytes() for path in club.store.path.parent.glob("risk.db*"))
    assert (table.moves[-1], b"%d" % dan.id in on_disk) == ("seat 1 resign", False)


def entry(channel, word):
    return [each for each in channel["entries"] if word in each["move"]][-1]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (
            lambda c: entry(c, "place").update(player=entry(c, "offered")["player"]),
            "another player",
        ),
        (lambda c: entry(c, "offered").update(player="777"), "another player"),
        (
            lambda c: entry(c, "offered").update(move=entry(c, "offered")["move"][:7] + "kept"),
            "not open",
        ),
        (lambda c: entry(c, "taken").update(move="seat 0 vanished"), "does not say how"),
    ],
)
async def test_the_verifier_holds_each_move_to_its_seats_player(club, table, change, fault):
    await table.begin(2)
    await table.say(f"/place 1 {table.position.territories(table.position.turn.seat)[0]}")
    await table.resign(table.mover, "Hand over")
    await club.say("/game join", dan := club.join("Dan"))
    await table.say(f"/place {table.position.territories(table.position.turn.seat)[0]}", dan)
    path = await table.exported()
    assert verify_files(path).games[0].board.moves == 2
    export = json.loads(path.read_text("utf-8"))
    change(export["channels"][0])
    path.write_text(json.dumps(export), "utf-8")
    with pytest.raises(Fault, match=fault):
        verify_files(path)


async def test_the_list_has_ones_own_games_here_with_those_that_wait_first(
    club, table, monkeypatch
):
    others = [Table(club, monkeypatch, club.guild.create_text_channel(name)) for name in "abc"]
    await table.begin(position=board(HELD))
    await table.say("/done")
    await others[0].begin(position=board(HELD))
    await others[1].open(2)
    await others[2].begin(position=board(HELD), players=[club.bob, club.cat, club.join("Dan")])
    guild = club.env.create_guild()
    far = Table(club, monkeypatch, guild.create_text_channel("far"))
    await far.open(players=[guild.add_member(club.ann.user)])
    listed = await club.say("/game list")
    assert listed.private
    assert [line.partition(" · time")[0] for line in listed.embed.description.splitlines()] == [
        f"<#{others[0].channel.id}> · **your turn**",
        f"<#{table.channel.id}> · 🔷\xa0Bob's turn",
        f"<#{others[1].channel.id}> · not begun",
    ]


async def test_a_newcomer_is_not_blamed_for_the_seats_last_miss(club, muted):
    await muted.begin(position=board(HELD))
    await muted.resign(club.ann, "Hand over")
    table = play.Table(club.store, Work(Scheduler(club.limits), ""))
    before = await table.board(
        await club.store.games.running(Channel(club.guild.id, muted.channel.id))
    )
    await table.change(before, 0, Change.MISSED, STAND_IN)
    turn = (await muted.say("/game join", club.join("Dan"))).then
    assert turn.headline.splitlines() == [f"🔷 <@{club.bob.id}>, **your turn** · **25** to place"]


async def test_the_status_the_list_the_log_and_the_ending_say_who_has_gone(club, table):
    await table.begin(position=board(HELD | {"Peru": (3, 2)}, [[]] * 4))
    await table.resign(club.bob, "Leave it")
    await table.resign(club.cat)
    await club.press(await club.say("/game open"), "Yes, open it")
    assert "`/game open blue` adds your vote" in (await table.say("/game status")).text
    assert "a computer has your seat" in (await club.say("/game list", club.bob)).text
    assert "no game here" in (await club.say("/game list", club.join("Eve"))).headline
    assert "🔷 Blue" in (await table.say("/log")).text
    assert "**4.** ⭐\xa0Cat · left on turn 1\n" in (await table.end()).text
    assert "ended on turn 1, with no winner" in (await table.say("/game status")).text
