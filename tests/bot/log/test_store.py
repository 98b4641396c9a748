"""Faults of the real database, backups, migrations and indexes."""

import re
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import pytest

from bot.log.entries import Entry
from bot.log.events import Opened, Retreated, Voided
from bot.log.replay import Replay
from bot.log.store import Store, StoreError, file, opening
from bot.log.store.entries import Appended, Duplicate, Stale
from bot.messages import Channel, Player
from engine import Rules


@contextmanager
def locked(club):
    with closing(sqlite3.connect(club.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(club):
    """Permissions do not bind root. SQLite also takes an unknown write version as read-only."""
    original = club.store.path.read_bytes()
    club.store.path.write_bytes(original[:18] + b"\x03" + original[19:])
    yield
    club.store.path.write_bytes(original)


@pytest.mark.parametrize(("fault", "cause"), [(locked, "is locked"), (read_only, "is read-only")])
async def test_a_fault_refuses_rolls_spares_odds_and_passes_by_itself(
    club, monkeypatch, fault, cause
):
    monkeypatch.setattr("bot.log.store.database.PATIENCE", 0.05)
    battle = await club.say("/battle 30 30")
    await club.store.close()
    with fault(club):
        for refusal in await club.say("/attack 100 40"), await club.press(battle, "Roll"):
            assert cause in refusal.headline
            assert refusal.text.strip().endswith("Nothing was rolled or changed.")
        assert "82.2%" in (await club.say("/odds 20 15")).headline
    assert (await club.press(battle, "Roll")).footer.startswith("#2 ")


async def test_making_the_file_writable_again_is_enough(tmp_path):
    async with Store(tmp_path / "risk.db") as first, Store(tmp_path / "risk.db") as second:
        await first.sweep()
        (tmp_path / "risk.db-shm").chmod(0o400)  # as SQLite leaves it after a read-only spell
        await second.sweep()
        assert (tmp_path / "risk.db-shm").stat().st_mode & 0o777 == 0o600


def damaged(path):
    content = bytearray(path.read_bytes())
    content[8192 : 8192 * 3] = b"\xff" * 8192 * 2
    path.write_bytes(content)


def with_sql(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as other:
            other.executescript(script)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damaged, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: path.write_text("not a database, but somebody's notes" * 9), "is damaged"),
        (with_sql("PRAGMA user_version = 99"), "newer release"),
        (with_sql("PRAGMA application_id = 0; PRAGMA user_version = 0"), "another program"),
    ],
)
def test_a_damaged_newer_or_foreign_file_is_refused_untouched(
    riskbot, monkeypatch, tmp_path, spoil, cause
):
    monkeypatch.setattr("bot.discord_app.client.RiskBot.start", None)  # it must not get that far
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    riskbot("roll")
    spoil(tmp_path / "risk.db")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for words, status in ("attack 9 4", 1), ("serve", 78), ("doctor", 1), ("backup copy.db", 1):
        run = riskbot(words)
        assert (run.status, run.out) == (status, "")
        assert cause in run.err
    assert riskbot("odds 20 15").out.startswith("82.2%")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


async def test_a_migration_applies_whole_or_not_at_all(tmp_path):
    async with Store(tmp_path / "risk.db") as store:
        await store.sweep()
    try:
        file.MIGRATIONS.append("CREATE TABLE later (x);\nCREATE TABLE games (y);\n")
        with pytest.raises(sqlite3.OperationalError, match="games already exists"):
            await store.sweep()
        file.MIGRATIONS[-1] = (
            "CREATE TABLE later (x); -- a comment; with a semicolon\n"
            "CREATE TRIGGER both AFTER INSERT ON later BEGIN\nSELECT 1;\nSELECT ';';\nEND;\n"
        )
        async with store:
            assert (await store.rows("PRAGMA user_version"))[0][0] == len(file.MIGRATIONS)
    finally:
        file.MIGRATIONS.pop()
    with pytest.raises(StoreError, match="newer release"):
        await store.sweep()


@pytest.fixture
async def traced(club, monkeypatch):
    """Every statement that the store runs from now on."""
    asked, connect = [], opening._connect

    async def tracing(path):
        connection = await connect(path)
        await connection.set_trace_callback(asked.append)
        return connection

    monkeypatch.setattr(opening, "_connect", tracing)
    await club.store.close()
    return asked


