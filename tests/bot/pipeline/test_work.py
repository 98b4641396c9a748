"""Who gets the machine, and who is refused. Nothing here is timed."""

import asyncio
import os
import sys
import threading
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from bot.messages import Refusal
from bot.pipeline.work import Limits, Work, Workshop


@pytest.fixture
def clock(monkeypatch):
    """Seconds, which pass only when a test adds to them."""
    now = [1000.0]
    for module in "allowances", "queues":
        monkeypatch.setattr(f"bot.pipeline.{module}.monotonic", lambda: now[0])
    monkeypatch.setattr("bot.pipeline.meter.thread_time", lambda: now[0])
    return now


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Job:
    """A heavy command that stays at its bench until it is told to finish."""

    def __init__(self, workshop, player):
        self.promised = self.started = False
        self._finish = asyncio.Event()
        self.task = asyncio.create_task(self._run(Work(workshop, player, self._acknowledge)))

    async def _acknowledge(self):
        self.promised = True

    async def _run(self, work):
        async with work.admitted():
            self.started = True
            await self._finish.wait()

    async def finish(self):
        self._finish.set()
        await settle()


async def jobs(workshop, *players):
    made = [Job(workshop, player) for player in players]
    await settle()
    return made


def started(made):
    return [job.started for job in made]


async def test_two_work_at_once_and_no_player_has_both_benches():
    made = await jobs(Workshop(Limits()), "ann", "ann", "bob", "cat")
    assert started(made) == [True, False, True, False]
    await made[2].finish()
    assert started(made) == [True, False, True, True]


async def test_the_next_bench_goes_to_whoever_has_used_the_least(clock):
    made = await jobs(Workshop(Limits(benches=1)), "ann", "ann", "bob")
    clock[0] += 2
    await made[0].finish()
    assert started(made) == [True, False, True]


@pytest.mark.parametrize(
    ("players", "refusal"), [(["ann"] * 4, "Slow down"), (range(31), "busy with big questions")]
)
async def test_a_full_queue_refuses_before_it_promises_and_has_room_again(players, refusal):
    workshop = Workshop(Limits())
    *admitted, last = await jobs(workshop, *players)
    assert all(job.promised for job in admitted)
    assert (last.promised, refusal in last.task.exception().cause) == (False, True)
    await admitted[0].finish()
    (again,) = await jobs(workshop, players[-1])
    assert again.promised


async def test_everyday_work_passes_a_full_queue():
    workshop = Workshop(Limits())
    await jobs(workshop, *range(30))
    assert await Work(workshop, 0, None).compute(lambda: 6 * 7, everyday=True) == 42


async def test_time_at_the_bench_is_charged_and_time_in_the_queue_is_not(clock):
    workshop = Workshop(Limits(allowance=9, refill=0.2, benches=1))
    slow, quick = await jobs(workshop, "ann", "bob")
    clock[0] += 11
    await slow.finish()
    await quick.finish()
    workshop.begin("bob")
    with pytest.raises(Refusal, match="again in 11 seconds"):  # 2 s over at 0.2, and one to spare
        workshop.begin("ann")
    clock[0] += 11
    workshop.begin("ann")


@pytest.mark.parametrize(
    ("typists", "keys"),
    [(["ann"] * 9, 4), (range(9), 7)],  # a key is charged 1 s, of a player's 3 or everybody's 6
)
async def test_suggestions_run_out_without_using_up_commands(clock, monkeypatch, typists, keys):
    monkeypatch.setattr("bot.pipeline.meter.thread_time", count(0, 0.097).__next__)
    workshop, answered = Workshop(Limits(allowance=9.1)), []

    async def key():
        return "a choice"

    for typist in typists:
        with suppress(Refusal):
            answered.append(await workshop.typing.suggest(typist, key))
    assert (answered, workshop.allowances.used(typist)) == (["a choice"] * keys, 0)
    clock[0] += 2
    assert await workshop.typing.suggest(typist, key) == "a choice"


async def test_holding_the_event_loop_is_charged_and_waiting_is_not(clock):
    workshop, discord = Workshop(Limits(refill=1e-9)), asyncio.Event()

    async def command():
        clock[0] += 0.1
        await discord.wait()
        clock[0] += 0.2
        return "a reply"

    answer = asyncio.create_task(workshop.answer("ann", command()))
    await settle()
    clock[0] += 5
    discord.set()
    assert await answer == "a reply"
    assert workshop.allowances.used("ann") == pytest.approx(10 * 0.3)


async def test_a_metered_command_still_hears_of_its_timeout():
    async def command():
        async with asyncio.timeout(0):
            await asyncio.sleep(0)
            await asyncio.Event().wait()

    with pytest.raises(TimeoutError):
        await Workshop(Limits()).answer("ann", command())


@pytest.mark.parametrize("place", [0, 1])
async def test_a_cancelled_command_gives_up_its_bench_or_its_turn(place):
    made = await jobs(Workshop(Limits(benches=1)), "ann", "bob", "cat")
    made[place].task.cancel()
    await made[1 - place].finish()
    await settle()
    assert made[2].started


async def test_a_job_that_fails_gives_up_its_bench():
    workshop = Workshop(Limits(benches=1))
    with pytest.raises(ZeroDivisionError):
        await Work(workshop, "ann", settle).compute(lambda: 1 / 0)
    assert started(await jobs(workshop, "ann")) == [True]


async def test_heavy_work_waits_while_many_files_are_unsent():
    workshop = Workshop(Limits())
    with workshop.benches.sending(15_000_000), workshop.benches.sending(15_000_000):
        (job,) = await jobs(workshop, "ann")
        assert not job.started
    await settle()
    assert job.started


async def test_stopping_refuses_those_who_wait_and_lets_the_one_at_work_finish():
    workshop = Workshop(Limits(benches=1))
    working, waiting = await jobs(workshop, "ann", "bob")
    workshop.benches.stop()
    await working.finish()
    assert (working.task.exception(), waiting.started) == (None, False)
    assert "restarting" in waiting.task.exception().cause


def test_commands_in_flight_are_bounded_for_each_and_in_all():
    places = Workshop(Limits(each=2, in_all=3)).places
    with ExitStack() as held:
        for player in "ann", "ann", "bob":
            held.enter_context(places.one_for(player))
        for player, refusal in ("ann", "Slow down"), ("cat", "very busy"):
            with pytest.raises(Refusal, match=refusal):
                held.enter_context(places.one_for(player))
    with places.one_for("ann"):
        pass


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives threads priorities")
async def test_heavy_work_runs_on_a_thread_of_lower_priority():
    own, work = os.nice(0), Work(Workshop(Limits()), "ann", settle)
    assert await work.compute(lambda: os.nice(0)) == min(own + 10, 19)
    assert os.nice(0) == own


async def test_a_picture_is_left_out_when_too_many_wait():
    workshop, go = Workshop(Limits()), threading.Event()
    drawing = [workshop.draw("ann", lambda: go.wait(60) and b"png") for _ in range(31)]
    pictures = asyncio.gather(*drawing)
    await settle()
    go.set()
    assert await pictures == [b"png"] * 30 + [None]


def test_past_so_many_players_the_one_charged_longest_ago_is_let_off(clock, monkeypatch):
    monkeypatch.setattr("bot.pipeline.allowances.MOST_PLAYERS", 2)
    allowances = Workshop(Limits(refill=0.5)).allowances
    for player in "ann", "bob", "ann", "cat":
        allowances.charge(player, 1)
    assert [allowances.used(player) for player in ("ann", "bob", "cat")] == [2, 0, 1]
