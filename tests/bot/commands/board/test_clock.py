"""Each row of the clock's rules. `club.tick` lets hours pass and the clock act on them."""

import re

import pytest

from bot.log.audit.verify import verify_files
from bot.messages import Channel
from bot.table.posting import CannotPost
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Alaska": (2, 3)}
MINUTE = 1 / 60


def hours_left(club, answer):
    seconds = int(re.search(r"Time is up <t:(\d+):R>", answer.text)[1])
    return pytest.approx((seconds - club.now() / 1000) / 3600, abs=0.02)


async def test_a_turn_counts_down_reminds_once_and_is_then_played_by_the_stand_in(club, table):
    turn = await table.begin(options="12h", position=board(HELD, to_place=3))
    assert hours_left(club, turn) == 12
    assert await club.tick(8.9) == []
    (reminder,) = await club.tick(0.1)
    assert (hours_left(club, reminder), club.pinged()) == (3, [club.ann.id] * 2)
    assert (await club.tick(2.9), table.moves) == ([], [])

    (turn,) = await club.tick(0.1)
    assert turn.headline.splitlines()[1].startswith(
        f"🔺 <@{club.ann.id}>, you missed your turn (1 of 3)"
    )
    assert (club.pinged()[2:], hours_left(club, turn)) == ([club.bob.id, club.ann.id], 12)
    assert table.moves == ["seat 0 missed", "seat 0 place 3 Siam", "seat 0 done"]


async def test_a_turn_left_unfinished_is_ended_with_its_card_and_is_no_miss(club, table):
    await table.begin(position=board(HELD))
    for _ in range(4):
        position = table.position
        source = max(position.territories(0), key=position.armies.get)
        if position.turn.to_place:
            await table.say(f"/place 1 {source}")
        else:
            await table.say("/attack siam china")
        (*_, turn) = await club.tick(24.1)
        assert "your turn was ended for you" in turn.headline
        for seat in 1, 2:
            await table.say(f"/place {table.position.territories(seat)[0]}")
            await table.say("/done")
    assert [move for move in table.moves if re.search("missed|taken", move)] == []
    assert (len(table.position.hand(0)), table.position.total_armies(0) >= 60) == (1, True)


async def test_nobody_is_cut_off_within_five_minutes_of_a_move_for_up_to_an_hour(club, table):
    await table.begin(position=board(HELD, to_place=30))
    await club.tick(24 - 2 * MINUTE)
    for _ in range(15):  # the last of them 54 minutes past the deadline
        await table.say("/place 1 siam", club.ann)
        await club.tick(4 * MINUTE)
    await table.say("/place 1 siam", club.ann)
    assert table.position.turn.seat == 0
    await club.tick(3 * MINUTE)
    assert (table.moves[16], table.position.armies["Siam"]) == ("seat 0 overran", 90)


async def test_five_quiet_minutes_past_the_deadline_end_the_turn(club, table):
    await table.begin(position=board(HELD, to_place=3))
    await club.tick(24 - MINUTE)
    await table.say("/place 1 siam")
    assert await club.tick(4.5 * MINUTE) == []
    await club.tick(MINUTE)
    assert table.moves[1] == "seat 0 overran"


@pytest.mark.parametrize("reminded", [True, False])
async def test_a_deadline_that_fell_while_the_bot_was_down_gives_a_fresh_quarter(
    club, table, reminded
):
    await table.begin(position=board(HELD))
    await club.tick(19 if reminded else 1)
    table.wait(hours=40)
    club.store.uptime.interrupt()
    (reminder,) = await club.tick()
    assert (hours_left(club, reminder), await club.tick(5.9), table.moves) == (6, [], [])
    await club.tick(0.2)
    assert table.moves[0] == "seat 0 missed"


async def test_a_pause_stops_the_clock_and_play_goes_on(club, table):
    await table.begin(position=board(HELD))
    await club.tick(10)
    assert "no seat" in (await club.say("/game pause", club.join("Dan"))).headline
    assert "is running" in (await club.say("/game resume", club.cat)).headline
    assert "Cat **pauses the clock**" in (await club.say("/game pause", club.cat)).headline
    assert "paused already" in (await club.say("/game pause", club.bob)).headline
    assert await club.tick(100) == []
    assert "is paused" in (await club.say("/game skip", club.bob)).headline
    assert hours_left(club, await club.say("/game resume", club.bob)) == 14

    await club.say("/game pause")
    await club.tick(30)
    assert "The clock is paused" in (await table.say("/done")).then.text
    await club.tick(30)
    assert hours_left(club, await club.say("/game resume")) == 24