async def test_no_query_scans_the_entries(club, traced):
    await club.say("/game start")
    battle = await club.say("/battle 30 30 @bob")
    await club.press(battle, "Roll")
    for typed in (
        "/attack 9 4",
        "/void 3",
        "/log",
        "/log me",
        "/log server",
        "/attack 90 1 @bob, 1 @dan",
        "/log server @nobody",
        "/log me Siam",
        "/void last",
        "/log server export",
        "/luck",
        "/game end",
        "/verify 2",
    ):
        await club.say(typed)
    await club.forget()
    queries = {
        sql
        for sql in traced
        if re.match(r"\s*(SELECT|INSERT|UPDATE|WITH)\b.*\bentries\b", sql, re.DOTALL)
        and "vacuum_db" not in sql
    }
    assert len(queries) > 15
    for sql in queries:
        for *_, step in club.sql(f"EXPLAIN QUERY PLAN {sql}"):
            assert not re.match(r"SCAN (entries|e|shares|s)\b(?!.*_with_mentions)", step), sql


def test_a_backup_never_overwrites_and_restores_as_the_docs_say(riskbot):
    assert "no log to back up" in riskbot("backup copy.db").err
    riskbot("attack 9 4")
    assert riskbot("backup copy.db").status == 0
    saved, log = Path("copy.db").read_bytes(), riskbot("log").out
    assert Path("copy.db").stat().st_mode & 0o777 == 0o600
    riskbot("attack 8 3")
    for name, cause in (
        ("copy.db", "already there"),
        ("risk.db", "already there"),
        ("no/dir.db", "can't be written"),
    ):
        assert cause in riskbot("backup", name).err
    assert Path("copy.db").read_bytes() == saved

    for leftover in Path().glob("risk.db*"):
        leftover.unlink()
    shutil.copy("copy.db", "risk.db")
    assert riskbot("log").out == log
    assert "#2 " in riskbot("roll").out


async def test_stored_lines_outlive_the_limits_and_the_players_parser(club, monkeypatch):
    await club.say("/game start risiko")
    await club.say("/attack 900 500, 3 capital")
    await club.say("/roll 3v2 bunker")
    await club.press(await club.say("/battle 700 600"), "Roll")
    for name, module in list(sys.modules.items()):
        for limit in "MAX_ARMIES", "MAX_CAMPAIGN_ARMIES", "MAX_TERRITORIES":
            if name.startswith("engine") and hasattr(module, limit):
                monkeypatch.setattr(module, limit, 1)
    assert "limit" in (await club.say("/attack 9 4")).headline
    assert "900 v 500, 3 capital" in (await club.say("/log")).text
    assert "900 v 500, 3 capital" in (await club.say("/log 1")).text
    assert "ends the game" in (await club.say("/game end")).headline
    assert "**holds**" in (await club.say("/verify 4")).headline


async def test_append_says_why_it_wrote_nothing(tmp_path):
    place, ann = Channel(1, 1), Player("1", "Ann")

    def entry(event, number=0, game=None):
        return Replay(Entry(place, number, 0, ann, "", event, game))

    async with Store(tmp_path / "risk.db") as store:
        append, opened = store.entries.append, Opened("9 4", ())
        assert await append(entry(opened), once=7) == Appended(1)
        assert await append(entry(opened), once=7) == Duplicate(entry(opened, 1).entry)
        assert await append(entry(opened, number=1), once=8) is Stale.NUMBER
        for event in Retreated("9 4", (), 1, 1), Voided(1):
            assert isinstance(await append(entry(event), once=None), Appended)
            assert await append(entry(event), once=None) is Stale.OVERTAKEN
        await store.games.start(place, ann, "", Rules(), bytes(32))
        assert await append(entry(opened), once=None) is Stale.GAME
        assert await store.entries.last_number(place) == 3


@pytest.mark.parametrize(
    ("large", "thorough", "found"), [(False, False, True), (True, False, False), (True, True, True)]
)
async def test_damage_that_no_query_meets_is_found_unless_the_file_is_large_and_haste_is_wanted(
    tmp_path, monkeypatch, large, thorough, found
):
    path = tmp_path / "risk.db"
    async with Store(path) as store:
        await store.rows("CREATE TABLE last_page (unread)")
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    if large:
        monkeypatch.setattr(opening, "_QUICK_TO_CHECK", 1000)
    async with Store(path, thorough) as store:
        with pytest.raises(StoreError, match="is damaged") if found else nullcontext():
            assert await store.rows("SELECT * FROM entries") == []
