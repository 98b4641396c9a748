"""Board games, controls and `--json` replies of commit aec10cc, today. Effects, never wording.

make_board_data.py says how they were made. What each is expected to do is what it did then.
"""

import asyncio
import json
import shlex

import pytest

from tests.bot.commands.board.table import Table
from tests.released.board import BOARD_DATA, lasting, use
from tests.released.promises import as_released
from tests.released.server import copy_database
from tests.replies.figures import win


def rows(name):
    return [json.loads(line) for line in (BOARD_DATA / name).read_text().splitlines()]


EXPORT = json.loads((BOARD_DATA / "export.json").read_bytes())
POSITIONS = json.loads((BOARD_DATA / "positions.json").read_bytes())
CONTROLS = rows("controls.jsonl")


async def exported(club, tables):
    answer = await club.say("/log server export", tables.ann, tables.casual)
    return await answer.file("riskbot-log.json")


@pytest.fixture
def table_in(club, tables, monkeypatch):
    def table_in(channel):
        table = Table(club, monkeypatch, getattr(tables, channel))
        table.players = [tables.ann, tables.bob, tables.cat][: len(POSITIONS[channel]["hands"])]
        return table

    return table_in


async def test_every_entry_and_game_exports_as_it_did(club, tables):
    today = json.loads(await exported(club, tables))
    assert len(EXPORT["channels"]) == 3
    assert as_released(today["channels"], EXPORT["channels"]) == EXPORT["channels"]


def test_the_export_verifies(riskbot):
    run = riskbot("verify", BOARD_DATA / "export.json", "--json")
    attacks = [
        sum(entry["kind"] == "invade" for entry in channel["entries"])
        for channel in EXPORT["channels"]
    ]
    expected = {"verified": True, "sealed": attacks[0] + attacks[1], "replayed": attacks[2]}
    assert (run.status, as_released(json.loads(run.out), expected)) == (0, expected)


@pytest.mark.parametrize("channel", POSITIONS)
async def test_a_stored_game_replays_to_the_position_that_it_had(table_in, channel):
    table = table_in(channel)
    position = table.position
    assert any(move.endswith("skipped") for move in table.moves)
    assert POSITIONS[channel] == {
        "seat": position.turn.seat,
        "winner": position.winner,
        "owners": dict(position.owners),
        "armies": dict(position.armies),
        "hands": [
            [card.territory or "wild" for card in position.hand(seat)]
            for seat in range(len(table.players))
        ],
    }


@pytest.mark.parametrize("channel", ["placing", "attacking"])
async def test_a_running_game_is_played_on_and_verifies(
    club, tables, table_in, channel, riskbot, tmp_path
):
    table = table_in(channel)
    turn = table.position.turn.number
    await table.play(lambda position: position.turn.number == turn + 2 or position.winner)
    await table.end()
    export = await table.say("/log export", tables.ann)
    (tmp_path / "now.json").write_bytes(await export.file("riskbot-log.json"))
    verdict = json.loads((await asyncio.to_thread(riskbot, "verify now.json --json")).out)
    attacks = sum(" attack " in move for move in table.moves)
    assert (verdict["verified"], verdict["replayed"], verdict["sealed"]) == (True, attacks, 0)


@pytest.mark.parametrize("control", CONTROLS, ids=lambda one: f"{one['channel']} {one['id']}")
async def test_a_posted_control_does_what_it_did(club, tables, control):
    if "game skip" in control["id"]:  # which now waits for a reminder, and a quarter of the limit
        await club.tick(24)
    then, today = control["effect"], await use(club, tables, control)
    if then["moves"] == [
        "seat 2 skipped"
    ]:  # its player had moved, which no longer counts as a miss
        then = then | {"moves": ["seat 2 overran", "seat 2 done"]}
    if control["id"].startswith("menu0:public:attack"):  # under 75%, it now asks first
        assert (today["moves"], today["private"], today["only_a_line"]) == ([], True, False)
        return
    if control["id"].startswith("replace:plan go"):  # it makes that move, and now plays on
        today["moves"] = today["moves"][:1]
    elif " go " in control["id"]:  # no such button is posted now, and it moves nothing
        assert (today["moves"], today["private"]) == ([], True)
        return
    assert (today["moves"], today["seated"]) == (then["moves"], then["seated"])
    assert today["private"] == then["private"]
    if not then["moves"]:
        assert not today["only_a_line"]  # as a refusal is
        assert today["map"] >= then["map"]
        for option in set(then["options"]) - set(today["options"]):
            is_a_button = any(each.endswith(f" {option}") for each in today["buttons"])
            assert is_a_button or is_hopeless(option, control["channel"]), option


def is_hopeless(attack, channel):
    armies = {name.lower(): count for name, count in POSITIONS[channel]["armies"].items()}
    source, target = attack.split(" > ")
    return win(f"{armies[source]} {armies[target]}") < 0.1


def test_the_terminal_goes_on_with_a_game_and_gives_the_same_json(riskbot, tmp_path, undrawn):
    copy_database(BOARD_DATA, tmp_path / "risk.db")
    for line, then in rows("terminal.jsonl"):
        run = riskbot(*shlex.split(line), "--json")
        assert run.status == 0, (line, run)
        if line in ("plan", "plan defend"):  # the advice is better now, so only its shape stays
            assert set(then) <= set(json.loads(run.out))
            continue
        assert as_released(lasting(json.loads(run.out)), then) == then, line


async def test_a_running_game_is_relaxed_and_is_not_announced_again(club, tables, table_in):
    table = table_in("placing")
    moves, ((started,),) = (
        table.moves,
        club.sql("SELECT max(time) FROM entries WHERE channel = ?", table.channel.id),
    )
    club.ahead = started - club.now()
    assert await club.tick(channel=table.channel) == []
    (reminder,) = await club.tick(100, table.channel)
    assert (f"<@{table.mover.id}>" in reminder.headline, "Skip" in reminder.buttons) == (True, True)
    assert (await club.tick(1000, table.channel), table.moves) == ([], moves)


async def test_a_turn_that_had_not_been_told_is_told_after_the_upgrade(club, tables, table_in):
    table = table_in("placing")
    await club.store.close()
    copy_database(BOARD_DATA, club.store.path)
    ((last,),) = club.sql(
        "SELECT max(number) FROM entries WHERE channel = ? AND move LIKE '% done'", table.channel.id
    )
    club.sql("DELETE FROM entries WHERE channel = ? AND number > ?", table.channel.id, last)
    club.sql("UPDATE games SET untold = 9 WHERE channel = ?", table.channel.id)
    await club.restart()
    (turn,) = await club.tick(channel=table.channel)
    assert f"<@{table.mover.id}>, **your turn**" in turn.headline
