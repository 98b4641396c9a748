"""Opening the file: connections that are made when first needed, and the migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.log.store.file import APPLICATION_ID, MIGRATIONS, inspect, prepare, sole_writer, statements
from bot.messages import alias

_QUICK_TO_CHECK = 20_000_000  # bytes; a larger file is read through only by `serve` and `doctor`


class Pool:
    """Lends each connection to one task at a time. They open again after `close`."""

    def __init__(self, size: int, connect: Callable[[], Awaitable[aiosqlite.Connection]]) -> None:
        self._connect = connect
        self._free = asyncio.Semaphore(size)
        self._idle: list[aiosqlite.Connection] = []

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._free:
            idle = self._idle
            file = idle.pop() if idle else await self._connect()
            try:
                yield file
            finally:
                if idle is self._idle:
                    idle.append(file)
                else:  # the pool was closed meanwhile
                    await file.close()

    async def close(self) -> None:
        idle, self._idle = self._idle, []
        for file in idle:
            await file.close()


@asynccontextmanager
async def transaction(file: aiosqlite.Connection) -> AsyncIterator[None]:
    try:
        await file.execute_fetchall("BEGIN IMMEDIATE")
        yield
        await file.commit()
    except BaseException:
        await file.rollback()
        raise


async def reader(path: Path) -> aiosqlite.Connection:
    """A read-only connection to a file that `writer` has accepted."""
    file = await _connect(path)
    await file.execute_fetchall("PRAGMA query_only = ON")
    return file


async def writer(path: Path, thorough: bool) -> aiosqlite.Connection:
    """Make, check and migrate the file, and give the connection that writes to it."""
    prepare(path)
    thorough = thorough or path.stat().st_size < _QUICK_TO_CHECK
    version = await asyncio.to_thread(inspect, path, thorough)
    file = await _connect(path)
    try:
        await file.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000;"
        )
        while version < len(MIGRATIONS):
            with sole_writer(path):
                version = await _migrate(file, version)
    except BaseException:
        await file.close()
        raise
    return file


async def _connect(path: Path) -> aiosqlite.Connection:
    file = await aiosqlite.connect(path, timeout=0, isolation_level=None)
    file.row_factory = sqlite3.Row
    await file.create_function("alias", 1, alias, deterministic=True)  # for migration 002
    return file


async def _migrate(file: aiosqlite.Connection, version: int) -> int:
    """Apply the next migration, unless another process just has."""
    async with transaction(file):
        ((found,),) = await file.execute_fetchall("PRAGMA user_version")
        if found == version:
            found += 1
            # `executescript` would commit first, so the statements go one by one.
            for sql in statements(MIGRATIONS[version]):
                await file.execute_fetchall(sql)
            await file.execute_fetchall(f"PRAGMA application_id = {APPLICATION_ID}")
            await file.execute_fetchall(f"PRAGMA user_version = {found}")
    return int(found)
