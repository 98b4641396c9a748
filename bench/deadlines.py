"""5,000 board games that wait for a move, until all their deadlines fall at once."""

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
from tests.fake_channels import Call
from tests.fake_discord import FakeDiscord
from tests.followed import Followed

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


def _multiply(path: Path) -> int:
    """Copy the one game to many channels, each past its reminder. Gives their one deadline."""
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
        deadline = now() + 1000 * (_TO_START + SETTLING + IDLE)
        file.execute(f"UPDATE games SET reminded = 1, told = {deadline - _LIMIT}, due = {deadline}")
    return deadline


async def _watch() -> list[Call]:
    return await asyncio.sleep(WATCHED, [])


async def deadlines(folder: Path) -> None:
    row(f"idle for {IDLE} s", "processor time", "resident")
    async with running(folder) as (fake, pid):
        await _idle(pid, "no games")
        await _play_one(fake, folder)
    deadline = _multiply(folder / "risk.db")
    async with running(folder) as (fake, pid):
        rooms = [fake.room(1 + n % SERVERS, 1 + n // SERVERS) for n in range(GAMES)]
        await _idle(pid, f"{GAMES:,} games")
        assert now() < deadline and not fake.own_requests
        await asyncio.sleep((deadline - now()) / 1000)
        heading()
        await beside(fake, pid, f"the first {WATCHED} s after the deadlines", _watch())
        times = list(fake.own_requests)
        told = [message for room in rooms for message in room.messages]
        rate = len(told) / ((now() - deadline) / 1000)
    assert all("you missed your turn" in message.content for message in told)
    busiest = max(bisect_left(times, time + 1) - index for index, time in enumerate(times))
    row("turns announced", "with a map", "a second", "most requests in a second", "time to drain")
    row(
        f"{len(told):,}",
        f"{sum(bool(message.files) for message in told):,}",
        f"{rate:.1f}",
        f"{busiest}, of Discord's {DISCORD_ALLOWS}",
        f"{GAMES / rate / 60:.0f} minutes, at that rate",
    )
    assert busiest <= DISCORD_ALLOWS
