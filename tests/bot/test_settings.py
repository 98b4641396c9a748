"""`.env` as people save it, and `riskbot doctor`."""

import logging
import os
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from bot.config import Settings, SettingsError, read_settings
from bot.log.store.file import MIGRATIONS
from tests.fake_discord import ROOT, TOKEN

CLEAN = f"DISCORD_TOKEN={TOKEN}\nRISKBOT_DB=~/my log.db\nRISKBOT_LOG_LEVEL=DEBUG\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r").encode(),
        f"# メモ、たなか\n{CLEAN}".encode("shift-jis"),  # has bytes that cp1252 lacks
        f"DISCORD_TOKEN=\n{CLEAN}".encode(),
        CLEAN.replace(TOKEN, f'"{TOKEN}\n"').encode(),
        f"# café\n{CLEAN}".encode("cp1252"),
        CLEAN.replace("=", '="').replace("\n", '"\n').encode(),
        CLEAN.replace("=", "=“").replace("\n", "”\n").encode(),
        CLEAN.replace("=", "=“").replace("\n", "”\n").encode("cp1252"),
        ("export " + CLEAN.strip().replace("\n", "\nexport ")).encode(),
        CLEAN.replace("=", " = ").replace("\n", "  # a comment\n\n  ").encode(),
        CLEAN.replace("TOKEN=", "TOKEN=Bot ").replace("DEBUG", "debug").encode(),
        CLEAN.replace("~", "$HOME").encode(),
        f"#DISCORD_TOKEN\nanother program's line\ngröße=1\n{CLEAN}".encode(),
    ],
    ids=lambda _: "",
)
def test_every_way_of_saving_gives_the_same_settings(saved, monkeypatch, caplog):
    monkeypatch.delenv("RISKBOT_DB")
    Path(".env").write_bytes(saved)
    assert read_settings() == Settings(TOKEN, Path.home() / "my log.db", logging.DEBUG)
    assert TOKEN not in repr(read_settings())
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_one_accented_letter_in_a_short_file_is_read_rightly(encoding, monkeypatch):
    monkeypatch.delenv("RISKBOT_DB")
    names = ["José", "Müller", "Åsa", "Søren", "niño", "Straße", "Þór", "l’été"]
    layouts = [
        "RISKBOT_DB={}",
        "RISKBOT_DB=“{}”\r\n",
        "# é\nRISKBOT_DB={}\n",
        CLEAN + "RISKBOT_DB={}",
    ]
    for name, layout in product(names, layouts):
        Path(".env").write_bytes(layout.format(f"/home/{name}/risk.db").encode(encoding))
        assert read_settings().database == Path(f"/home/{name}/risk.db")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f'DISCORD_TOKEN="{TOKEN}\n'.encode(), "no quote left open"),
        (f"DISCORD_TOKEN: {TOKEN}\n".encode(), "DISCORD_TOKEN=value"),
        (b"RISKBOT_LOG_LEVEL=loud", "must be one of"),
        (b'RISKBOT_DB="C:\\temp\\risk.db"', "Use / in place of"),
        ("RISKBOT_DB=José.db".encode("cp1252"), "save .env as UTF-8"),
        ("RISKBOT_DB=/игра".encode("cp1251"), "save .env as UTF-8"),
        ("RISKBOT_DB=/たなか.db".encode("shift-jis"), "save .env as UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "two encodings"),
        (b"# mine\n" + CLEAN.encode("utf-16-le"), "two encodings"),
        (b"# mine\r\n" + CLEAN.encode("utf-16-le"), "two encodings"),
        (b"RISKBOT_DB=mine.db\r\n" + CLEAN.encode("utf-16-le"), "two encodings"),  # PowerShell's >>
        (CLEAN.encode("utf-16") + b"RISKBOT_DB=mine.db\r\n", "two encodings"),
        (f'DISCORD_TOKEN=\nDISCORD_TOKEN="{TOKEN}\n'.encode(), "no quote left open"),
        (f"set DISCORD_TOKEN={TOKEN}\n".encode(), "DISCORD_TOKEN=value"),
        (b"RISKBOT_DB\n", "RISKBOT_DB=value"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_refused_without_quoting_it(saved, cause, monkeypatch):
    monkeypatch.delenv("RISKBOT_DB")
    Path(".env").write_bytes(saved)
    with pytest.raises(SettingsError, match=cause) as error:
        read_settings()
    assert TOKEN not in str(error.value)


def test_the_environment_comes_before_the_file_and_the_example_sets_nothing(monkeypatch, tmp_path):
    Path(".env").write_text(CLEAN)
    assert read_settings().database == tmp_path / "risk.db"
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes())
    monkeypatch.delenv("RISKBOT_DB")
    settings = read_settings()
    assert (settings.token, settings.database.name, settings.log_level) == (
        "",
        "riskbot.db",
        logging.INFO,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
def test_a_path_that_the_locale_cannot_write_is_refused(monkeypatch):
    monkeypatch.delenv("RISKBOT_DB")
    Path(".env").write_bytes("RISKBOT_DB=José.db".encode())
    ascii_only = {**os.environ, "PYTHONPATH": str(ROOT), "LC_ALL": "C", "PYTHONUTF8": "0"}
    run = subprocess.run([sys.executable, "-m", "bot", "roll"], env=ascii_only, capture_output=True)
    assert (run.returncode, b"LC_ALL=C.UTF-8" in run.stderr) == (78, True)


def test_no_name_makes_sqlite_keep_the_log_in_memory(riskbot, monkeypatch):
    monkeypatch.setenv("RISKBOT_DB", ":memory:")
    riskbot("roll")
    assert "#2 " in riskbot("roll").out


def test_the_doctor_passes_a_good_set_up_and_changes_nothing(riskbot, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "will be created" in riskbot("doctor").out
    assert not Path("risk.db").exists()
    riskbot("roll")
    before = Path("risk.db").read_bytes()
    run = riskbot("doctor")
    assert (run.status, f"intact and writable, at version {len(MIGRATIONS)}" in run.out) == (
        0,
        True,
    )
    assert Path("risk.db").read_bytes() == before
    assert TOKEN not in run.out


@pytest.mark.parametrize(
    ("token", "advice"),
    [
        ("", "no token"),
        ("1234567890123456789", "application's id"),
        ("x" * 32, "client secret"),
        (TOKEN[:30], "three parts"),
    ],
)
def test_the_doctor_knows_what_was_pasted_for_the_token(riskbot, monkeypatch, token, advice):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    run = riskbot("doctor")
    assert (run.status, advice in run.err) == (1, True)


def test_the_doctor_names_each_fault_of_the_database(riskbot, monkeypatch):
    riskbot("roll")
    Path("risk.db").chmod(0o644)
    assert "chmod 600" in riskbot("doctor").err
    with closing(sqlite3.connect("risk.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in riskbot("doctor").err
        other.executescript("PRAGMA user_version = 99")
    assert "Upgrade riskbot" in riskbot("doctor").err
    monkeypatch.setenv("RISKBOT_DB", "risk.db/inside.db")
    assert "can't write in" in riskbot("doctor").err


@pytest.mark.parametrize(("command", "status"), [("doctor", 1), ("roll", 1), ("serve", 78)])
def test_an_old_sqlite_is_named_before_any_log_is_made(riskbot, monkeypatch, command, status):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr("bot.discord_app.client.RiskBot.start", None)  # it must not get that far
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    run = riskbot(command)
    assert run.status == status
    assert "needs SQLite 3.35 or later, and this Python has 3.34.1" in " ".join(run.err.split())
    assert not Path("risk.db").exists()


def test_sqlite_3_35_is_enough(riskbot, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert riskbot("roll").status == 0


def test_procfile_hosts_are_given_the_oldest_python_that_the_project_supports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">={(ROOT / '.python-version').read_text().strip()}"


@pytest.mark.parametrize("name", ["€5", "🎲.db", "é", "Ã©.db", "игра.db", "漢字"])
def test_a_path_in_utf_8_is_never_taken_for_another_code_page(name, monkeypatch):
    monkeypatch.delenv("RISKBOT_DB")
    Path(".env").write_bytes(f"RISKBOT_DB={name}".encode())
    assert read_settings().database.name == name
