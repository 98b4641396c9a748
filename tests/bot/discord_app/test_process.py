"""`riskbot serve` as a real process, with Discord faked on loopback."""

import asyncio
import os
import random
import re
import resource
import sqlite3
import sys
from contextlib import closing
from itertools import product

import pytest

from bot.commands.registry import COMMANDS
from tests.crashes import keep_attacking, kill_under_load, logged, seen
from tests.fake_discord import ROOT, TOKEN
from tests.fake_rest import DROP


async def terminal(*words):
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "bot",
        *words,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.DEVNULL,
    )
    return await process.wait()


async def test_it_registers_invites_answers_and_keeps_its_secrets(far_end, tmp_path):
    async with far_end.process(tmp_path, RISKBOT_LOG_LEVEL="debug") as process:
        await far_end.ask("/game start")
        assert "takes the territory" in await far_end.ask("/attack 100 40")
        process.terminate()
        assert await process.wait() == 0
    output = (tmp_path / "output").read_text()
    assert [command["name"] for command in far_end.commands] == list(COMMANDS)
    assert "client_id=10&scope=bot+applications.commands&permissions=274877959168" in output
    with closing(sqlite3.connect(tmp_path / "risk.db")) as file:
        ((seed,),) = file.execute("SELECT seed FROM games")
    assert not any(secret in output for secret in (TOKEN, seed.hex(), repr(seed), "Traceback"))


@pytest.mark.parametrize(
    ("token", "close_code", "cause"),
    [
        ("", None, "no token"),
        ("wrong", None, "refused the token"),
        ("a b\nc", None, "stray"),
        (TOKEN, 4004, "refused the token"),
    ],
    ids=["missing", "wrong", "mangled", "reset"],
)
async def test_a_bad_token_gets_one_helpful_line_and_no_restart(
    far_end, tmp_path, token, close_code, cause
):
    far_end.close_code = close_code
    settings = {"DISCORD_TOKEN": token, "RISKBOT_LOG_LEVEL": "warning"}
    async with far_end.process(tmp_path, wait=False, **settings) as process:
        assert await asyncio.wait_for(process.wait(), 60) == 78
    (line,) = (tmp_path / "output").read_text().splitlines()
    assert cause in line
    assert "DISCORD_TOKEN" in line


async def test_faults_at_discords_end_never_roll_twice(far_end, tmp_path):
    async with far_end.process(tmp_path):
        await far_end.ask("/game start")
        far_end.faults["callback"].append((404, 10062, False))
        expired = await far_end.say("/attack 9 4")
        await far_end.faults_used()
        for route, fault in [
            ("callback", (429, 0, False)),
            ("callback", (500, 0, False)),
            ("callback", (500, 0, True)),  # it took effect, so the retry is told 40060
            ("edit", (429, 0, False)),
            ("edit", (500, 0, True)),
        ]:
            far_end.faults[route].append(fault)
            assert "9 v 4" in await far_end.ask("/attack 9 4")

        far_end.faults["edit"].append((404, 10015, False))
        unshown = await far_end.say("/attack 9 4")
        await far_end.faults_used()
        await far_end.drop_gateway()
        while not unshown.texts:
            await far_end.deliver(unshown)  # again, as after a resumed session
            await asyncio.sleep(0.1)
        assert "\n#6 " in await unshown.text()
        assert "\n#7 " in await far_end.ask("/attack 9 4")
    assert seen(far_end.calls.values()) == logged(tmp_path)
    assert (expired.texts, far_end.identified) == ([], 1)
    with closing(sqlite3.connect(tmp_path / "risk.db")) as file:
        for interaction, nonce in file.execute("SELECT interaction, nonce FROM entries"):
            assert nonce == far_end.calls[interaction].message
    assert "Traceback" not in (tmp_path / "output").read_text()


async def test_a_dropped_connection_still_shows_the_roll_once(far_end, tmp_path):
    async with far_end.process(tmp_path):
        await far_end.ask("/game start")
        drops = list(product(["callback", "edit"], [False, True]))
        for number, (route, took_effect) in enumerate(drops, 1):
            far_end.faults[route] += [(DROP, 0, took_effect)]
            call = await far_end.say("/attack 900 400")
            assert f"\n#{number} " in await call.text()
            assert (far_end.faults[route], call.follow_ups) == ([], [])
    assert seen(far_end.calls.values()) == logged(tmp_path)
    with closing(sqlite3.connect(tmp_path / "risk.db")) as file:
        nonces = file.execute("SELECT interaction, nonce FROM entries").fetchall()
    assert [far_end.calls[id_].message == nonce for id_, nonce in nonces] == [True] * 4
    assert "Traceback" not in (tmp_path / "output").read_text()