async def test_a_short_pause_wins_no_time_and_a_moderator_can_end_it(club, table):
    await table.begin(position=board(HELD))
    await club.tick(23)
    await club.say("/game pause")
    moderator = club.join("Mod", manage_messages=True)
    resumed = await club.say("/game resume", moderator)
    assert (hours_left(club, resumed), resumed.then) == (1, None)


async def test_a_pause_ends_after_fourteen_days_with_a_ping_and_a_quarter_at_least(club, table):
    await table.begin(position=board(HELD))
    await club.tick(23)
    await club.say("/game pause")
    assert await club.tick(14 * 24 - 0.1) == []
    (reminder,) = await club.tick(0.1)
    assert (hours_left(club, reminder), table.moves) == (6, [])


async def test_each_player_has_fourteen_days_of_pause_in_a_game(club, table):
    await table.begin(position=board(HELD))
    await club.say("/game pause")
    await club.tick(10 * 24)
    await club.say("/game resume", club.bob)
    await club.say("/game pause")
    assert await club.tick(4 * 24 - 0.1) == []
    assert "pause has run out" in (await club.tick(0.2))[0].text
    assert "used up" in (await club.say("/game pause")).headline
    await club.say("/game pause", club.bob)
    assert await club.tick(14 * 24 - 0.1) == []


async def test_only_a_majority_grants_more_pause(club, table):
    await table.begin(position=board(HELD))
    await club.say("/game pause")
    await club.tick(14 * 24 + 1)
    tally = await club.press(await club.say("/game extend"), "Yes, allow it")
    await club.press(tally, "Allow it")
    assert "`/game extend`" in (await club.say("/game pause")).headline
    assert "14 more days" in (await club.press(tally, "Allow it", club.bob)).headline
    await club.say("/game pause")
    assert await club.tick(14 * 24 - 0.1) == []
    assert "pause has run out" in (await club.tick(0.2))[0].text


async def test_moderators_with_no_seat_share_fourteen_days(club, table):
    await table.begin(position=board(HELD))
    first, second = (club.join(name, manage_messages=True) for name in ["Mod", "Max"])
    await club.say("/game pause", first)
    await club.tick(14 * 24 + 1)
    assert "used up" in (await club.say("/game pause", second)).headline


async def test_a_relaxed_game_only_reminds_and_its_skip_button_waits_for_the_deadline(club, table):
    await table.begin(options="relaxed", position=board(HELD, to_place=3))
    (reminder,) = await club.tick(19)
    assert "has 24 hours" in (await club.press(reminder, "Skip", club.bob)).headline
    assert (await club.tick(500), table.moves) == ([], [])
    assert "no seat" in (await club.press(reminder, "Skip", club.join("Dan"))).headline
    assert "your own turn" in (await club.press(reminder, "Skip", club.ann)).headline
    question = await club.press(reminder, "Skip", club.cat)
    assert (question.private, table.moves) == (True, [])
    skipped = await club.press(question, "Yes, skip", club.cat)
    assert (skipped.headline, table.mover) == ("🔺\xa0Ann is skipped by Cat: 1 of 3", club.bob)
    table.wait(hours=25)
    assert "moved on" in (await club.press_late(question, "Yes, skip", club.cat)).headline


async def test_a_late_player_who_moves_is_spared_five_minutes_and_cannot_void_the_question(
    club, table
):
    await table.begin(options="relaxed", position=board(HELD, to_place=3))
    await club.tick(100)
    question = await club.say("/game skip", club.bob)
    await table.say("/place 1 siam")
    assert "has just moved" in (await club.press(question, "Yes, skip", club.bob)).headline
    table.wait(6 * MINUTE)
    assert "turn is ended by Bob" in (await club.press(question, "Yes, skip", club.bob)).headline
    assert (table.moves[1], table.position.armies["Siam"]) == ("seat 0 overran", 63)


async def test_three_misses_running_seat_a_computer_and_a_move_resets_the_count(club, table):
    await table.begin(position=board({"Siam": (0, 900), "Peru": (1, 900)}, [[], []], rest=None))

    async def play(seat):
        await table.say(f"/place {['siam', 'peru'][seat]}")
        await table.say("/done")

    for present in False, False, True, False, False:
        await (play(0) if present else club.tick(24.1))
        await play(1)
    assert "seat 0 taken" not in table.moves
    *_, turn = await club.tick(24.1)
    assert "missed 3 turns running, so a computer has your seat" in turn.headline
    assert "`/game join` takes" in (await table.say("/done", club.ann)).headline


