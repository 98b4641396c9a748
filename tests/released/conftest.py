import pytest

from tests.released.board import BOARD_DATA, build_tables
from tests.released.server import DATA, build_server, copy_database


@pytest.fixture
async def server(club, tmp_path, undrawn):
    """Today's bot, started on a copy of the first release's database."""
    built = build_server(club)
    copy_database(DATA, tmp_path / "risk.db")
    await club.restart()
    await club.store.sweep()  # which opens and migrates the file, as `riskbot serve` does
    return built


@pytest.fixture
async def tables(club, tmp_path, undrawn):
    """The same, with the database of the release that brought the board."""
    built = build_tables(club)
    copy_database(BOARD_DATA, tmp_path / "risk.db")
    await club.restart()
    await club.store.sweep()  # which opens and migrates the file, as `riskbot serve` does
    return built