async def test_a_redelivered_roll_shows_the_same_dice(far_end, tmp_path):
    async with far_end.process(tmp_path):
        call = await far_end.say("/attack 1000 900")
        while len(call.texts) < 2:  # a delivery is ignored while the first is still in hand
            await far_end.deliver(call)
            await asyncio.sleep(0.1)
    assert (call.texts[0], len(logged(tmp_path))) == (call.texts[1], 1)


async def test_every_roll_that_was_seen_survives_kill_9(far_end, tmp_path):
    assert await kill_under_load(far_end, tmp_path, rounds=4) >= 4


async def test_sigterm_finishes_the_rolls_in_flight(far_end, tmp_path):
    async with far_end.process(tmp_path) as process:
        calls = [await far_end.say("/attack 1000000 900000", player=n) for n in range(12)]
        await calls[0].text()
        process.terminate()
        assert await process.wait() == 0
    assert len(seen(calls)) == 12
    assert seen(calls) == logged(tmp_path)
    assert not (tmp_path / "risk.db-wal").exists()


async def test_sigterm_on_a_slow_disk_shows_what_is_logged_and_refuses_the_rest(far_end, tmp_path):
    async with far_end.process(tmp_path, "tests.slow_disk") as process:
        calls = [await far_end.say("/attack 30 20", player=n) for n in range(300)]
        while not all(call.acknowledged for call in calls):
            await asyncio.sleep(0.01)
        process.terminate()
        await asyncio.sleep(0.1)
        calls.append(await far_end.say("/attack 30 20"))
        assert await process.wait() == 0
    shown = seen(calls)
    assert shown == logged(tmp_path)
    assert 0 < len(shown) < len(calls)
    for call in calls:
        assert call.id in shown or re.search("(?i)restart.* nothing was rolled", call.texts[-1])
    assert "Traceback" not in (tmp_path / "output").read_text()


async def test_one_players_flood_is_refused_in_private_and_spares_another(far_end, tmp_path):
    async with far_end.process(tmp_path, "tests.slow_disk"):
        flood = [await far_end.say("/attack 30 20") for _ in range(60)]
        assert "9 v 4" in await far_end.ask("/attack 9 4", player=2)
        refused = [call for call in flood if "your last ones" in await call.text()]
    assert 0 < len(refused) <= 60 - 8
    assert all(call.private for call in refused)
    assert len(logged(tmp_path)) == 61 - len(refused)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's files")
async def test_a_full_disk_refuses_rolls_until_there_is_room(far_end, tmp_path):
    async with far_end.process(tmp_path) as process:
        await far_end.ask("/attack 9 4")
        full = (tmp_path / "risk.db-wal").stat().st_size
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (full, -1))
        refusal = (
            "The log's database is on a disk that is full or failing. "
            "Nothing was rolled or changed."
        )
        assert await far_end.ask("/attack 9 4") == refusal
        assert "82.2%" in await far_end.ask("/odds 20 15")
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        assert "\n#2 " in await far_end.ask("/attack 9 4")
    assert seen(far_end.calls.values()) == logged(tmp_path)


async def test_terminals_and_a_backup_share_the_database_with_a_busy_bot(far_end, tmp_path):
    assert await asyncio.gather(*(terminal("roll") for _ in range(3))) == [0] * 3  # each migrates
    async with far_end.process(tmp_path) as process:
        await terminal("game", "start")
        player = asyncio.create_task(keep_attacking(far_end, random.Random(1)))
        (tmp_path / "copy").mkdir()
        jobs = [terminal("attack", "9", "4") for _ in range(5)]
        assert await asyncio.gather(*jobs, terminal("backup", "copy/risk.db")) == [0] * 6
        player.cancel()
        process.terminate()
        await process.wait()
    assert seen(far_end.calls.values()).items() <= logged(tmp_path).items()
    copied = logged(tmp_path / "copy")
    del copied[None]  # the terminal's have no interaction
    assert copied.items() <= logged(tmp_path).items()
    with closing(sqlite3.connect(tmp_path / "risk.db")) as file:
        in_game = file.execute("SELECT number, nonce FROM entries WHERE server = 0 AND game")
        assert in_game.fetchall() == [(n, n) for n in range(4, 9)]
