import gc
import io
import logging
import random
from typing import NamedTuple

import pytest

from bot import cli
from tests.bot.club import open_club
from tests.fake_discord import FakeDiscord


@pytest.fixture(autouse=True, scope="module")
def frozen_heap():
    """Spare the collector all that is loaded so far, as `riskbot serve` does.

    Every chart ends with a full collection, which would otherwise visit every test and library.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """No test sees the developer's settings, token or log."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RISKBOT_DB", str(tmp_path / "risk.db"))
    monkeypatch.setenv("LOGNAME", "ann")
    for name in "DISCORD_TOKEN", "RISKBOT_LOG_LEVEL", "NO_COLOR", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def seeded(request, monkeypatch):
    """The bot's seeds follow from the test's name, so that a freak deal fails always or never."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr("secrets.token_bytes", lambda size=32: chance.randbytes(size))
    monkeypatch.setattr("secrets.randbits", chance.getrandbits)


@pytest.fixture
async def club(tmp_path, caplog):
    async with open_club(tmp_path / "risk.db") as club:
        yield club
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def far_end():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def undrawn(monkeypatch):
    """Charts and maps are slow to draw. This is for tests that don't look at them."""
    monkeypatch.setattr(
        "matplotlib.figure.Figure.savefig", lambda _, file, **__: file.write(b"PNG")
    )
    monkeypatch.setattr("bot.views.map.picture.png", lambda *_, **__: b"\x89PNG")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def riskbot(capsys, monkeypatch):
    """The terminal's entry point. Takes the words as one line, or one by one."""

    def run(*words, typing=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typing))
        try:
            status = cli.main(words[0].split() if len(words) == 1 else list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run
