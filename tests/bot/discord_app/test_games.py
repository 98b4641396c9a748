"""Board games run themselves: the real process, with Discord faked on loopback."""

import asyncio
from itertools import count

import pytest

from bot.log.entries import HOUR, MINUTE
from tests.fake_channels import ANSWERING, NO_PERMISSION, REFUSALS
from tests.fake_rest import AUTOMOD, DROP
from tests.followed import STILL_YOUR_TURN, Followed, until
from tests.payloads import DIRECT

DROPPED = DROP, 0, False
DAY = 24 * HOUR  # a turn's limit


@pytest.fixture
def bot(far_end, tmp_path):
    yield lambda: far_end.process(tmp_path, "tests.fast_clock")
    assert "Traceback" not in (tmp_path / "output").read_text()


@pytest.fixture
def skip(far_end, tmp_path):
    return lambda milliseconds: far_end.skip(tmp_path, milliseconds)


@pytest.fixture
def new_game(far_end, tmp_path):
    rooms = count()

    def new_game(server=1, **standing):
        room = far_end.room(server, next(rooms))
        vars(room).update(standing)
        return Followed(far_end, tmp_path, room)

    return new_game


async def at_the_end_of_a_turn(game):
    await game.begin(1, 2)
    await game.told()
    await game.place()
    return game


async def pass_the_turn(game):
    """Say `/done`, and give the message that pings the next person."""
    turns = len(game.turns)
    await game.send("/done")
    await until(lambda: len(game.look().turns) > turns)
    return await game.told()


async def test_a_turns_ping_outlives_faults_in_the_reply_and_the_follow_up(far_end, bot, new_game):
    async with bot():
        game = await at_the_end_of_a_turn(new_game())
        for route, faults in [
            ("follow-up", [DROPPED]),
            ("follow-up", [(404, 10015, False)]),
            ("edit", [(404, 10008, False)]),
            ("edit", [(403, 160005, False)] * 2),  # the reply, and then its last resort
            ("edit", [(*AUTOMOD, False)] * 3),
        ]:
            await game.place()
            far_end.faults[route] += faults
            told = await pass_the_turn(game)
            assert (told.own, list(told.files), game.pings()) == (True, ["map.png"], [told])
            assert far_end.faults[route] == []

        await game.place()
        game.room.private_follow_ups = True
        far_end.faults["own"].append((DROP, 0, True))  # it arrived, so its nonce matters
        told = await pass_the_turn(game)
        assert (told.own, game.pings(), far_end.repeats) == (True, [told], 1)

        await game.place()
        game.room.private_follow_ups, game.room.banned_word = False, "player"
        told = await pass_the_turn(game)
        assert ("Time is up" in told.text, game.pings()) == (True, [told])


