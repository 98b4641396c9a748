"""Commits in groups: the writes that arrive during one wait for the disk share the next."""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from time import monotonic
from typing import NamedTuple

from bot.log.errors import StoreError
from bot.log.store.connections import Connections, transaction
from bot.log.store.file import code_of

OUR_MISTAKES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
_LARGEST_GROUP = 100

Rows = list[sqlite3.Row]


class _Write(NamedTuple):
    sql: str
    values: Mapping[str, object]
    committed: asyncio.Future[Rows]


class Commits:
    def __init__(self, writer: Connections) -> None:
        self.latest = monotonic()
        self._writer = writer
        self._waiting: list[_Write] = []
        self._committing: asyncio.Task[None] | None = None
        self._stopped = False

    async def write(self, sql: str, values: Mapping[str, object]) -> Rows:
        """Gives the statement's rows once it is on the disk. If this raises, it had no effect."""
        write = _Write(sql, values, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if not self._committing or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return await write.committed

    def stop(self) -> None:
        """Refuse every write that is not yet on its way to the disk."""
        self._stopped = True

    async def _commit_all(self) -> None:
        while group := self._waiting[:_LARGEST_GROUP]:
            del self._waiting[:_LARGEST_GROUP]
            for write, outcome in zip(group, await self._outcomes(group), strict=True):
                if write.committed.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    write.committed.set_exception(outcome)
                else:
                    write.committed.set_result(outcome)
            self.latest = monotonic()

    async def _outcomes(self, group: Sequence[_Write]) -> Sequence[Rows | Exception]:
        if self._stopped:
            return [StoreError("is closing for a restart", "") for _ in group]
        try:
            return await self._writer.run(partial(_commit, group))
        except Exception as error:
            return [error] * len(group)


def _commit(group: Sequence[_Write], file: sqlite3.Connection) -> list[Rows | Exception]:
    with transaction(file) if len(group) > 1 else nullcontext():  # a statement is one by itself
        return [_outcome(write, file) for write in group]


def _outcome(write: _Write, file: sqlite3.Connection) -> Rows | Exception:
    """SQLite undoes a faulty statement alone, so the rest of its group can go on."""
    try:
        return file.execute(write.sql, write.values).fetchall()
    except Exception as error:
        of_the_file = code_of(error) not in (0, *OUR_MISTAKES)
        if of_the_file or not file.in_transaction:
            raise
        return error
