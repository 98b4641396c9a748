"""How the files in tests/data/released_table were made.

This file was copied into a checkout of commit ea0af3d, and pytest was run on it. Files made by any
later code would prove nothing, so they are never made again.
"""

import json

from tests.bot.commands.board.table import Table
from tests.released.board import BOARD_DATA, build_tables

TABLE_DATA = BOARD_DATA.with_name("released_table")


def facts(position):
    """What a replay must come to."""
    return {
        "turn": position.turn.number,
        "seat": position.turn.seat,
        "winner": position.winner,
        "won_by": position.result and position.result.won_by.value,
        "capitals": list(position.capitals),
        "missions": [seat.mission and seat.mission.put_out for seat in position.seats],
        "continents": [seat.mission and list(seat.mission.continents) for seat in position.seats],
        "owners": dict(position.owners),
        "armies": dict(position.armies),
        "hands": [[card.territory or "wild" for card in seat.hand] for seat in position.seats],
    }


async def test_make(club, monkeypatch, undrawn):
    club.env.backend.advance_clock(86_400)  # so that no test draws one of these ids again
    server = build_tables(club)

    running = Table(club, monkeypatch, server.placing)
    running.players = [server.ann]
    await running.say("/game start solo missions 3 normal # Friday", server.ann)
    await running.play(lambda position: position.turn.number > 9)
    assert running.position.winner is None

    finished = Table(club, monkeypatch, server.finished)
    await finished.begin(3, "capitals", players=[server.ann, server.bob, server.cat])
    await finished.play(lambda position: position.turn.number == 3)
    await club.tick(19, server.finished)
    await club.tick(7, server.finished)
    assert any(move.endswith("missed") for move in finished.moves)
    await finished.play(lambda position: position.winner is not None)
    assert finished.position.result.won_by == "capitals"

    TABLE_DATA.mkdir(exist_ok=True)
    export = await club.say("/log server export", server.ann, server.casual)
    (TABLE_DATA / "export.json").write_bytes(await export.file("riskbot-log.json"))
    (TABLE_DATA / "risk.db").unlink(missing_ok=True)
    club.sql("VACUUM INTO ?", str(TABLE_DATA / "risk.db"))
    positions = {table.channel.name: facts(table.position) for table in (running, finished)}
    (TABLE_DATA / "positions.json").write_text(json.dumps(positions, indent=1) + "\n")
