import sqlite3
from contextlib import closing

import pytest

from tests.released.server import DATA, build_server


@pytest.fixture
async def server(club, tmp_path, monkeypatch):
    """Today's bot, started on a copy of the released database."""
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda *_, **__: None)  # for speed
    built = build_server(club)
    with (
        closing(sqlite3.connect(f"{(DATA / 'risk.db').as_uri()}?immutable=1", uri=True)) as old,
        closing(sqlite3.connect(tmp_path / "risk.db")) as copy,
    ):
        old.backup(copy)
    await club.restart()
    return built
