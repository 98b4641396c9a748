"""50 solo games in full swing: how long a person waits for three computers, and who else pays."""

import asyncio
from pathlib import Path
from time import perf_counter

import numpy as np

from bench import row
from bench.bystanders import beside, heading
from bench.players import PLAYERS, durations, rng
from bench.process import running
from tests.fake_channels import Call
from tests.followed import YOUR_TURN, Followed, until

GAMES, LEVELS = 50, ("normal", "hard")
SECONDS, STARTING, A_MOVE = 90, 20, 4  # a person makes a move every four seconds, on average
STARVED = 600  # seconds


async def _play(game: Followed, player: int, level: str, waits: list[float]) -> list[Call]:
    """Play until the time is up, and note each wait from the end of a turn to the next ping."""

    def pings() -> int:
        return len(game.room.pings(player, YOUR_TURN))

    async def say(line: str) -> None:
        calls.append(call := await game.say(line, player))
        if game.position.turn.number != turn or game.over:
            await until(lambda: pings() > told or game.endings(), STARVED)
            waits.append(perf_counter() - call.sent)

    calls: list[Call] = []
    end, line, turn, told = perf_counter() + SECONDS, f"/game start solo {level}", 0, 0
    await asyncio.sleep(rng.uniform(0, STARTING))
    while perf_counter() < end:
        await say(line)
        if game.look().over:
            break
        line, turn = game.next_line(), game.position.turn.number
        told = pings()
        await asyncio.sleep(rng.uniform(0, 2 * A_MOVE))
    return calls


async def _all(games: list[Followed], level: str, waits: list[float]) -> list[Call]:
    playing = (_play(game, PLAYERS + n, level, waits) for n, game in enumerate(games))
    return [call for calls in await asyncio.gather(*playing) for call in calls]


async def solos(folder: Path) -> None:
    heading()
    own = []
    for level in LEVELS:
        async with running(folder / level) as (fake, pid):
            games = [Followed(fake, folder / level, fake.room(n + 1, 1)) for n in range(GAMES)]
            waits: list[float] = []
            await beside(fake, pid, f"{GAMES} games against `{level}`", _all(games, level, waits))
        turns = sum(turn.player is None for game in games for turn in game.turns)
        waited = durations(np.percentile(waits, [50, 99, 100]))
        own.append((level, f"{turns:,}", len(waits), waited))
    row("level", "computers' turns", "waits", "median / 99% / worst")
    for cells in own:
        row(*cells)
