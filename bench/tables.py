"""200 board games at once, in the real process, while bystanders roll in other channels."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import perf_counter

from bench import row
from bench.bystanders import beside, heading
from bench.players import PLAYERS, durations, rng, waits
from bench.process import SERVERS, running
from tests.fake_channels import Call
from tests.fake_discord import FakeDiscord
from tests.followed import Followed
from tests.scripted import next_move

GAMES, SEATS = 200, 4
SECONDS = 60  # that each load lasts


class Table(Followed):
    """Scripted players in one channel."""

    def __init__(self, fake: FakeDiscord, folder: Path, number: int) -> None:
        super().__init__(fake, folder, fake.room(1 + number % SERVERS, 1 + number // SERVERS))
        self._people = range(PLAYERS + SEATS * number, PLAYERS + SEATS * (number + 1))
        self.calls: list[Call] = []

    async def say(self, line: str, player: int | None = None) -> Call:
        self.calls.append(call := await super().say(line, player))
        return call

    async def set_up(self, within: float) -> None:
        await asyncio.sleep(rng.uniform(0, within))
        await self.begin(*self._people)

    async def play(self, gap: float, advised: bool) -> None:
        """A command every `gap` seconds, on average. The advised ask `/plan` once a turn."""
        end, asked = perf_counter() + SECONDS, len(self.turns)
        while (wait := rng.expovariate(1 / gap)) < end - perf_counter():
            await asyncio.sleep(wait)
            if advised and asked != len(self.turns):
                asked = len(self.turns)
                await self.say("/plan")
            else:
                move = next_move(self.position)
                await self.say(self.next_line())
                assert self.moves[-1] == str(move), "A move was refused or lost."


LOADS: dict[str, Callable[[Table], Awaitable[None]]] = {
    f"{GAMES} games begin within 30 s": lambda game: game.set_up(within=30),
    "each makes a move every 10 s": lambda game: game.play(10, advised=False),
    "the same, with `/plan` each turn": lambda game: game.play(10, advised=True),
    "each makes a move every 4 s": lambda game: game.play(4, advised=False),
}


async def _at_each(games: list[Table], load: Callable[[Table], Awaitable[None]]) -> list[Call]:
    calls: list[Call] = []
    for game in games:
        game.calls = calls
    await asyncio.gather(*map(load, games))
    return calls


async def tables(folder: Path) -> None:
    heading()
    own = []
    async with running(folder) as (fake, pid):
        games = [Table(fake, folder, number) for number in range(GAMES)]
        for name, load in LOADS.items():
            calls = await beside(fake, pid, name, _at_each(games, load))
            own.append((name, durations(waits(calls, "answered", 50, 99))))
            for game in games:
                await game.told()
    row("load", "its own answers: median / 99%")
    for cells in own:
        row(*cells)
    pings = [ping for game in games for turn in game.turns for ping in game.pings(turn)]
    turns, maps = sum(len(game.turns) for game in games), sum(bool(m.files) for m in pings)
    row("in all", f"{turns:,} turns, {len(pings):,} pings, {maps:,} with a map")