async def test_a_ping_outlives_kill_9_and_a_deadline_missed_by_the_bot_gives_a_quarter(
    far_end, bot, new_game, skip
):
    async with bot() as process:
        game = await at_the_end_of_a_turn(new_game())
        far_end.on_request = lambda route, body: "content" in body and process.kill()
        await game.say("/done")
        await process.wait()
    far_end.on_request = lambda route, body: None
    assert (len(game.turns), game.pings()) == (2, [])

    skip(3 * DAY)
    async with bot():
        told, turn = await game.told(), game.turns[-1]
    assert abs(_deadline(told) - (told.time + DAY)) < MINUTE

    skip(3 * DAY)
    async with bot():
        (reminder,) = await until(lambda: game.pings(turn, STILL_YOUR_TURN))
        assert abs(_deadline(reminder) - (reminder.time + DAY // 4)) < MINUTE
        await until(lambda: game.look().row["reminded"])
        skip(DAY // 4 - 2 * MINUTE)
        await game.say("/log")
        assert game.look().turns[-1] is turn
        skip(2 * MINUTE)
        await until(lambda: game.room.pings(turn.player, "you missed your turn"))
        await game.told()
    assert (game.pings(turn), turn.timed_out >= _deadline(reminder)) == ([told], True)


async def test_while_the_api_is_down_nobodys_time_runs_and_health_says_so(
    far_end, bot, new_game, skip, riskbot
):
    async with bot():
        game = await at_the_end_of_a_turn(new_game())
        turn = game.turns[-1]
        skip(DAY - HOUR)
        await until(lambda: game.look().row["reminded"])
        far_end.api_down = 403, 40333
        await until(lambda: "API is not taking" in riskbot("health").err)
        skip(DAY)
        await asyncio.sleep(0.2)
        far_end.api_down = None
        await until(lambda: game.look().row["reminders"] == 2)
        reminder = game.pings(turn, STILL_YOUR_TURN)[-1]
        assert abs(_deadline(reminder) - (reminder.time + DAY // 4)) < MINUTE
        assert turn.timed_out is None


async def test_a_command_that_discord_fails_gives_time_back(far_end, bot, new_game, skip):
    async with bot():
        game = await at_the_end_of_a_turn(new_game())
        skip(DAY - HOUR)
        await until(lambda: game.look().row["reminded"])
        runs_from = game.row["told"]
        skip(20 * MINUTE)
        far_end.faults["callback"].append((403, 40333, False))
        await game.send("/done")
        await until(lambda: game.look().row["told"] >= runs_from + 20 * MINUTE)


async def test_a_clock_that_jumps_by_a_day_skips_nobody(far_end, bot, new_game, skip, tmp_path):
    async with bot():
        game = await at_the_end_of_a_turn(new_game())
        skip(DAY - HOUR)
        await until(lambda: game.look().row["reminded"])
        far_end.set_wrong(tmp_path, 25 * HOUR)
        await until(lambda: game.look().row["reminders"] == 2)
        assert len(game.turns) == 1


def _deadline(message):
    return 1000 * int(message.text.partition("<t:")[2].partition(":")[0])


async def test_a_channel_that_refuses_is_left_alone_until_somebody_uses_the_bot_there(
    far_end, bot, new_game, skip
):
    async with bot():
        # So that each turn's message is the bot's own, with controls that it would take off.
        games = [new_game(private_follow_ups=True) for _ in REFUSALS]
        for player, game in enumerate(games, 1):
            await game.begin(player, player + 10)
            await game.told()
            await game.settled()
        skip(DAY - HOUR)
        for game, refusal in zip(games, REFUSALS, strict=True):
            await until(lambda game=game: game.look().row["reminded"])
            game.room.closed = refusal
        skip(DAY // 4 + MINUTE)
        for game in games:
            await until(lambda game=game: len(game.look().turns) == 2)
            await game.settled()
        skip(30 * DAY)
        await asyncio.sleep(0.3)
        for game in games:
            assert (game.room.refused, len(game.look().turns), game.pings()) == (1, 2, [])

        for game in games:
            game.room.closed, game.room.private_follow_ups = None, False
            await game.say("/log", player=99)
            told = await game.told()
            assert told.notified == set(game.players)  # one has missed a turn, and one is to move
            await game.settled()
        skip(DAY - HOUR)
        for game in games:
            await until(lambda game=game: game.pings(words=STILL_YOUR_TURN))
            assert (len(game.look().turns), game.turns[-1].timed_out) == (2, None)


async def test_without_the_new_permissions_a_game_plays_by_its_answers(
    far_end, bot, new_game, skip
):
    async with bot():
        game = await at_the_end_of_a_turn(new_game(permissions=ANSWERING))
        assert game.room.refusal
        assert "I may not post here" in game.room.messages[0].text
        for route, faults in [
            ("edit", []),
            ("edit", [(404, 10008, False)]),  # the first follow-up would only fill the deferral
            ("follow-up", [DROPPED] * 4),
        ]:
            await game.place()
            far_end.faults[route] += faults
            await pass_the_turn(game)
        late = game.turns[-1]
        skip(2 * DAY)
        await game.settled()
        await game.say("/log", player=99)
        await until(lambda: game.look().row["reminded"])
        assert (len(game.pings(late, STILL_YOUR_TURN)), late.timed_out) == (1, None)
        skip(DAY // 4 + MINUTE)
        await game.say("/log", player=99)
        await until(lambda: game.look().turns[-1] is not late)
        await game.told()
    assert [len(game.pings(turn)) for turn in game.turns] == [1] * 5
    assert far_end.own_requests == []


async def test_a_private_thread_that_the_bot_has_not_joined_is_warned_of(far_end, bot, tmp_path):
    async with bot():
        game = Followed(far_end, tmp_path, far_end.room(1, 50))  # not in the server's list
        game.room.private_thread = True
        await game.begin(1, 2)
        await game.told()
    assert "In a private thread, mention me" in game.room.messages[0].text
    assert (game.row["muted"], far_end.own_requests) == (True, [])


async def test_a_permission_lost_in_mid_turn_delays_the_ping_and_skips_nobody(
    far_end, bot, new_game, skip
):
    async with bot():
        game = await at_the_end_of_a_turn(new_game())
        game.room.closed = NO_PERMISSION
        far_end.faults["follow-up"].append((404, 10015, False))
        await game.say("/done")
        await game.settled()
        skip(5 * DAY)
        await game.say("/map")
        told = await game.told()
    assert (len(game.turns), game.turns[-1].timed_out, game.room.refused) == (2, None, 1)
    assert abs(_deadline(told) - (told.time + DAY)) < MINUTE


async def test_the_same_pick_works_twice_and_a_map_is_deferred(far_end, bot, new_game):
    async with bot():
        game = new_game()
        await game.begin(1, 2)
        turn = await game.told()
        offered = turn.components
        for _ in range(2):
            call = await far_end.pick(turn, "Place some on…", game.mover)
            await call.text()
            assert (call.private, call.answer is turn) == (True, False)
            refused = await far_end.pick(turn, "Place some on…", player=99)
            assert "seat" in await refused.text()
        assert (turn.components, list(turn.files)) == (offered, ["map.png"])

        shown = await game.say("/map")
        assert (shown.response, shown.private, list(shown.answer.files)) == (5, True, ["map.png"])


async def test_a_solo_game_needs_only_a_user_install_or_a_direct_message(far_end, bot, new_game):
    async with bot():
        for game in new_game(user_install=True), new_game(DIRECT):
            await game.say("/game start solo easy", player=1)
            await game.told()
            await game.place()
            await pass_the_turn(game)
            reports = [m for m in game.room.messages if "Details" in m.controls]
            assert reports[-1].content == "**The computers have played**"
            assert not any("thinking" in m.content for m in game.room.messages)
            assert [turn.player for turn in game.turns[-5:]] == [1, None, None, None, 1]
            assert game.room.refused == 0


async def test_kill_9_in_the_computers_turns_rolls_nothing_twice(far_end, bot, new_game, skip):
    game = new_game()

    def attacks():
        return [tuple(row) for row in game.sql("SELECT * FROM entries WHERE kind = 'invade'")]

    async with bot() as process:
        await game.say("/game start solo 5 hard", player=1)
        await game.told()
        await game.place()
        earlier = len(attacks())
        await game.send("/done")
        await until(lambda: len(attacks()) > earlier)
        process.kill()
    rolled = attacks()
    assert game.look().mover is None

    skip(MINUTE)
    async with bot():
        await game.told()
        assert attacks()[: len(rolled)] == rolled
        report = game.room.messages[-2]
        assert report.content == "**The computers have played**"
        assert not any("thinking" in m.content for m in game.room.messages)
        nonces = game.sql("SELECT nonce FROM entries WHERE kind = 'invade' ORDER BY number")
        assert nonces[earlier]["nonce"] == report.id
        assert len({nonce for (nonce,) in nonces}) == len(nonces)
        findings = await game.verified()
    assert (findings.replayed, findings.sealed) == (len(nonces), 0)
