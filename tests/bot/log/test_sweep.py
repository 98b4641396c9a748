"""Where rewriting the log keeps its temporary copy."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.log.store import Store

OPEN_FILES = Path("/proc/self/fd")


@pytest.mark.skipif(not OPEN_FILES.exists(), reason="only Linux shows a file that has no name")
async def test_the_copy_is_made_beside_the_log(tmp_path):
    def note_nameless_files():
        for descriptor in OPEN_FILES.iterdir():
            with suppress(OSError):
                if (file := descriptor.readlink()).name.endswith("(deleted)"):
                    nameless.add(file)

    folder, nameless = tmp_path / "Ann's logs", set()
    async with Store(folder / "risk.db") as store:
        await store.sweep()
        with closing(sqlite3.connect(store.path)) as other:
            other.executescript(  # too large for the copy to stay in the page cache
                "CREATE TABLE ballast AS SELECT zeroblob(8000000); INSERT INTO unswept VALUES (1)"
            )
        note_nameless_files()
        earlier = set(nameless)
        async with store._writer.borrowed() as file:
            await file.set_progress_handler(note_nameless_files, 10)
        await store.sweep()
    assert {file.parent for file in nameless - earlier} == {folder.resolve()}
