"""The bot's own messages, and the controls that it takes off, through the loopback fake."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.discord_app import posters
from bot.discord_app.posters import OwnPoster
from bot.discord_app.rendering import Message
from bot.messages import Button, Channel, Life, Player, Reply, Show
from bot.table.pings import PingGuard
from bot.table.posting import CannotPost
from bot.views.markup import ping
from tests.fake_channels import REFUSALS
from tests.fake_rest import DROP, TOKEN
from tests.payloads import FIRST_ID


def turn(number):
    """A message with a control that lasts for one move, and one that lasts for ever."""
    done = Button(
        "End turn", "done", f"after 1.{number}", Show.PUBLIC, life=Life("move", 1, number)
    )
    return Reply(f"Turn {number}", buttons=[done, Button("Details", "log", "3", Show.PRIVATE)])


@pytest.fixture
def clock(monkeypatch):
    """Seconds, which pass only when the poster waits or a test adds to them."""
    clock = SimpleNamespace(now=1000.0)

    async def sleep(seconds):
        clock.now += max(0, seconds)

    monkeypatch.setattr(posters, "monotonic", lambda: clock.now)
    monkeypatch.setattr(posters, "asyncio", SimpleNamespace(sleep=sleep, timeout=asyncio.timeout))
    monkeypatch.setattr("bot.discord_app.controls.monotonic", lambda: clock.now)
    monkeypatch.setattr("bot.discord_app.sending.sleep", sleep)
    return clock


@pytest.fixture
async def poster(far_end, clock, monkeypatch):
    async def illustrated(reply):
        return Message(reply)

    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{far_end.address}/api")
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        yield OwnPoster(client, illustrated, PingGuard())


@pytest.fixture
def room(far_end):
    return far_end.room()


def place(room):
    return Channel(room.server, room.id)


async def retire(poster, room, live):
    poster.retire(place(room), live)
    await asyncio.gather(*poster.controls.retiring.values())


def controls(room):
    return [list(message.controls) for message in room.messages]


async def test_controls_that_have_run_out_are_taken_off_once(far_end, poster, room):
    for number in 1, 2:
        await poster.post(place(room), turn(number), f"t{number}")
    for _ in range(2):
        await retire(poster, room, {Life("move", 1, 2)})
    assert controls(room) == [["Details"], ["End turn", "Details"]]
    assert len(far_end.own_requests) == 3


async def test_a_message_that_is_being_pressed_is_spared_until_afterwards(poster, room):
    posted = await poster.post(place(room), turn(1), "t1")
    with poster.controls.sparing(place(room), posted.message):
        await retire(poster, room, ())
        assert controls(room) == [["End turn", "Details"]]
    await retire(poster, room, ())
    assert controls(room) == [["Details"]]


@pytest.mark.parametrize("now", [turn(2), Reply("No controls")], ids=["new", "none"])
async def test_a_press_that_replaces_a_message_replaces_what_is_remembered(poster, room, now):
    posted = await poster.post(place(room), turn(1), "t1")
    poster.controls.remember(place(room), posted.message, now, None, by_bot=True)
    await retire(poster, room, {Life("move", 1, 2)})
    assert controls(room) == [["End turn", "Details"]]


@pytest.mark.parametrize(
    ("minutes", "by_bot", "edits"), [(13, True, (1, 0)), (15, True, (0, 1)), (15, False, (0, 0))]
)
async def test_an_answers_controls_go_by_its_token_while_that_lasts(
    far_end, poster, room, clock, minutes, by_bot, edits
):
    async def by_token(view, attachments):
        used.append(view)

    used, posted = [], await poster.post(place(room), turn(1), "t1")
    poster.controls.remember(place(room), posted.message, turn(1), by_token, by_bot)
    clock.now += 60 * minutes
    await retire(poster, room, ())
    assert (len(used), len(far_end.own_requests) - 1) == edits


async def test_past_so_many_channels_the_quietest_is_forgotten(far_end, poster, monkeypatch):
    monkeypatch.setattr("bot.discord_app.controls._MOST_CHANNELS", 2)
    rooms = [far_end.room(1, number) for number in range(3)]
    for key, number in enumerate([0, 1, 0, 2]):
        await poster.post(place(rooms[number]), turn(1), str(key))
    for room in rooms:
        await retire(poster, room, ())
    assert ["End turn" in room.messages[0].controls for room in rooms] == [False, True, False]


@pytest.mark.parametrize("refusal", REFUSALS)
async def test_a_closed_channel_is_asked_once_for_each_thing(poster, room, refusal):
    for number in 1, 2:
        posted = await poster.post(place(room), turn(number), f"t{number}")
    room.closed = refusal
    assert await poster.post(place(room), turn(3), "t3") == CannotPost(forbidden=True)
    assert await poster.edit(place(room), posted.message, turn(3)) is False
    await retire(poster, room, ())
    assert room.refused == 3


async def test_a_dropped_connection_is_worth_trying_again(far_end, poster, room):
    far_end.mishap = lambda route: (DROP, 0, False)
    assert await poster.post(place(room), turn(1), "t1") == CannotPost(False, unsure=True)


@pytest.mark.parametrize("refusal", [(400, 40004), (403, 40006), (403, 40333), (408, 0)])
async def test_a_refusal_that_passes_is_worth_trying_again_whole(far_end, poster, room, refusal):
    far_end.faults["own"].append((*refusal, False))
    assert await poster.post(place(room), turn(1), "t1") == CannotPost(forbidden=False)
    await poster.post(place(room), turn(1), "t1")
    assert controls(room) == [["End turn", "Details"]]


async def test_nothing_waits_for_controls_to_be_taken_off(far_end, poster, room):
    await poster.post(place(room), turn(1), "t1")
    far_end.faults["own edit"].append((429, 30046, False))
    poster.retire(place(room), ())
    assert controls(room) == [["End turn", "Details"]]
    await poster.post(place(room), turn(2), "t2")
    await retire(poster, room, {Life("move", 1, 2)})
    assert controls(room) == [["Details"], ["End turn", "Details"]]


async def test_lost_answers_notify_three_times_at_most(far_end, poster, room):
    ann = Player(str(FIRST_ID - 1))
    far_end.mishap = lambda route: (DROP, 0, True)
    for _ in range(6):
        await poster.post(place(room), Reply(ping(ann), ["Your turn."], pings=[ann]), "t1")
        far_end.ahead += 600_000  # so that Discord has forgotten the nonce
    far_end.mishap = lambda route: None
    await poster.post(place(room), Reply(ping(ann), ["Your turn."], pings=[ann]), "t1")
    assert len(room.pings(1, "")) == 3


async def test_an_edit_replaces_the_message(poster, room):
    posted = await poster.post(place(room), turn(1), "t1")
    assert await poster.edit(place(room), posted.message, Reply("Over")) is True
    assert [(message.content, message.controls) for message in room.messages] == [("Over", {})]


async def test_ten_requests_go_at_once_and_then_ten_a_second(poster, room, clock):
    for key in range(15):
        await poster.post(place(room), Reply("Hello"), str(key))
    assert clock.now == pytest.approx(1000.5)
