import pytest

from tests.released.board import BOARD_DATA, build_tables
from tests.released.server import DATA, build_server, copy_database


@pytest.fixture
def undrawn(monkeypatch):
    """Charts and maps are slow to draw, and nothing here looks at them."""
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda *_, **__: None)
    monkeypatch.setattr("bot.views.map.picture.png", lambda *_, **__: b"\x89PNG")


@pytest.fixture
async def server(club, tmp_path, undrawn):
    """Today's bot, started on a copy of the first release's database."""
    built = build_server(club)
    copy_database(DATA, tmp_path / "risk.db")
    await club.restart()
    return built


@pytest.fixture
async def tables(club, tmp_path, undrawn):
    """The same, with the database of the release that brought the board."""
    built = build_tables(club)
    copy_database(BOARD_DATA, tmp_path / "risk.db")
    await club.restart()
    return built
