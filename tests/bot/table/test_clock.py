"""Which games the clock attends to, and when. Each is a lobby that has a lapse to announce."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.log.entries import WEEK
from bot.log.store import Store, StoreError
from bot.messages import Channel, Player
from bot.pipeline.scheduler import Limits, Scheduler
from bot.table import clock
from bot.table.clock import Clock
from bot.table.posting import Posted
from bot.table.referee import Referee
from engine.board import Options
from tests.followed import until


class SlowPoster:
    """No post is over until `through` is set."""

    def __init__(self):
        self.channels, self.through = [], asyncio.Event()

    async def post(self, place, reply, key):
        self.channels.append(place.channel)
        await self.through.wait()
        return Posted(1)

    def retire(self, place, live):
        pass


@pytest.fixture
async def hall(tmp_path):
    hall = SimpleNamespace(now=10**12, poster=SlowPoster())
    async with Store(tmp_path / "risk.db", now=lambda: hall.now) as hall.store:
        hall.store.uptime.longest_gap = 10 * WEEK
        hall.referee = Referee(hall.store, Scheduler(Limits()))
        hall.clock = Clock(hall.store, hall.referee, lambda: hall.poster)
        yield hall


async def lobby(hall, channel):
    hall.now += 1
    return await hall.store.games.start(Channel(1, channel), Player("1"), "", Options(), bytes(32))


async def look(hall):
    """The tasks that the clock starts, and the seconds that it would then sleep."""
    started = []
    tasks = SimpleNamespace(create_task=lambda work: started.append(asyncio.create_task(work)))
    wait = await hall.clock.start_what_is_due(tasks, hall.poster)
    return started, wait


async def test_it_sleeps_until_the_earliest_game_is_due(hall):
    await lobby(hall, 1)
    await asyncio.gather(*(await look(hall))[0])
    hall.now += WEEK - 1500
    assert await look(hall) == ([], 1.5)
    hall.now += 1500
    hall.poster.through.set()
    await asyncio.gather(*(await look(hall))[0])
    assert (hall.poster.channels, await hall.store.games.next_due(1)) == ([1], [])


async def test_three_games_are_in_hand_at_once_the_most_overdue_first(hall):
    for channel in range(1, 6):
        await lobby(hall, channel)
    hall.now += WEEK
    first, _ = await look(hall)
    assert (len(first), (await look(hall))[0]) == (3, [])
    hall.poster.through.set()
    await asyncio.gather(*first)
    assert (sorted(hall.poster.channels), hall.referee.at_work) == ([1, 2, 3], 0)
    await asyncio.gather(*(await look(hall))[0])
    assert sorted(hall.poster.channels) == [1, 2, 3, 4, 5]


async def test_a_channel_with_two_games_due_is_attended_to_once(hall):
    await hall.store.games.end(await lobby(hall, 1))
    await lobby(hall, 1)
    started, _ = await look(hall)
    await asyncio.gather(*started)
    assert (len(started), await hall.store.games.next_due(2)) == (
        1,
        [(hall.now + WEEK, Channel(1, 1))],
    )


async def test_channels_that_a_command_is_seeing_to_are_passed_over(hall):
    for channel in range(1, 6):
        await lobby(hall, channel)
    hall.now += WEEK
    visits = [
        asyncio.create_task(hall.referee.attend(Channel(1, channel), hall.poster))
        for channel in range(1, 5)
    ]
    await until(lambda: len(hall.poster.channels) == 4, 5)
    started, _ = await look(hall)
    assert (len(started), hall.referee.at_work >= 4) == (1, True)
    hall.poster.through.set()
    await asyncio.gather(*visits, *started)
    assert sorted(hall.poster.channels) == [1, 2, 3, 4, 5]


async def test_while_the_log_is_out_of_reach_it_pauses(hall, monkeypatch):
    async def locked(place):
        raise StoreError("is locked", "")

    async def sleep(seconds):
        pauses.append(seconds)

    pauses = []
    await lobby(hall, 1)
    monkeypatch.setattr(hall.store.games, "unsettled", locked)
    monkeypatch.setattr(clock, "asyncio", SimpleNamespace(sleep=sleep))
    await asyncio.gather(*(await look(hall))[0])
    assert (pauses, hall.referee.rescheduled.is_set()) == ([5], True)


async def test_it_stands_while_the_bot_is_not_connected_and_counts_from_its_return(
    hall, monkeypatch
):
    async def an_outage(seconds):
        hall.now += WEEK
        hall.poster = poster

    poster, hall.poster = hall.poster, None
    poster.through.set()
    await lobby(hall, 1)
    monkeypatch.setattr(clock, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": an_outage}))
    running = asyncio.create_task(hall.clock.run())
    await until(lambda: poster.channels and not hall.referee.busy, 5)
    while running.cancel():  # Python 3.11's `wait_for` can lose a cancellation
        await asyncio.wait([running], timeout=0.1)
    assert hall.store.uptime.since() == hall.now
