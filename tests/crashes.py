"""`kill -9` under load. The tests run a few rounds of it, and the benchmark many."""

import asyncio
import random
import re
import sqlite3
from contextlib import closing, suppress


def logged(folder):
    """Each interaction's (number, attacker's losses), from a database that must be intact."""
    with closing(sqlite3.connect(folder / "risk.db")) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for count, last in file.execute(
            "SELECT count(*), max(number) FROM entries GROUP BY channel"
        ):
            assert count == last
        rows = file.execute("SELECT interaction, number, attacker_losses FROM entries")
        return {interaction: tuple(rest) for interaction, *rest in rows}


def seen(calls):
    """The same, from the attacks that players saw: a footer's number, and the first loss shown."""
    shown = {}
    for call in calls:
        for text in call.texts:
            number, lost = re.search(r"\n#(\d+)", text), re.search(r"−([\d,]+)", text)
            if number and call.payload["data"].get("name") == "attack":
                roll = int(number[1]), int(lost[1].replace(",", "")) if lost else 0
                assert shown.setdefault(call.id, roll) == roll
    return shown


async def keep_attacking(fake, rng):
    with suppress(ConnectionError):
        while True:
            line = f"/attack {rng.randint(2, 90)} {rng.randint(1, 60)}"
            await fake.ask(line, player=rng.randrange(10_000), server=rng.randint(1, 5))


async def kill_under_load(fake, folder, rounds, seed=9):
    """Gives how many rolls were seen, every one of which has been found in the log."""
    rng = random.Random(seed)
    for _ in range(rounds):
        async with fake.process(folder) as process:
            await fake.ask("/attack 9 4")
            players = [asyncio.create_task(keep_attacking(fake, rng)) for _ in range(20)]
            await asyncio.sleep(rng.uniform(0.02, 0.4))
            process.kill()
        for player in players:
            player.cancel()
    shown = seen(fake.calls.values())
    assert shown.items() <= logged(folder).items()
    return len(shown)
