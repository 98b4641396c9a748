"""5,000 board games that wait for a move, until all their reminders or deadlines fall at once."""

import asyncio
import sqlite3
from bisect import bisect_left
from contextlib import closing
from pathlib import Path

from bench import duration, row
from bench.bystanders import beside, heading
from bench.players import PLAYERS
from bench.process import SERVERS, megabytes, processor_time, running
from bot.log.entries import HOUR, now
from tests.fake_discord import FakeDiscord
from tests.followed import STILL_YOUR_TURN, Followed

GAMES, SEATS, TURNS = 5000, 4, 4  # each game has had so many turns
SETTLING, IDLE, WATCHED = 3, 30, 60  # seconds
_TO_START = 15  # seconds that the bot may take
_LIMIT = 24 * HOUR
DISCORD_ALLOWS = 50  # requests a second


async def _idle(pid: int, name: str) -> None:
    await asyncio.sleep(SETTLING)
    before = processor_time(pid)
    await asyncio.sleep(IDLE)
    row(name, duration(processor_time(pid) - before), f"{megabytes(pid):.1f} MB")


async def _play_one(fake: FakeDiscord, folder: Path) -> None:
    game = Followed(fake, folder, fake.room(1, 1))
    await game.begin(*range(PLAYERS, PLAYERS + SEATS))
    while len(game.turns) <= TURNS:
        await game.say(game.next_line())
    await game.told()


def _multiply(path: Path) -> None:
    """Copy the one game to many channels."""
    place = {"server": f"server + 1000 * (n % {SERVERS})"}
    place["channel"] = f"channel + 1000 * (n % {SERVERS}) + n / {SERVERS}"
    changes = {
        "games": {**place, "id": "id + n"},
        "seats": {"game": "game + n"},
        "entries": {**place, "game": "game + n", "interaction": "NULL"},
    }
    numbers = f"WITH copies(n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < {GAMES - 1})"
    with closing(sqlite3.connect(path)) as file, file:
        file.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000")
        file.execute(f"UPDATE entries SET time = time - {2 * _LIMIT}")
        for table, changed in changes.items():
            names = [column[1] for column in file.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, name) for name in names)
            file.execute(f"{numbers} INSERT INTO {table} SELECT {values} FROM copies, {table}")


def _make_due(path: Path, reminded: bool, seconds: float) -> int:
    """Set every game's reminder, or after that its deadline, to one moment. Gives that moment."""
    due = now() + int(1000 * seconds)
    told = due - (_LIMIT if reminded else _LIMIT * 3 // 4)
    with closing(sqlite3.connect(path)) as file, file:
        times = "reminded = ?, told = ?, due = ?, looked = ?, scheduled = version"
        file.execute(f"UPDATE games SET {times}", (reminded, told, due, now()))
    return due


async def _all_at_once(fake: FakeDiscord, pid: int, name: str, due: int, words: str) -> list[str]:
    """Watch the first of the posts beside bystanders. Gives a row about them."""
    rooms = [fake.room(1 + n % SERVERS, 1 + n // SERVERS) for n in range(GAMES)]
    assert now() < due and not fake.own_requests
    await asyncio.sleep((due - now()) / 1000)
    await beside(fake, pid, f"the first {WATCHED} s of {name}", asyncio.sleep(WATCHED, []))
    posts = [message for room in rooms for message in room.messages]
    assert all(words in message.content for message in posts)
    rate, times = len(posts) / ((now() - due) / 1000), fake.own_requests
    busiest = max(bisect_left(times, time + 1) - index for index, time in enumerate(times))
    assert busiest <= DISCORD_ALLOWS
    counts = f"{len(posts):,}", f"{sum(bool(message.files) for message in posts):,}"
    return [name, *counts, f"{rate:.1f}", str(busiest), f"{GAMES / rate / 60:.0f} minutes"]


async def deadlines(folder: Path) -> None:
    path = folder / "risk.db"
    row(f"idle for {IDLE} s", "processor time", "resident")
    async with running(folder) as (fake, pid):
        await _idle(pid, "no games")
        await _play_one(fake, folder)
    _multiply(path)
    due = _make_due(path, False, _TO_START + SETTLING + IDLE)
    async with running(folder) as (fake, pid):
        await _idle(pid, f"{GAMES:,} games")
        heading()
        reminders = await _all_at_once(fake, pid, "reminders", due, STILL_YOUR_TURN)
    due = _make_due(path, True, _TO_START)
    async with running(folder) as (fake, pid):
        misses = await _all_at_once(fake, pid, "deadlines", due, "you missed your turn")
    row("all at once", "posts", "with a map", "a second", "most in one second", "time to drain")
    row(*reminders)
    row(*misses)
