"""One connection behind one lock. It opens when needed, so it recovers from a fault by itself."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from time import monotonic
from typing import Self, TypeVar

import aiosqlite

from bot.log.errors import StoreError
from bot.log.store.file import (
    APPLICATION_ID,
    MIGRATIONS,
    code_of,
    fault,
    inspect,
    prepare,
    statements,
)
from bot.messages import alias

T = TypeVar("T")

PATIENCE = 3.0  # seconds to wait for another program's lock
_QUICK_TO_CHECK = 20_000_000  # bytes; a larger file is read through only by `serve` and `doctor`
_OUR_MISTAKES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
_NEEDS_REOPENING = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, path: Path, thorough: bool = False) -> None:
        self.path = path
        self._thorough = thorough
        self._connection: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()
        self._next_sweep = 0.0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        async with self._lock:
            file, self._connection = self._connection, None
            if file:
                await file.close()

    async def rows(self, sql: str, **values: object) -> list[sqlite3.Row]:
        """Run one statement, which is a transaction of its own."""

        async def attempt() -> list[sqlite3.Row]:
            async with self._lock:
                file = await self._connected()
            # Nothing runs between leaving the lock and joining aiosqlite's queue, so this can't
            # land inside a transaction. Waiting outside lets the next statement queue up too.
            return list(await file.execute_fetchall(sql, values))

        return await self._patiently(attempt)

    async def erase(self, script: list[str], values: Mapping[str, object]) -> None:
        """Run these as one transaction, then `sweep`."""

        async def job(file: aiosqlite.Connection) -> None:
            before = file.total_changes
            await file.execute_fetchall("BEGIN IMMEDIATE")
            for sql in script:
                await file.execute_fetchall(sql, values)
            if file.total_changes > before:
                await file.execute_fetchall("INSERT INTO unswept VALUES (strftime('%s'))")
            await file.commit()

        await self._alone(job)
        await self.sweep()

    async def sweep(self) -> None:
        """Rewrite the file and empty its WAL, if anything was erased.

        `secure_delete` is not enough: a page that was once split keeps stale copies of its rows.
        Everything else waits meanwhile, so sweeps are spaced to take a tenth of the time at most.
        """

        async def job(file: aiosqlite.Connection) -> None:
            if not await file.execute_fetchall("SELECT 1 FROM unswept"):
                return
            start = monotonic()
            # VACUUM's copy would go to /var/tmp, which may be small, in memory or not encrypted.
            # The pragma is deprecated, but SQLITE_TMPDIR is read once, before the path is known.
            folder = str(self.path.resolve().parent).replace("'", "''")
            await file.execute_fetchall(f"PRAGMA temp_store_directory = '{folder}'")
            await file.execute_fetchall("VACUUM")
            self._next_sweep = start + 10 * (monotonic() - start)
            await file.execute_fetchall(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
            (emptied,) = await file.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            await file.execute_fetchall("PRAGMA busy_timeout = 0")
            if emptied["busy"]:
                raise StoreError("is being read by another program", "Close that program.")
            await file.execute_fetchall("DELETE FROM unswept")

        await asyncio.sleep(self._next_sweep - monotonic())
        await self._alone(job)

    async def _alone(self, job: Callable[[aiosqlite.Connection], Awaitable[None]]) -> None:
        """Run several statements with no others between them."""

        async def attempt() -> None:
            async with self._lock:
                file = await self._connected()
                try:
                    await job(file)
                finally:
                    await file.rollback()  # of whatever was not committed

        await self._patiently(attempt)

    async def _patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Wait for another program's lock outside our own, so that reads go on meanwhile."""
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
                    raise fault(error) from error
            await asyncio.sleep(pause := min(1.5 * pause, 0.05))

    async def _connected(self) -> aiosqlite.Connection:
        self._connection = self._connection or await _connect(self.path, self._thorough)
        self._thorough = False
        return self._connection


async def _connect(path: Path, thorough: bool) -> aiosqlite.Connection:
    prepare(path)
    version = await asyncio.to_thread(
        inspect, path, thorough or path.stat().st_size < _QUICK_TO_CHECK
    )
    file = await aiosqlite.connect(path, timeout=0, isolation_level=None)
    try:
        file.row_factory = sqlite3.Row
        await file.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000;"
        )
        await file.create_function("alias", 1, alias, deterministic=True)  # for migration 002
        while version < len(MIGRATIONS):
            version = await _migrate(file, version)
    except BaseException:
        await file.close()
        raise
    return file


async def _migrate(file: aiosqlite.Connection, version: int) -> int:
    """Apply the next migration, unless another process just has."""
    await file.execute_fetchall("BEGIN IMMEDIATE")
    ((found,),) = await file.execute_fetchall("PRAGMA user_version")
    if found == version:
        found += 1
        # `executescript` would commit first, so the statements go one by one.
        for sql in statements(MIGRATIONS[version]):
            await file.execute_fetchall(sql)
        await file.execute_fetchall(f"PRAGMA application_id = {APPLICATION_ID}")
        await file.execute_fetchall(f"PRAGMA user_version = {found}")
    await file.commit()
    return int(found)
