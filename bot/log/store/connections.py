"""Connections to the file, each used on a thread so that the event loop never waits for a disk."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from bot.log.store.file import APPLICATION_ID, MIGRATIONS, inspect, prepare, statements
from bot.messages import alias

T = TypeVar("T")

_QUICK_TO_CHECK = 20_000_000  # bytes; a larger file is read through only by `serve` and `doctor`


class Connections:
    """One for each thread. They open when needed, and again after `close`."""

    def __init__(
        self, threads: Callable[[], ThreadPoolExecutor], connect: Callable[[], sqlite3.Connection]
    ) -> None:
        self._new_threads, self._connect = threads, connect
        self._threads = threads()
        self._idle: list[sqlite3.Connection] = []

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        idle = self._idle

        def with_a_connection() -> T:
            try:
                file = idle.pop()
            except IndexError:
                file = self._connect()
            try:
                return job(file)
            finally:
                idle.append(file)

        return await asyncio.get_running_loop().run_in_executor(self._threads, with_a_connection)

    async def close(self) -> None:
        """Waits for the jobs in hand."""
        threads, self._threads = self._threads, self._new_threads()
        idle, self._idle = self._idle, []

        def finish() -> None:
            threads.shutdown()
            for file in idle:
                file.close()

        await asyncio.to_thread(finish)


@contextmanager
def transaction(file: sqlite3.Connection) -> Iterator[None]:
    file.execute("BEGIN IMMEDIATE")
    with file:
        yield


def reader(path: Path) -> sqlite3.Connection:
    """Of a file that `writer` has accepted."""
    file = _connect(path)
    file.execute("PRAGMA query_only = ON")
    return file


def writer(path: Path, thorough: bool) -> sqlite3.Connection:
    """Makes, checks and migrates the file."""
    prepare(path)
    version = inspect(path, thorough or path.stat().st_size < _QUICK_TO_CHECK)
    file = _connect(path)
    try:
        file.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000;"
        )
        while version < len(MIGRATIONS):
            version = _migrate(file, version)
    except BaseException:
        file.close()
        raise
    return file


def _connect(path: Path) -> sqlite3.Connection:
    file = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    file.row_factory = sqlite3.Row
    file.create_function("alias", 1, alias, deterministic=True)  # for migration 002
    return file


def _migrate(file: sqlite3.Connection, version: int) -> int:
    """Apply the next migration, unless another process just has."""
    with transaction(file):
        ((found,),) = file.execute("PRAGMA user_version")
        if found == version:
            found += 1
            # `executescript` would commit first, so the statements go one by one.
            for sql in statements(MIGRATIONS[version]):
                file.execute(sql)
            file.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            file.execute(f"PRAGMA user_version = {found}")
    return int(found)
