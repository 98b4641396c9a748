"""A check that the log can be written to, quick enough to make every minute."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.log.store.file import fault

_PATIENCE = 5.0  # seconds to wait for the lock


def check_writable(path: Path) -> None:
    """Begin a write and take it back. Raises StoreError if that can't be done."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=_PATIENCE)) as file:
            file.execute("BEGIN IMMEDIATE")
            file.execute("DELETE FROM unswept WHERE 0")
            file.rollback()
    except sqlite3.Error as error:
        raise fault(error) from None
