"""The clock under faults: nobody is pinged without end, and nobody misses a turn unwarned."""

from types import SimpleNamespace

import pytest

from bot.messages import Channel
from bot.table.posting import CannotPost, Posted
from tests.bot.commands.board.test_clock import HELD, MINUTE, Refusing, hours_left
from tests.engine.board.positions import board

YEAR = 365 * 24


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("bot.log.store.database.PATIENCE", 0)


async def attend(club):
    bot = club.env.bot
    return await bot.dispatcher.referee.attend(Channel(club.guild.id, club.channel.id), bot.poster)


async def test_a_reminder_that_cannot_be_recorded_is_shown_once(club, table):
    await table.begin(position=board(HELD))
    table.wait(19)
    with club.locked():
        assert [await attend(club) for _ in range(25)] == [False] * 25
    await club.tick()
    reminders = [each for each in club.messages() if "still your turn" in each.headline]
    assert (len(reminders), club.pinged()) == (1, [club.ann.id] * 2)
    assert (await club.tick(5.9), table.moves) == ([], [])


async def test_restarting_on_a_disk_that_takes_no_writes_pings_nobody(club, table):
    await table.begin(position=board(HELD))
    table.wait(19)
    pings = len(club.pinged())
    for _ in range(2):
        await club.restart()
        await club.store.sweep()
        with club.locked():
            assert await attend(club) is False
    assert len(club.pinged()) == pings


@pytest.mark.parametrize("hours", [8, YEAR])
async def test_a_clock_that_is_set_back_costs_no_ping_and_no_time(club, table, hours):
    await table.begin(options="1h", position=board(HELD))
    club.jump(-hours)
    assert await club.tick(44 * MINUTE) == []
    (reminder,) = await club.tick(MINUTE)
    assert (hours_left(club, reminder), await club.tick(14 * MINUTE)) == (0.25, [])
    await club.tick(2 * MINUTE)
    assert table.moves[0] == "seat 0 missed"


async def test_a_clock_that_is_set_back_during_a_pause_leaves_the_turn_its_time(club, table):
    await table.begin(position=board(HELD))
    await club.tick(10)
    await club.say("/game pause")
    club.jump(-8)
    await club.tick(1)
    assert hours_left(club, await club.say("/game resume")) == 24 - 10


@pytest.mark.parametrize("after", [1, 19])
async def test_a_clock_that_jumps_forward_leaves_a_reminder_and_a_quarter(club, table, after):
    await table.begin(position=board(HELD))
    await club.tick(after)
    club.jump(25)
    (reminder,) = await club.tick()
    assert (hours_left(club, reminder), await club.tick(5.9), table.moves) == (6, [], [])
    await club.tick(0.2)
    assert table.moves[0] == "seat 0 missed"


async def test_a_turn_and_a_move_made_in_a_brief_jump_of_a_year_end_on_time(club, table):
    await table.begin(position=board(HELD))
    club.jump(YEAR)
    await table.say("/done")
    await table.say(f"/place 1 {table.position.territories(1)[0]}")
    club.jump(-YEAR)
    await club.tick(23.9)
    assert table.position.turn.seat == 1
    await club.tick(0.2)
    assert "seat 1 overran" in table.moves


async def test_a_move_that_is_dated_a_year_ahead_is_attended_to_after_a_crash(
    club, table, monkeypatch
):
    async def killed(*_):
        return True

    await table.begin(position=board(HELD))
    club.jump(YEAR)
    monkeypatch.setattr(club.env.bot.dispatcher.referee, "attend", killed)
    await table.say("/done")
    club.jump(-YEAR)
    await club.restart()
    (turn,) = await club.tick()
    assert f"<@{club.bob.id}>, **your turn**" in turn.headline


async def test_a_reminder_whose_countdown_was_a_year_out_is_put_right_once(club, table):
    await table.begin(position=board(HELD))
    for _ in range(4):
        for hours in YEAR, -YEAR:
            club.jump(hours)
            await club.tick()
    reminders = [each for each in club.messages() if "still your turn" in each.headline]
    assert (len(reminders), hours_left(club, reminders[-1]), table.moves) == (2, 6, [])


async def test_two_reminders_whose_answers_are_lost_ping_three_times_in_all(club, table):
    async def post(place, reply, key):
        return await referee.pings.send(place, key, reply, attempt)

    async def attempt(reply):
        shown.append(reply)
        return CannotPost(False, unsure=True) if reply.pings else Posted(1)

    await table.begin(position=board(HELD))
    referee, shown = club.env.bot.dispatcher.referee, []
    poster = SimpleNamespace(post=post, retire=lambda place, live: None)
    for _ in range(2):
        table.wait(19)
        club.store.uptime.interrupt()
        for _ in range(5):
            await referee.attend(Channel(club.guild.id, club.channel.id), poster)
    assert [bool(reply.pings) for reply in shown] == [True, False, True, True, False]


async def test_an_outage_within_the_last_quarter_is_given_back(club, table):
    await table.begin(position=board(HELD))
    await club.tick(18.1)
    table.wait(5.8)
    club.store.uptime.interrupt()
    assert (await club.tick(5.9), table.moves) == ([], [])
    await club.tick(0.2)
    assert table.moves[0] == "seat 0 missed"


async def test_an_interruption_every_two_hours_does_not_stall_the_game(club, table):
    await table.begin(position=board(HELD))
    for _ in range(13):
        await club.tick(2)
        club.store.uptime.interrupt()
    assert table.moves[0] == "seat 0 missed"


async def test_a_post_that_keeps_failing_is_tried_at_doubling_intervals(club, table):
    await table.begin(position=board(HELD))
    table.wait(19)
    place, waits = Channel(club.guild.id, club.channel.id), []
    for _ in range(7):
        await club.env.bot.dispatcher.referee.attend(place, Refusing(forbidden=False))
        waits.append(round(((await club.store.games.running(place)).due - club.now()) / 10_000))
    assert waits == [1, 2, 4, 8, 16, 30, 30]


async def test_a_rival_cannot_skip_a_player_who_has_had_no_reminder(club, muted):
    await muted.begin(options="relaxed", position=board(HELD))
    await club.tick(100)
    refused = await muted.say("/game skip", club.bob)
    assert ("not been reminded" in refused.headline, hours_left(club, refused.then)) == (True, 6)
    await club.tick(5.9)
    assert "can be skipped" in (await muted.say("/game skip", club.bob)).headline
    await club.tick(0.2)
    await muted.skip(club.bob)
    assert muted.moves[0] == "seat 0 missed"


async def test_a_rival_cannot_skip_a_player_straight_after_an_outage(club, table):
    await table.begin(options="relaxed", position=board(HELD))
    await club.tick(19)
    table.wait(10)
    club.store.uptime.interrupt()
    assert "Yes, skip" not in (await club.say("/game skip", club.bob)).buttons
