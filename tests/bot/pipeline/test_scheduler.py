"""Who gets the machine, and who is refused. Nothing here is timed."""

import asyncio
import threading
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from bot.messages import Refusal
from bot.pipeline.scheduler import Limits, Scheduler, Work


@pytest.fixture
def clock(monkeypatch):
    """Seconds, which pass only when a test adds to them."""
    now = [1000.0]
    for module in "limits", "scheduler":
        monkeypatch.setattr(f"bot.pipeline.{module}.monotonic", lambda: now[0])
    return now


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Job:
    """A heavy command that stays at its slot until it is told to finish."""

    def __init__(self, scheduler, player):
        self.promised = self.started = False
        self._finish = asyncio.Event()
        self.task = asyncio.create_task(self._run(Work(scheduler, player, self._acknowledge)))

    async def _acknowledge(self):
        self.promised = True

    async def _run(self, work):
        async with work.admitted():
            self.started = True
            await self._finish.wait()

    async def finish(self):
        self._finish.set()
        await settle()


async def jobs(scheduler, *players):
    made = [Job(scheduler, player) for player in players]
    await settle()
    return made


def started(made):
    return [job.started for job in made]


async def test_two_work_at_once_and_no_player_has_both_slots():
    made = await jobs(Scheduler(Limits()), "ann", "ann", "bob", "cat")
    assert started(made) == [True, False, True, False]
    await made[2].finish()
    assert started(made) == [True, False, True, True]


@pytest.mark.parametrize(
    ("players", "refusal"), [(["ann"] * 4, "Slow down"), (range(31), "busy with big questions")]
)
async def test_a_full_queue_refuses_before_it_promises_and_has_room_again(players, refusal):
    scheduler = Scheduler(Limits())
    *admitted, last = await jobs(scheduler, *players)
    assert all(job.promised for job in admitted)
    assert (last.promised, refusal in last.task.exception().cause) == (False, True)
    await admitted[0].finish()
    (again,) = await jobs(scheduler, players[-1])
    assert again.promised


async def test_everyday_work_passes_a_full_queue():
    scheduler = Scheduler(Limits())
    await jobs(scheduler, *range(30))
    assert await Work(scheduler, 0, None).compute(lambda: 6 * 7, everyday=True) == 42


async def test_time_at_the_slot_is_charged_and_time_in_the_queue_is_not(clock):
    scheduler = Scheduler(Limits(allowance=9, refill=0.2, slots=1))
    slow, quick = await jobs(scheduler, "ann", "bob")
    clock[0] += 11
    await slow.finish()
    await quick.finish()
    scheduler.begin("bob", "")
    with pytest.raises(Refusal, match="again in 11 seconds"):  # 2 s over at 0.2, and one to spare
        scheduler.begin("ann", "")
    clock[0] += 11
    scheduler.begin("ann", "")


@pytest.mark.parametrize("place", [0, 1])
async def test_a_cancelled_command_gives_up_its_slot_or_its_turn(place):
    made = await jobs(Scheduler(Limits(slots=1)), "ann", "bob", "cat")
    made[place].task.cancel()
    await made[1 - place].finish()
    await settle()
    assert made[2].started


async def test_a_job_that_fails_gives_up_its_slot():
    scheduler = Scheduler(Limits(slots=1))
    with pytest.raises(ZeroDivisionError):
        await Work(scheduler, "ann", settle).compute(lambda: 1 / 0)
    assert started(await jobs(scheduler, "ann")) == [True]


async def test_heavy_work_waits_while_many_files_are_unsent():
    scheduler = Scheduler(Limits())
    with scheduler.sending(15_000_000), scheduler.sending(15_000_000):
        (job,) = await jobs(scheduler, "ann")
        assert not job.started
    await settle()
    assert job.started


async def test_stopping_refuses_those_who_wait_and_lets_the_one_at_work_finish():
    scheduler = Scheduler(Limits(slots=1))
    working, waiting = await jobs(scheduler, "ann", "bob")
    scheduler.stopped = True
    await working.finish()
    assert (working.task.exception(), waiting.started) == (None, False)
    assert "restarting" in waiting.task.exception().cause


