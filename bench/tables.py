"""200 board games at once, in the real process, while bystanders roll in other channels."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from time import perf_counter

from bench import row
from bench.bystanders import beside, heading
from bench.players import PLAYERS, durations, rng, waits
from bench.process import SERVERS, running
from bot.views.board.lines import typed_as
from engine import Dice
from engine.board import CLASSIC_MAP, apply, deal
from tests.fake_channels import Call
from tests.fake_discord import FakeDiscord
from tests.payloads import channel
from tests.scripted import next_move

GAMES, SEATS = 200, 4
SECONDS = 60  # that each load lasts


class Table:
    """Scripted players in one channel. They follow the game on a position of their own."""

    def __init__(self, fake: FakeDiscord, database: Path, number: int) -> None:
        self._fake, self._database = fake, database
        self._first_player = PLAYERS + SEATS * number
        self._server, self._room = 1 + number % SERVERS, 1 + number // SERVERS
        self._moves: list[str] = []
        self.calls: list[Call] = []
        self.maps_due = 0

    async def begin(self, within: float) -> None:
        await asyncio.sleep(rng.uniform(0, within))
        await self._say("/game start board")
        for seat in range(1, SEATS):
            await self._say("/game join", seat)
        begun = await self._say("/game begin")
        (self._seed,) = self._stored("SELECT seed FROM games WHERE channel = ?")
        self._position = deal(CLASSIC_MAP, SEATS, self._seed, begun.message)
        self.maps_due += 1

    async def play(self, gap: float, advised: bool) -> None:
        """A command every `gap` seconds, on average. The advised ask `/plan` once a turn."""
        end, asked = perf_counter() + SECONDS, self._position.turn.number
        while (wait := rng.expovariate(1 / gap)) < end - perf_counter():
            await asyncio.sleep(wait)
            if advised and asked != self._position.turn.number:
                asked = self._position.turn.number
                await self._say("/plan", self._position.turn.seat)
                self.maps_due += 1
            else:
                await self._move()

    def check(self) -> None:
        """No move was refused or lost."""
        sql = "SELECT move FROM entries WHERE channel = ? AND move != '' ORDER BY number"
        _deal, *logged = self._stored(sql)
        assert logged == self._moves

    async def _move(self) -> None:
        move = next_move(self._position)
        call = await self._say(str(typed_as(move)), move.seat)
        self._position, outcome = apply(self._position, move, Dice(self._seed, call.message))
        self._moves.append(str(move))
        self.maps_due += outcome.started is not None

    async def _say(self, line: str, seat: int = 0) -> Call:
        call = await self._fake.say(line, self._first_player + seat, self._server, self._room)
        self.calls.append(call)
        await call.text()
        return call

    def _stored(self, sql: str) -> list:
        with closing(sqlite3.connect(self._database)) as file:
            rows = file.execute(sql, [channel(self._server, self._room)["id"]])
            return [value for (value,) in rows]


LOADS: dict[str, Callable[[Table], Awaitable[None]]] = {
    f"{GAMES} games begin within 30 s": lambda game: game.begin(within=30),
    "each makes a move every 10 s": lambda game: game.play(10, advised=False),
    "the same, with `/plan` each turn": lambda game: game.play(10, advised=True),
    "each makes a move every 4 s": lambda game: game.play(4, advised=False),
}


async def _at_each(games: list[Table], load: Callable[[Table], Awaitable[None]]) -> list[Call]:
    calls: list[Call] = []
    for game in games:
        game.calls, game.maps_due = calls, 0
    await asyncio.gather(*map(load, games))
    return calls


async def tables(folder: Path) -> None:
    heading()
    own = []
    async with running(folder) as (fake, pid):
        games = [Table(fake, folder / "risk.db", number) for number in range(GAMES)]
        for name, load in LOADS.items():
            calls = await beside(fake, pid, name, _at_each(games, load))
            await asyncio.sleep(4)  # a turn's map follows the answer that ends the last turn
            drawn, due = sum(call.maps for call in calls), sum(game.maps_due for game in games)
            own.append((name, durations(waits(calls, "answered", 50, 99)), f"{drawn} of {due}"))
    for game in games:
        game.check()
    row("load", "its own answers: median / 99%", "maps drawn")
    for cells in own:
        row(*cells)
