"""Where rewriting the log keeps its temporary copy."""

import os
import sqlite3
from contextlib import closing

from bot.log.store import Store


async def test_the_copy_is_made_beside_the_log(tmp_path):
    """SQLite unlinks the copy at once, so all that shows of it is the folder's time."""
    folder = tmp_path / "Ann's logs"
    async with Store(folder / "risk.db") as store:
        await store.sweep()
        with closing(sqlite3.connect(store.path)) as other:
            other.executescript(  # too large for the copy to stay in the page cache
                "CREATE TABLE ballast AS SELECT zeroblob(8000000); INSERT INTO unswept VALUES (1)"
            )
        await store.rows("SELECT 1 FROM unswept")
        os.utime(folder, (0, 0))
        await store.sweep()
        assert folder.stat().st_mtime > 0