def test_commands_in_flight_are_bounded_for_each_and_in_all():
    places = Scheduler(Limits(each=2, in_all=3)).commands
    with ExitStack() as held:
        for player in "ann", "ann", "bob":
            held.enter_context(places.one_for(player))
        for player, refusal in ("ann", "Slow down"), ("cat", "very busy"):
            with pytest.raises(Refusal, match=refusal):
                held.enter_context(places.one_for(player))
    with places.one_for("ann"):
        pass


async def test_a_picture_is_left_out_when_too_many_wait():
    scheduler, go = Scheduler(Limits()), threading.Event()
    drawing = [scheduler.draw(lambda: go.wait(60) and b"png") for _ in range(31)]
    pictures = asyncio.gather(*drawing)
    await settle()
    go.set()
    assert await pictures == [b"png"] * 30 + [None]


async def test_a_picture_is_left_out_while_a_crowd_waits_for_answers():
    scheduler = Scheduler(Limits())
    with ExitStack() as crowd:
        for player in range(25):
            assert await scheduler.draw(lambda: b"png") == b"png"
            crowd.enter_context(scheduler.commands.one_for(str(player)))
        assert await scheduler.draw(lambda: b"png") is None


def test_past_so_many_players_the_one_charged_longest_ago_is_let_off(clock, monkeypatch):
    monkeypatch.setattr("bot.pipeline.limits.MOST_PLAYERS", 2)
    allowances = Scheduler(Limits(refill=0.5)).budgets
    for player in "ann", "bob", "ann", "cat":
        allowances.charge(player, 1)
    assert [allowances.used(player) for player in ("ann", "bob", "cat")] == [2, 0, 1]


async def test_heavy_work_runs_off_the_event_loop_and_everyday_work_on_it():
    work = Work(Scheduler(Limits()), "ann", settle)
    assert await work.compute(threading.get_ident) != threading.get_ident()
    assert await work.compute(threading.get_ident, everyday=True) == threading.get_ident()


async def test_the_bots_own_work_waits_where_a_players_would_be_refused():
    scheduler = Scheduler(Limits(heavy_in_all=2))
    made = await jobs(scheduler, "ann", "bob")
    own = asyncio.create_task(Work(scheduler, "table").compute(lambda: 42))
    await settle()
    assert not own.done()
    await made[0].finish()
    assert await own == 42


def test_long_lines_use_up_a_players_budget_sooner(clock):
    def commands_let_in(line):
        scheduler = Scheduler(Limits(allowance=9.05))
        with suppress(Refusal):
            for let_in in count():  # noqa: B007
                scheduler.begin("ann", line)
        return let_in

    # 0.1 s a command, and 5 ms for each character past the thirtieth.
    assert (commands_let_in("100 40"), commands_let_in("x" * 430)) == (91, 5)


@pytest.mark.parametrize(("typists", "keys"), [(["ann"] * 30, 6), (range(30), 18)])
def test_suggestions_run_out_without_using_up_commands(clock, typists, keys):
    """Each of these keys costs 0.53 s, of a player's 3 or everybody's 9."""
    scheduler, answered = Scheduler(Limits(allowance=9.1)), 0
    for typist in typists:
        with suppress(Refusal), scheduler.typing(typist, "x" * 55):
            answered += 1
    assert (answered, scheduler.budgets.used(typist)) == (keys, 0)


async def test_pictures_are_drawn_one_at_a_time_since_matplotlib_needs_that():
    scheduler, go = Scheduler(Limits()), threading.Event()
    drawing = [scheduler.draw(lambda: go.wait(60) and threading.get_ident()) for _ in range(3)]
    threads = asyncio.gather(*drawing)
    await settle()
    go.set()
    assert len(set(await threads)) == 1


async def test_work_that_has_left_its_slot_queues_again():
    scheduler = Scheduler(Limits(slots=1))
    work, entered = Work(scheduler, "ann"), []

    async def enter():
        async with work.admitted():
            entered.append(True)

    await enter()
    (other,) = await jobs(scheduler, "bob")
    again = asyncio.create_task(enter())
    await settle()
    assert len(entered) == 1
    await other.finish()
    await again
