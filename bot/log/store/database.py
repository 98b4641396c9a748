"""Reading, writing and erasing. The file opens when needed, so a fault mends by itself."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Self, TypeVar

from bot.log.background import background_threads, give_way, in_background
from bot.log.errors import StoreError
from bot.log.store.commits import OUR_MISTAKES, Commits, Rows
from bot.log.store.connections import Connections, reader, transaction, writer
from bot.log.store.file import code_of, fault

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 3.0  # seconds to wait for another program's lock
QUICK_TO_SWEEP = 8_000_000  # bytes; rewriting more would keep rolls waiting for too long
LULL, LATEST_SWEEP = 60.0, 3600.0  # seconds
_UNSWEPT = "SELECT 1 FROM unswept LIMIT 1"
_NEEDS_REOPENING = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, path: Path, thorough: bool = False) -> None:
        self.path = path
        self._thorough = thorough
        self._accepted = False
        self._writer = Connections(partial(ThreadPoolExecutor, 1), self._open)
        self._readers = Connections(partial(ThreadPoolExecutor, 2), partial(reader, path))
        self._background_readers = Connections(
            partial(background_threads, 2), partial(reader, path)
        )
        self._commits = Commits(self._writer)
        self._next_sweep = 0.0
        self._sweeping = asyncio.Lock()
        self._sweep_owed = False
        self._sweeper: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._sweeper and self._sweeper.cancel():
            with suppress(StoreError):  # the bot's next start sweeps too
                await self._alone(self._rewrite)
        await self.close()

    async def close(self) -> None:
        self._accepted = False
        for connections in self._readers, self._background_readers, self._writer:
            await connections.close()

    def stop_writing(self) -> None:
        self._commits.stop()

    async def rows(self, sql: str, **values: object) -> Rows:
        """Run one statement, whole or not at all. If it starts with SELECT or WITH, it reads."""

        async def read() -> Rows:
            if not self._accepted:
                await self._writer.run(lambda _: None)
            readers = self._readers
            if in_background():
                readers = self._background_readers
                await give_way()
            return await readers.run(lambda file: file.execute(sql, values).fetchall())

        reads = sql.lstrip().startswith(("SELECT", "WITH"))
        return await self._patiently(read if reads else partial(self._commits.write, sql, values))

    async def erase(
        self, script: Sequence[str], values: Mapping[str, object], slices: Sequence[str] = ()
    ) -> bool:
        """Repeat each of `slices` until it changes nothing, then run `script` as one transaction.

        Rolls go on between slices. False: the file is large, so its `sweep` is still to come.
        """

        def changes(statements: Sequence[str], file: sqlite3.Connection) -> bool:
            before = file.total_changes
            with transaction(file):
                for sql in statements:
                    file.execute(sql, values)
                if changed := file.total_changes > before:
                    file.execute("INSERT INTO unswept VALUES (strftime('%s'))")
            return changed

        for sql in slices:
            while await self._alone(partial(changes, [sql])):
                pass
        await self._alone(partial(changes, script))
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
                await self._alone(self._rewrite)

    async def _sweep_in_a_lull(self) -> None:
        while self._sweep_owed:
            deadline = monotonic() + LATEST_SWEEP
            while (wait := min(self._commits.latest + LULL, deadline) - monotonic()) > 0:
                await asyncio.sleep(wait)
            try:
                self._sweep_owed = False
                await self.sweep()
            except StoreError as error:
                self._sweep_owed = True
                log.warning("An erasure is not complete. %s %s", error.cause, error.remedy)
                await asyncio.sleep(LULL)

    def _rewrite(self, file: sqlite3.Connection) -> None:
        if not file.execute(_UNSWEPT).fetchall():
            return
        start = monotonic()
        # VACUUM's copy would go to /var/tmp, which may be small, in memory or not encrypted.
        # The pragma is deprecated, but SQLITE_TMPDIR is read once, before the path is known.
        folder = str(self.path.resolve().parent).replace("'", "''")
        file.execute(f"PRAGMA temp_store_directory = '{folder}'")
        file.execute("VACUUM")
        self._next_sweep = start + 10 * (monotonic() - start)
        file.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
        (emptied,) = file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        file.execute("PRAGMA busy_timeout = 0")
        if emptied["busy"]:
            raise StoreError("is being read by another program", "Close that program.")
        file.execute("DELETE FROM unswept")

    async def _alone(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run several statements with no other write between them."""
        return await self._patiently(partial(self._writer.run, job))

    async def _patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Wait for another program's lock here, and not on a thread that others need."""
        deadline, pause = None, 0.005
        while True:
            try:
                return await attempt()
            except (sqlite3.Error, OSError) as error:
                code = code_of(error)
                if code in OUR_MISTAKES:
                    raise
                again = code == sqlite3.SQLITE_BUSY
                if code in _NEEDS_REOPENING:
                    await self.close()
                    again = deadline is None  # the file may have been mended since it was opened
                deadline = deadline or monotonic() + PATIENCE
                if not again or monotonic() > deadline:
                    raise fault(error) from error
            await asyncio.sleep(pause := min(1.5 * pause, 0.05))

    def _open(self) -> sqlite3.Connection:
        file = writer(self.path, self._thorough)
        self._thorough, self._accepted = False, True
        return file
