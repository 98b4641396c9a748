"""Groups of commits, reads beside them, and when an erasure's rewrite comes."""

import asyncio
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from bot.log.store import StoreError, opening
from bot.log.store.database import Database

ADD = "INSERT INTO notes VALUES (:note) RETURNING note"
ERASE = ["DELETE FROM notes WHERE note LIKE 'secret%'"]


class Watched(Database):
    """Its statements are recorded, and `held()` in one of them blocks until `release` is set."""

    def __init__(self, path):
        super().__init__(path)
        self.statements, self.entered, self.release = [], threading.Semaphore(0), threading.Event()

    async def watch(self, connecting):
        file = await connecting
        await file.set_trace_callback(self.statements.append)
        await file.create_function(
            "held", 0, lambda: self.entered.release() or self.release.wait(60)
        )
        return file

    async def hold(self, sql):
        task = asyncio.create_task(self.rows(sql))
        assert await asyncio.to_thread(self.entered.acquire, timeout=60)
        return task

    def notes(self):
        with closing(sqlite3.connect(self.path)) as other:
            return {note for (note,) in other.execute("SELECT note FROM notes")}

    def on_disk(self):
        """Read by another process, because closing the file here would drop SQLite's locks."""
        return subprocess.check_output(["cat", *self.path.parent.glob("risk.db*")])


@pytest.fixture
async def database(tmp_path, monkeypatch):
    watched, connect = Watched(tmp_path / "risk.db"), opening._connect
    monkeypatch.setattr(opening, "_connect", lambda path: watched.watch(connect(path)))
    async with watched:
        await watched.rows("CREATE TABLE notes (note UNIQUE)")
        watched.statements.clear()
        yield watched
        watched.release.set()


async def test_writes_share_a_commit_and_a_faulty_one_fails_alone(database):
    writes = [database.rows(ADD, note=note) for note in ["a", 2**70, "b", "a", "c"]]
    a, too_large, b, twice, c = await asyncio.gather(*writes, return_exceptions=True)
    assert [rows[0]["note"] for rows in (a, b, c)] == ["a", "b", "c"]
    assert (type(twice), type(too_large)) == (sqlite3.IntegrityError, OverflowError)
    assert (database.statements.count("COMMIT"), database.notes()) == (1, {"a", "b", "c"})


async def test_no_write_returns_before_its_group_is_committed(database):
    first = asyncio.create_task(database.rows(ADD, note="a"))
    last = await database.hold("INSERT INTO notes VALUES (held())")
    assert await database.rows("SELECT * FROM notes") == []  # and reads do not wait for it
    assert not first.done()
    database.release.set()
    await first
    assert database.notes() == {"a", 1}
    await last


async def test_a_full_disk_fails_the_whole_group(database):
    await database.rows("PRAGMA max_page_count = 100")
    writes = [database.rows(ADD, note=note) for note in ["a", "x" * 10**6, "b"]]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert all("full or failing" in outcome.cause for outcome in outcomes)
    await database.rows(ADD, note="c")
    assert database.notes() == {"c"}


async def test_a_second_process_may_not_write_until_a_commit_and_its_checkpoint_are_over(
    database, monkeypatch
):
    """SQLite's own lock is free during a checkpoint, as it is during the statement held here."""
    monkeypatch.setattr("bot.log.store.database.PATIENCE", 0.02)
    async with Database(database.path) as terminal:
        outside_the_lock = await database.hold("VALUES (held())")
        with pytest.raises(StoreError, match="locked"):
            await terminal.rows(ADD, note="early")
        assert await terminal.rows("SELECT * FROM notes") == []
        database.release.set()
        await outside_the_lock
        await terminal.rows(ADD, note="late")
    assert database.notes() == {"late"}


async def test_a_long_read_holds_up_neither_writes_nor_short_reads(database):
    long = await database.hold("SELECT held()")
    await database.rows(ADD, note="a")
    assert len(await database.rows("SELECT * FROM notes")) == 1
    assert not long.done()
    database.release.set()
    await long


async def test_stopping_commits_what_has_started_and_refuses_the_rest(database):
    started = await database.hold("INSERT INTO notes VALUES (held())")
    waiting = asyncio.create_task(database.rows(ADD, note="a"))
    await asyncio.sleep(0)
    database.stop_writing()
    database.release.set()
    await started
    with pytest.raises(StoreError, match="restart"):
        await waiting
    assert database.notes() == {1}


async def with_secrets(database):
    notes = [f"{word} {n * 7919 % 1000}" for n in range(1000) for word in ("secret", "kept")]
    await asyncio.gather(*(database.rows(ADD, note=note) for note in notes))


@pytest.fixture
async def large(database, monkeypatch):
    monkeypatch.setattr("bot.log.store.database.QUICK_TO_SWEEP", 0)
    await with_secrets(database)
    return database


async def test_a_small_file_is_rewritten_before_the_erasure_returns(database):
    await with_secrets(database)
    assert await database.erase(ERASE, {}) is True
    assert b"secret" not in database.on_disk()


@pytest.mark.parametrize("wait", ["LULL", "LATEST_SWEEP"])
async def test_a_large_file_is_rewritten_in_a_lull_or_when_none_comes(large, monkeypatch, wait):
    monkeypatch.setattr(f"bot.log.store.database.{wait}", 0.01)
    assert await large.erase(ERASE, {}) is False
    await asyncio.wait_for(large._sweeper, 30)
    assert (b"secret" in large.on_disk(), len(large.notes())) == (False, 1000)


async def test_a_rewrite_that_is_owed_is_done_on_the_way_out(large):
    async with large:
        await large.erase(ERASE, {})
        await large.rows(ADD, note="a roll")
        assert ("VACUUM" in large.statements, len(large.notes())) == (False, 1001)
    assert "VACUUM" in large.statements
    assert b"secret" not in large.on_disk()


async def test_rewrites_are_spaced_to_take_a_tenth_of_the_time(database, monkeypatch):
    now, began, sleep = [1000.0], [], asyncio.sleep

    def two_seconds_each(statement):
        if statement == "VACUUM":
            began.append(now[0])
            now[0] += 2

    async def skip(seconds):
        now[0] += max(0, seconds)
        await sleep(0)

    async with database._writer.borrowed() as file:
        await file.set_trace_callback(two_seconds_each)
    monkeypatch.setattr("bot.log.store.database.monotonic", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", skip)
    for _ in range(3):
        await database.rows(ADD, note="secret")
        await database.erase(ERASE, {})
    assert began == [1000, 1020, 1040]
