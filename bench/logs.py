"""Long logs, made by copying real rolls."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bench.players import PLAYERS, an_attack, answered
from tests.fake_discord import FakeDiscord
from tests.payloads import FIRST_ID, channel

VETERANS = range(PLAYERS, PLAYERS + 6)  # the players whose rolls they are
_SERVER = int(channel(1, 0)["guild_id"])


async def first_rolls(fake: FakeDiscord) -> None:
    """1,000 rolls on server 1, each with a defender and a short note."""
    for first in range(0, 1000, 50):
        calls = []
        for n in range(first, first + 50):
            attack = "/attack 1000000 900000" if n % 200 == 0 else an_attack()
            line = f"{attack} <@{FIRST_ID - VETERANS[n % 5]}> # Siam to Indonesia"
            calls.append(await fake.say(line, player=n))
        await answered(calls)


def multiply(path: Path, servers: int, copies: int = 100) -> None:
    """Give the first rolls to the veterans, and copy them to each server as time goes by."""
    changed = {
        "server": "server + 1000 * s",
        "channel": "channel + 1000 * s",
        "number": "number + 1000 * :copy",
        "time": "time - 100000000 + 1000000 * :copy",
        "interaction": f"{FIRST_ID // 2} + (number + 1000 * :copy) * 10 + s",
        "player": f"{FIRST_ID - VETERANS[0]} - number % {len(VETERANS)}",
    }
    with closing(sqlite3.connect(path)) as file, file:
        file.executescript(
            f"""PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
            CREATE TEMP TABLE first AS SELECT * FROM entries WHERE server = {_SERVER};
            DELETE FROM entries; DELETE FROM players;"""
        )
        names = [column[1] for column in file.execute("PRAGMA table_info(entries)")]
        each = " UNION ".join(f"SELECT {s} AS s" for s in range(servers))
        values = ", ".join(changed.get(name, name) for name in names)
        for copy in range(copies):
            file.execute(
                f"INSERT INTO entries SELECT {values} FROM first, ({each}) ORDER BY number, s",
                {"copy": copy},
            )
