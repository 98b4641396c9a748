"""One connection behind one lock. It opens when needed, so it recovers from a fault by itself."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from time import monotonic
from typing import Any, Self, TypeVar

import aiosqlite

from bot.store.file import APPLICATION_ID, MIGRATIONS, StoreError, code_of, fault, inspect

T = TypeVar("T")

PATIENCE = 3.0  # seconds to wait for another program's lock
_QUICK_TO_CHECK = 20_000_000  # bytes; a larger file is read through only by `serve` and `doctor`
_NEEDS_REOPENING = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, path: Path, thorough: bool = False) -> None:
        self.path = path
        self._thorough = thorough
        self._connection: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._lock:
            await self._disconnect()

    async def rows(self, sql: str, **values: object) -> list[sqlite3.Row]:
        """Run one statement, which is a transaction of its own."""
        return list(await self._use(lambda file: file.execute_fetchall(sql, values)))

    async def erase(self, statements: list[str], values: Mapping[str, Any]) -> None:
        """Run these as one transaction, then `sweep`."""

        async def job(file: aiosqlite.Connection) -> None:
            before = file.total_changes
            await file.execute_fetchall("BEGIN IMMEDIATE")
            for sql in statements:
                await file.execute_fetchall(sql, values)
            if file.total_changes > before:
                await file.execute_fetchall("INSERT INTO unswept VALUES (strftime('%s'))")
            await file.commit()

        await self._use(job)
        await self.sweep()

    async def sweep(self) -> None:
        """Rewrite the file and empty its WAL, if anything was erased.

        `secure_delete` is not enough: a page that was once split keeps stale copies of its rows.
        """

        async def job(file: aiosqlite.Connection) -> None:
            if not await file.execute_fetchall("SELECT 1 FROM unswept"):
                return
            await file.execute_fetchall("VACUUM")
            await file.execute_fetchall(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
            (emptied,) = await file.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            await file.execute_fetchall("PRAGMA busy_timeout = 0")
            if emptied["busy"]:
                raise StoreError("is being read by another program", "Close that program.")
            await file.execute_fetchall("DELETE FROM unswept")

        await self._use(job)

    async def _use(self, job: Callable[[aiosqlite.Connection], Awaitable[T]]) -> T:
        """Waiting for another program happens outside our lock, so that reads go on meanwhile."""
        deadline = None
        while True:
            try:
                async with self._lock:
                    return await self._attempt(job)
            except (sqlite3.Error, OSError) as error:
                if code_of(error) == sqlite3.SQLITE_ERROR or isinstance(
                    error, sqlite3.IntegrityError | sqlite3.ProgrammingError
                ):
                    raise  # our mistake, not the file's
                deadline = deadline or monotonic() + PATIENCE
                if code_of(error) != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                    raise fault(error) from error
            await asyncio.sleep(0.01)

    async def _attempt(self, job: Callable[[aiosqlite.Connection], Awaitable[T]]) -> T:
        ready = self._connection is not None
        try:
            file = self._connection or await self._connect()
            ready = True
            return await job(file)
        except BaseException as error:
            if not ready or code_of(error) in _NEEDS_REOPENING:
                await self._disconnect()
            elif self._connection:
                await self._connection.rollback()
            raise

    async def _connect(self) -> aiosqlite.Connection:
        if not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        thorough = self._thorough or self.path.stat().st_size < _QUICK_TO_CHECK
        version = await asyncio.to_thread(inspect, self.path, thorough)
        self._thorough = False
        file = self._connection = await aiosqlite.connect(
            self.path, timeout=0, isolation_level=None
        )
        file.row_factory = sqlite3.Row
        await file.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000;"
        )
        while version < len(MIGRATIONS):
            version = await _migrate(file, version)
        return file

    async def _disconnect(self) -> None:
        file, self._connection = self._connection, None
        if file:
            await file.close()


async def _migrate(file: aiosqlite.Connection, version: int) -> int:
    """Apply the next migration, unless another process just has."""
    await file.execute_fetchall("BEGIN IMMEDIATE")
    ((found,),) = await file.execute_fetchall("PRAGMA user_version")
    if found == version:
        found += 1
        # `executescript` would commit first, so the statements go one by one.
        for sql in MIGRATIONS[version].split(";\n"):
            await file.execute_fetchall(sql)
        await file.execute_fetchall(f"PRAGMA application_id = {APPLICATION_ID}")
        await file.execute_fetchall(f"PRAGMA user_version = {found}")
    await file.commit()
    return int(found)
