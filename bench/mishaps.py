"""Board games under dropped connections, refusals, lost permissions and `kill -9`.

The clock runs 300 times as fast, so a turn's ten minutes pass in two seconds.
"""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bench import row
from bot.log.entries import MINUTE
from tests.fake_channels import ANSWERING, POSTING, REFUSALS
from tests.fake_discord import FakeDiscord
from tests.fake_rest import AUTOMOD, DROP
from tests.followed import Followed, until

LOGS, KILLS = 2, 50  # of each log
LIMIT, TICK, A_TICK = 10 * MINUTE, 0.1, MINUTE // 2  # a tick's seconds, and the bot's time in it
FAULTY = 0.1  # of all requests
_ANYWHERE = [(DROP, 0, False), (DROP, 0, True), (429, 0, False), (*AUTOMOD, False)]
_BY_TOKEN = [*_ANYWHERE, (404, 10015, False), (403, 160005, False)]
PRESENT, ABSENT, FORGETFUL = range(3)  # the last places armies, and then falls silent


class Kind(NamedTuple):
    people: list[int]
    computers: int = 0
    fickle: bool = False  # the channel closes to the bot now and then
    user_install: bool = False


KINDS = [
    Kind([PRESENT, PRESENT]),
    Kind([PRESENT, ABSENT, FORGETFUL], computers=1),
    Kind([PRESENT], computers=3),
    Kind([ABSENT, ABSENT]),
    Kind([PRESENT, ABSENT], computers=1, fickle=True),
    Kind([PRESENT, PRESENT, ABSENT], user_install=True),
]


class Club:
    """One kind of game after another. Nobody moves until they have been pinged."""

    def __init__(self, fake: FakeDiscord, folder: Path, server: int, rng: random.Random) -> None:
        self.kind, self.games = KINDS[server - 1], []
        self._fake, self._folder, self._server, self._rng = fake, folder, server, rng
        self._habits = dict(enumerate(self.kind.people, 10 * server))
        self._rooms = count()

    async def play(self) -> None:
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(self._rng.uniform(0.05, 0.3))
                if not self.games or self.games[-1].look().over:
                    room = self._fake.room(self._server, next(self._rooms))
                    room.user_install = self.kind.user_install
                    self.games.append(Followed(self._fake, self._folder, room))
                game = self.games[-1]
                if self.kind.fickle and self._rng.random() < 0.1:
                    self._change_the_channel(game)
                if said := self._next(game):
                    with suppress(TimeoutError):  # the answer may have been lost
                        await asyncio.wait_for((await game.send(*said)).done.wait(), 1)

    def _change_the_channel(self, game: Followed) -> None:
        room, rng = game.room, self._rng
        room.permissions = rng.choice([POSTING, POSTING, ANSWERING])
        room.closed = rng.choice([None, None, rng.choice(REFUSALS)])
        room.private_follow_ups = rng.random() < 0.3

    def _next(self, game: Followed) -> tuple[str, int] | None:
        starter = min(self._habits)
        if game.row is None:
            computers = f"{self.kind.computers} computers" if self.kind.computers else ""
            return f"/game start board {LIMIT // MINUTE}m {computers}", starter
        if game.position is None:
            unseated = [player for player in self._habits if player not in game.players]
            return ("/game join", unseated[0]) if unseated else ("/game begin", starter)
        habit = self._habits.get(game.mover, ABSENT)
        willing = habit == PRESENT or (habit == FORGETFUL and game.position.turn.to_place)
        if willing and game.pings():
            return game.next_line(), game.mover
        if self.needs_a_word and self._rng.random() < 0.2:
            return "/log", starter
        return None

    @property
    def needs_a_word(self) -> bool:
        """Whether the bot may be waiting for a command here. Elsewhere nobody prompts it."""
        return self.kind.fickle or self.kind.user_install


async def _one_log(folder: Path, seed: int) -> Counter[str]:
    folder.mkdir()
    rng, tally = random.Random(seed), Counter[str]()

    def mishap(route: str) -> tuple | None:
        if rng.random() > FAULTY:
            return None
        tally["faults"] += 1
        return rng.choice(_ANYWHERE if route.startswith("own") else _BY_TOKEN)

    async def hurry() -> None:
        while True:
            await asyncio.sleep(TICK)
            fake.skip(folder, A_TICK)

    async with FakeDiscord() as fake:
        clubs = [Club(fake, folder, server, rng) for server in range(1, len(KINDS) + 1)]
        fake.mishap, hurrying = mishap, asyncio.create_task(hurry())
        for _ in range(KILLS):
            async with fake.process(folder, "tests.fast_clock") as process:
                playing = asyncio.gather(*(club.play() for club in clubs))
                await asyncio.sleep(rng.uniform(0.1, 4))
                process.kill()
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
        hurrying.cancel()
        fake.mishap = lambda route: None
        fake.skip(folder, MINUTE)
        async with fake.process(folder, "tests.fast_clock"):
            for club in clubs:
                for game in club.games:
                    if game.look().position:
                        await _judge(game, club.needs_a_word, tally)
        tally["refusals"] = sum(room.refused for room in fake.rooms.values())
        tally["repeats"] = fake.repeats
    output = (folder / "output").read_text()
    assert "Traceback" not in output, output[output.index("Traceback") :][:3000]
    return tally


async def _judge(game: Followed, needs_a_word: bool, tally: Counter[str]) -> None:
    """With the faults over, let the bot say what it owes. Then hold the log to what was seen."""
    room = game.room
    room.permissions, room.closed, room.private_follow_ups = POSTING, None, False
    if needs_a_word:
        await game.say("/log", player=1)
    await until(lambda: game.endings() if game.look().over else game.mover and game.pings())
    tally["games"] += 1
    tally["finished"] += game.over
    for turn in game.turns:
        if turn.player is None:
            tally["computers' turns"] += 1
            continue
        pings = game.pings(turn)
        tally["turns"] += 1
        tally["unannounced"] += not pings
        tally["twice"] += len(pings) > 1
        if turn.timed_out:
            tally["timed out"] += 1
            tally["too soon"] += not pings or turn.timed_out < pings[0].time + LIMIT
    findings = await game.verified()
    assert not findings.sealed
    tally["rolls"] += findings.replayed


async def mishaps(folder: Path) -> None:
    tallies = await asyncio.gather(*(_one_log(folder / str(n), n) for n in range(LOGS)))
    all_ = sum(tallies, Counter[str]())
    row("what went wrong", "count")
    row("`kill -9`", LOGS * KILLS)
    for name, key in [
        ("requests dropped or refused at random", "faults"),
        ("posts refused by a closed channel", "refusals"),
        ("games, each of which exports and verifies", "games"),
        ("games that came to an end by themselves", "finished"),
        ("rolls replayed from the exports", "rolls"),
        ("computers' turns", "computers' turns"),
        ("people's turns", "turns"),
        ("… never announced", "unannounced"),
        ("… announced more than once", "twice"),
        ("… that ran out of time", "timed out"),
        ("… before a whole limit had passed since the ping", "too soon"),
        ("repeated posts that their nonce made harmless", "repeats"),
    ]:
        row(name, f"{all_[key]:,}")
    assert (all_["unannounced"], all_["too soon"]) == (0, 0)
