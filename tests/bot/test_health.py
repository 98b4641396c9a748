"""`riskbot health`, asked about a real process, and the container's script round that process."""

import asyncio
import json
import os
import re
import shlex
import sqlite3
import subprocess
import time
from contextlib import closing
from itertools import repeat
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import health
from bot.health import Link
from tests.bot.discord_app.test_connection import eventually
from tests.fake_discord import ROOT

PULSE = Path("risk.db-health")


def says(state):
    return lambda: PULSE.exists() and PULSE.read_text() == state


async def test_a_connected_bot_is_healthy_until_it_cannot_write_or_stops(
    far_end, tmp_path, riskbot, monkeypatch
):
    monkeypatch.setattr("bot.log.store.file._HEALTH_PATIENCE", 0.05)
    async with far_end.process(tmp_path) as process:
        await eventually(says("connected"))
        run = riskbot("health --json")
        assert (run.status, json.loads(run.out)["healthy"]) == (0, True)

        with closing(sqlite3.connect("risk.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            run = riskbot("health")
        assert (run.status, "locked" in run.err) == (1, True)
        assert "9 v 4" in await far_end.ask("/attack 9 4")
        process.terminate()
        assert await process.wait() == 0
    run = riskbot("health")
    assert (run.status, "No bot is running" in run.err) == (1, True)


async def test_a_bot_that_is_not_connected_or_was_killed_is_not_healthy(far_end, tmp_path, riskbot):
    far_end.identifies_left = repeat(0)
    async with far_end.process(tmp_path, wait=False):
        await eventually(PULSE.exists)
        run = riskbot("health")
        assert (run.status, "not connected" in run.err) == (1, True)
    PULSE.write_text("connected")
    os.utime(PULSE, (time.time() - 31,) * 2)
    run = riskbot("health --json")
    assert (run.status, json.loads(run.out)["healthy"], "silent" in run.out) == (1, False, True)


def test_a_pulse_dated_in_the_future_is_not_healthy(riskbot):
    riskbot("roll")
    PULSE.write_text("connected")
    assert riskbot("health").status == 0
    os.utime(PULSE, (time.time() + 8 * 3600,) * 2)
    run = riskbot("health")
    assert (run.status, "set back" in run.err) == (1, True)


async def test_the_pulse_follows_the_connection(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "_EVERY", 0.01)
    link = Link.CONNECTED
    reporting = asyncio.create_task(health.keep_reporting(tmp_path / "risk.db", lambda: link))
    await eventually(says("connected"))
    link = Link.CONNECTING
    await eventually(says("connecting"))
    reporting.cancel()


async def test_the_pulse_is_renewed_every_second_until_the_bot_is_connected(tmp_path, monkeypatch):
    async def sleep(seconds):
        waits.append((PULSE.read_text(), seconds))

    waits, states = [], [Link.CONNECTED, Link.CONNECTING]
    monkeypatch.setattr(health, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    with pytest.raises(IndexError):
        await health.keep_reporting(tmp_path / "risk.db", states.pop)
    assert (waits, PULSE.exists()) == ([("connecting", 1), ("connected", 10)], False)


def test_asking_makes_no_log(riskbot):
    assert (riskbot("health").status, list(Path().iterdir())) == (1, [])


@pytest.mark.parametrize(("database", "started"), [("", False), ("/volume/risk.db", True)])
def test_the_procfile_starts_the_bot_only_once_the_log_has_a_place(database, started):
    Path("python").write_text('#!/bin/sh\necho "$@"\n')
    Path("python").chmod(0o700)
    command = shlex.split((ROOT / "Procfile").read_text().removeprefix("worker:"))
    env = {"PATH": f"{Path.cwd()}:{os.defpath}", "RISKBOT_DB": database}
    run = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert (run.returncode == 0, run.stdout == "-m bot serve\n") == (started, started)
    assert ("RISKBOT_DB" in run.stderr and "persistent volume" in run.stderr) != started


def test_the_images_script_is_readable_and_runs_after_a_clone_with_umask_027_and_crlf():
    """There is no container engine in the tests, so this runs the image's one step by itself."""
    (step,) = re.findall(r"RUN (.*serve-or-wait.*)", (ROOT / "Dockerfile").read_text())
    script = (ROOT / "deploy/serve-or-wait.sh").read_bytes()
    Path("serve-or-wait.sh").write_bytes(script.replace(b"\n", b"\r\n"))
    Path("serve-or-wait.sh").chmod(0o640)
    Path("image").mkdir()
    subprocess.run(["sh", "-c", step.replace("/opt/riskbot", "image")], umask=0o022, check=True)
    built = Path("image/serve-or-wait.sh")
    assert (built.read_bytes(), built.stat().st_mode & 0o777) == (script, 0o644)


async def in_the_container(stand_in):
    """The script, with these lines of shell as its `riskbot`."""
    Path("riskbot").write_text(f"#!/bin/sh\n{stand_in}\n")
    Path("riskbot").chmod(0o700)
    return await asyncio.create_subprocess_exec(
        *["sh", ROOT / "deploy/serve-or-wait.sh"],
        env={"PATH": f"{Path.cwd()}:{os.defpath}"},
        stderr=asyncio.subprocess.PIPE,
    )


@pytest.mark.parametrize("status", [0, 1])
async def test_the_container_exits_as_the_bot_does(status):
    assert await (await in_the_container(f"exit {status}")).wait() == status


async def test_after_78_the_container_waits_and_so_is_not_started_again():
    script = await in_the_container("exit 78")
    assert b"Not starting again" in await script.stderr.readline()
    await asyncio.sleep(0.1)
    assert script.returncode is None
    script.terminate()
    await asyncio.wait_for(script.wait(), 60)


async def test_stopping_the_container_lets_the_bot_finish():
    bot = "trap 'sleep 0.1; touch finished; exit 0' TERM; echo up >&2; while :; do sleep 0.05; done"
    script = await in_the_container(bot)
    await script.stderr.readline()
    script.terminate()
    assert (await script.wait(), Path("finished").exists()) == (0, True)
