"""Reading, writing and erasing. The file opens when needed, so a fault mends by itself.

One connection writes and two read. Writes that arrive during one wait for the disk share the next.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple, Self, TypeVar

import aiosqlite

from bot.log.entries import now
from bot.log.errors import StoreError
from bot.log.store.file import code_of, fault, sole_writer
from bot.log.store.opening import Pool, reader, transaction, writer
from bot.log.uptime import Uptime

log = logging.getLogger(__name__)

T = TypeVar("T")
Rows = list[sqlite3.Row]

PATIENCE = 3.0  # seconds to wait for another program's lock
QUICK_TO_SWEEP = 8_000_000  # bytes; rewriting more would keep rolls waiting for too long
LULL, LATEST_SWEEP = 60.0, 3600.0  # seconds
_LARGEST_GROUP = 100
_UNSWEPT = "SELECT 1 FROM unswept LIMIT 1"
_OUR_MISTAKES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
_NEEDS_REOPENING = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB)


class _Write(NamedTuple):
    sql: str
    values: Mapping[str, object]
    committed: asyncio.Future[Rows]


class Database:
    def __init__(self, path: Path, thorough: bool = False, now: Callable[[], int] = now) -> None:
        self.path = path
        self.now = now  # the time of all that is logged, and of the clock
        self.uptime = Uptime(lambda: self.now())
        self._thorough = thorough
        self._accepted = self._ever_opened = self._stopped = False
        self._writer = Pool(1, self._open)
        self._readers = Pool(2, partial(reader, path))
        self._waiting: list[_Write] = []
        self._committing: asyncio.Task[None] | None = None
        self._last_commit = monotonic()
        self._next_sweep = 0.0
        self._sweeping = asyncio.Lock()
        self._sweep_owed = False
        self._sweeper: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._committing:
            await self._committing
        if self._sweeper and self._sweeper.cancel():
            with suppress(StoreError):  # the bot's next start sweeps too
                await self._patiently(self._rewrite)
        await self.close()

    async def close(self) -> None:
        self._accepted = False
        await self._readers.close()
        await self._writer.close()

    def stop_writing(self) -> None:
        """Refuse every write that is not yet on its way to the disk."""
        self._stopped = True

    async def rows(self, sql: str, **values: object) -> Rows:
        """Run one statement, whole or not at all. If it starts with SELECT or WITH, it reads."""
        reads = sql.lstrip().startswith(("SELECT", "WITH"))
        return await self._patiently(partial(self._read if reads else self._write, sql, values))

    async def all_or_none(self, sql: str, each: Sequence[Mapping[str, object]]) -> Rows:
        """Run a write with each set of values, in one commit. If any gives no row, none is kept."""
        if len(each) == 1:
            return await self.rows(sql, **each[0])
        return await self._patiently(partial(self._write_together, sql, each))

    async def _write_together(self, sql: str, each: Sequence[Mapping[str, object]]) -> Rows:
        self._check_writing()
        async with self._writing() as file, transaction(file):
            rows = [row for values in each for row in await file.execute_fetchall(sql, values)]
            if len(rows) == len(each):
                return rows
            await file.rollback()
            return []

    def _check_writing(self) -> None:
        if self._stopped:
            raise StoreError("is closing for a restart", "")

    async def _read(self, sql: str, values: Mapping[str, object]) -> Rows:
        if not self._accepted:
            async with self._writer.borrowed():  # which checks and migrates the file
                pass
        async with self._readers.borrowed() as file:
            return list(await file.execute_fetchall(sql, values))

    async def _write(self, sql: str, values: Mapping[str, object]) -> Rows:
        """Give the statement's rows once it is on the disk. If this raises, it had no effect."""
        write = _Write(sql, values, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if not self._committing or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return await write.committed

    async def _commit_all(self) -> None:
        while group := self._waiting[:_LARGEST_GROUP]:
            del self._waiting[:_LARGEST_GROUP]
            try:
                outcomes = await self._commit(group)
            except Exception as error:
                outcomes = [error] * len(group)
            for write, outcome in zip(group, outcomes, strict=True):
                if write.committed.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    write.committed.set_exception(outcome)
                else:
                    write.committed.set_result(outcome)
            self._last_commit = monotonic()

    async def _commit(self, group: Sequence[_Write]) -> list[Rows | Exception]:
        self._check_writing()
        async with (
            self._writing() as file,
            transaction(file) if len(group) > 1 else nullcontext(),  # a statement is one by itself
        ):
            return [await _outcome(write, file) for write in group]

    async def erase(
        self, script: Sequence[str], values: Mapping[str, object], slices: Sequence[str] = ()
    ) -> bool:
        """Repeat each of `slices` until it changes nothing, then run `script` as one transaction.

        Rolls go on between slices. False: the file is large, so its `sweep` is still to come.
        """

        async def changes(statements: Sequence[str]) -> bool:
            async with self._writing() as file, transaction(file):
                counts = [(await file.execute(sql, values)).rowcount for sql in statements]
                if any(counts):
                    await file.execute_fetchall("INSERT INTO unswept VALUES (strftime('%s'))")
            return any(counts)

        for sql in slices:
            while await self._patiently(partial(changes, [sql])):
                pass
        await self._patiently(partial(changes, script))
        if self.path.stat().st_size <= QUICK_TO_SWEEP:
            await self.sweep()
            return True
        self._sweep_owed = True
        if not self._sweeper or self._sweeper.done():
            self._sweeper = asyncio.create_task(self._sweep_in_a_lull())
        return False

    async def sweep(self) -> None:
        """Rewrite the file and empty its WAL, if anything was erased.

        `secure_delete` is not enough: a page that was once split keeps stale copies of its rows.
        Writes wait meanwhile, so sweeps are spaced to take a tenth of the time at most.
        """
        async with self._sweeping:
            if await self.rows(_UNSWEPT):
                await asyncio.sleep(self._next_sweep - monotonic())
                await self._patiently(self._rewrite)

    async def _sweep_in_a_lull(self) -> None:
        while self._sweep_owed:
            deadline = monotonic() + LATEST_SWEEP
            while (wait := min(self._last_commit + LULL, deadline) - monotonic()) > 0:
                await asyncio.sleep(wait)
            try:
                self._sweep_owed = False
                await self.sweep()
            except StoreError as error:
                self._sweep_owed = True
                log.warning("An erasure is not complete. %s %s", error.cause, error.remedy)
                await asyncio.sleep(LULL)

    async def _rewrite(self) -> None:
        async with self._writing() as file:
            run = file.execute_fetchall
            if not await run(_UNSWEPT):
                return
            start = monotonic()
            await run("VACUUM")
            self._next_sweep = start + 10 * (monotonic() - start)
            await run(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
            (emptied,) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
            await run("PRAGMA busy_timeout = 0")
            if emptied["busy"]:
                raise StoreError("is being read by another program", "Close that program.")
            await run("DELETE FROM unswept")

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writer.borrowed() as file:
            with sole_writer(self.path):
                yield file

    async def _patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try again while another program has the lock, leaving the connection free meanwhile."""
        deadline, pause = None, 0.005
        while True:
            try:
                return await attempt()
            except (sqlite3.Error, OSError) as error:
                code = code_of(error)
                if code in _OUR_MISTAKES:
                    raise
                again = code == sqlite3.SQLITE_BUSY
                if code in _NEEDS_REOPENING:
                    await self.close()
                    again = deadline is None  # the file may have been mended since it was opened
                deadline = deadline or monotonic() + PATIENCE
                if not again or monotonic() > deadline:
                    self.uptime.interrupt()
                    raise fault(error) from error
            await asyncio.sleep(pause := min(1.5 * pause, 0.05))

    async def _open(self) -> aiosqlite.Connection:
        file = await writer(self.path, self._thorough)
        if not self._ever_opened:
            # VACUUM's copy would go to /var/tmp, which may be small, in memory or not encrypted.
            # The setting is the whole process's, and unsafe to change once a reader is running.
            folder = str(self.path.resolve().parent).replace("'", "''")
            with suppress(sqlite3.OperationalError):  # a read-only folder, where nothing is erased
                await file.execute_fetchall(f"PRAGMA temp_store_directory = '{folder}'")
        self._thorough, self._accepted, self._ever_opened = False, True, True
        return file


async def _outcome(write: _Write, file: aiosqlite.Connection) -> Rows | Exception:
    """Run one write of a group. SQLite undoes a faulty statement alone, so the rest can go on."""
    try:
        return list(await file.execute_fetchall(write.sql, write.values))
    except Exception as error:
        of_the_file = code_of(error) not in (0, *_OUR_MISTAKES)
        if of_the_file or not file.in_transaction:
            raise
        return error
