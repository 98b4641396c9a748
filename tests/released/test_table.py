"""Games of missions and capitals from commit ea0af3d, today. make_table_data.py made them."""

import json

import pytest

from bot.log.audit.verify import verify_files
from tests.bot.commands.board.table import Table
from tests.released.board import build_tables
from tests.released.make_table_data import TABLE_DATA, facts
from tests.released.promises import as_released
from tests.released.server import copy_database

EXPORT = json.loads((TABLE_DATA / "export.json").read_bytes())
POSITIONS = json.loads((TABLE_DATA / "positions.json").read_bytes())


@pytest.fixture
async def server(club, tmp_path, undrawn):
    built = build_tables(club)
    copy_database(TABLE_DATA, tmp_path / "risk.db")
    await club.restart()
    await club.store.sweep()  # which opens and migrates the file, as `riskbot serve` does
    return built


async def test_every_entry_and_game_exports_as_it_did(club, server):
    answer = await club.say("/log server export", server.ann, server.casual)
    today = json.loads(await answer.file("riskbot-log.json"))
    assert len(EXPORT["channels"]) == 2
    assert as_released(today["channels"], EXPORT["channels"]) == EXPORT["channels"]


def test_the_export_verifies_and_gives_the_finished_game_its_result():
    boards = [game.board for game in verify_files(TABLE_DATA / "export.json").games]
    finished = [facts(board.position) for board in boards if board and board.position]
    assert finished == [POSITIONS["finished"]]
    assert finished[0]["won_by"] == "capitals"


@pytest.mark.parametrize("channel", POSITIONS)
async def test_a_stored_game_replays_to_the_position_that_it_had(
    club, server, monkeypatch, channel
):
    table = Table(club, monkeypatch, getattr(server, channel))
    assert facts(table.position) == POSITIONS[channel]


async def test_the_game_against_computers_is_played_on_and_verifies(club, server, monkeypatch):
    table = Table(club, monkeypatch, server.placing)
    table.players = [server.ann]
    turn = POSITIONS["placing"]["turn"]
    await table.play_alone(turns=turn)
    assert table.position.turn.number > turn + 1
    if table.position.winner is None:
        await table.end()
    (game,) = verify_files(await table.exported()).games
    assert game.board.position == table.position
