"""The players of `mishaps`: some play, some vanish, and one tries to spoil the game."""

import asyncio
import random
from contextlib import suppress
from itertools import count
from pathlib import Path
from sqlite3 import Row
from typing import NamedTuple

from bench.troubles import true_time
from bot.log.entries import MINUTE
from tests.fake_channels import ANSWERING, POSTING, REFUSALS, Call
from tests.fake_discord import FakeDiscord
from tests.followed import Followed

LIMIT = 10 * MINUTE
PRESENT, ABSENT, FORGETFUL, HOSTILE = range(4)  # the third places armies, and then falls silent
ACCOMPLICE = 999  # the hostile player's other account, which has no seat
# The hostile player never moves. These are typed, and then any public button may be pressed.
_TRICKS = "/game pause", "/game end", "/game extend", "/game open", "/game skip", "/game join"
_BUTTONS = "End it", "Allow it", "Open it", "Play on", "Skip"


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
    Kind([PRESENT, PRESENT, ABSENT, HOSTILE]),
]


class Watched(Followed):
    """A game whose entries are dated by Discord's clock, however wrong the bot's was."""

    def _follow(self, entry: Row) -> None:
        super()._follow(dict(entry) | {"time": true_time(entry["time"], self.fake.now())})


class Regulars:
    """One kind of game after another. Nobody moves until they have been pinged."""

    def __init__(self, fake: FakeDiscord, folder: Path, server: int, rng: random.Random) -> None:
        self.kind, self.games, self.tricks = KINDS[server - 1], [], 0
        self._fake, self._folder, self._server, self._rng = fake, folder, server, rng
        self._habits = dict(enumerate(self.kind.people, 10 * server))
        self._rooms = count()
        self.hostile = next((key for key, habit in self._habits.items() if habit == HOSTILE), None)

    async def play(self) -> None:
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(self._rng.uniform(0.05, 0.3))
                if not self.games or self.games[-1].look().over:
                    room = self._fake.room(self._server, next(self._rooms))
                    room.user_install = self.kind.user_install
                    self.games.append(Watched(self._fake, self._folder, room))
                game = self.games[-1]
                if self.kind.fickle and self._rng.random() < 0.1:
                    self._change_the_channel(game)
                with suppress(TimeoutError):  # an answer may have been lost
                    if said := self._next(game):
                        await _answered(await game.send(*said))
                    if self.hostile and game.position:
                        await self._play_a_trick(game)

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
        if game.position.winner is not None:  # and the bot has yet to end it
            return ("/log", starter) if self.needs_a_word else None
        if game.row["paused"]:
            return "/game resume", starter
        habit = self._habits.get(game.mover, ABSENT)
        willing = habit == PRESENT or (habit == FORGETFUL and game.position.turn.to_place)
        if willing and game.pings():
            return game.next_line(), game.mover
        if self.needs_a_word and self._rng.random() < 0.2:
            return "/log", starter
        return None

    async def _play_a_trick(self, game: Followed) -> None:
        fake, rng = self._fake, self._rng
        self.tricks += 1
        if rng.random() < 0.2:
            await _answered(await game.send("/game join", ACCOMPLICE))
            return
        call = await _answered(await game.send(rng.choice(_TRICKS), self.hostile))
        yes = [(call.answer, label) for label in call.buttons if label.startswith("Yes")]
        public = [
            (message, label)
            for message in game.room.messages
            for label in message.controls
            if label in _BUTTONS and not message.private
        ]
        if buttons := yes or public:
            await _answered(await fake.press(*rng.choice(buttons), self.hostile))

    @property
    def needs_a_word(self) -> bool:
        """Whether the bot may be waiting for a command here. Elsewhere nobody prompts it."""
        return self.kind.fickle or self.kind.user_install


async def _answered(call: Call) -> Call:
    await asyncio.wait_for(call.done.wait(), 1)
    return call