async def test_a_game_in_which_everybody_falls_silent_ends_by_itself(club, table):
    await table.begin(3)
    for _ in range(9):
        *_, last = await club.tick(24.1)
    assert "No person was left" in last.text
    assert sorted(re.findall(r"Bot\d, for (\w+)", last.text)) == ["Ann", "Bob", "Cat"]
    assert await club.store.games.next_due(1) == []
    (game,) = verify_files(await table.exported()).games
    assert (game.record["result"]["won_by"], game.board.position) == (None, table.position)


async def test_where_the_bot_may_not_post_the_clock_acts_with_the_next_command(club, muted):
    await muted.begin(position=board(HELD))
    requests = len(club.env.http_requests)
    await club.tick(30)
    assert (muted.moves, len(club.env.http_requests)) == ([], requests)
    reminder = (await muted.say("/rule", club.cat)).then
    assert (muted.moves, hours_left(club, reminder)) == ([], 6)
    await club.tick(7)
    await club.restart()
    turn = (await muted.say("/rule", club.cat)).then
    assert (muted.moves[0], hours_left(club, turn)) == ("seat 0 missed", 24)


async def test_a_turns_time_runs_from_when_its_player_was_told(club, muted):
    await muted.begin(position=board(HELD))
    await club.forget(club.ann)
    await club.tick(100)
    refused = await muted.say("/game skip", club.cat)
    assert "had not been told" in refused.headline
    assert (hours_left(club, refused.then), muted.moves) == (24, ["seat 0 resign"])


async def test_a_late_player_who_could_not_be_reminded_is_not_skipped_by_coming_to_play(
    club, muted
):
    await muted.begin(position=board(HELD))
    await club.tick(30)
    reminder = (await muted.say("/cards")).then
    assert (muted.moves, hours_left(club, reminder)) == ([], 6)
    muted.wait(hours=7)
    await muted.say("/cards", club.ann)
    assert muted.moves[0] == "seat 0 missed"


class Refusing:
    """A poster that gets nothing through, and counts what it is asked for."""

    def __init__(self, forbidden):
        self.forbidden, self.posts, self.edits = forbidden, 0, 0

    async def post(self, place, reply, key):
        self.posts += 1
        return CannotPost(self.forbidden)

    def retire(self, place, live):
        self.edits += 1


@pytest.mark.parametrize("forbidden", [True, False])
@pytest.mark.parametrize(
    ("hours", "paused", "words"),
    [(19, False, "still your turn"), (25, False, "you missed"), (15 * 24, True, "pause")],
)
async def test_a_message_that_fails_is_tried_again_soon_or_if_forbidden_after_a_command(
    club, table, hours, paused, words, forbidden
):
    await table.begin(position=board(HELD))
    if paused:
        await club.say("/game pause")
    elif hours > 24:
        await club.tick(19)
    table.wait(hours)
    poster, place = Refusing(forbidden), Channel(club.guild.id, club.channel.id)
    for _ in range(2):
        await club.env.bot.dispatcher.referee.attend(place, poster)
    assert (poster.posts, poster.edits) == ((1, 0) if forbidden else (2, 2))
    if forbidden:
        assert await club.tick(0.01) == []
        assert words in (await club.say("/rule", club.cat)).then.text
    else:
        assert words in (await club.tick(0.01))[0].text


async def test_a_fault_in_one_game_puts_it_off_for_five_minutes(club, table, monkeypatch):
    await table.begin(position=board(HELD))
    faults = []
    with monkeypatch.context() as broken:
        broken.setattr("bot.table.referee.reminder", lambda board: 1 / 0)
        broken.setattr("bot.table.referee.log.exception", lambda *said: faults.append(said))
        assert await club.tick(18) == []
    assert (len(faults), await club.tick(4.5 * MINUTE)) == (1, [])
    assert "still your turn" in (await club.tick(MINUTE))[0].headline


async def test_a_player_who_has_moved_is_reminded_and_skipped_in_other_words(club, table):
    await table.begin(position=board(HELD, to_place=3))
    await table.say("/place 1 siam")
    assert "Then it is ended for you" in (await club.tick(19))[0].text
    table.wait(hours=6)
    assert "it is no miss" in (await club.say("/game skip", club.bob)).text
