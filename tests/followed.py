"""A board game in a real process, followed from its database and set beside what Discord showed.

The moves are played again here by the engine alone, so no verdict rests on the bot's own table.
"""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from bot.log.audit.verify import verify_files
from bot.log.entries import HOUR
from bot.views.board.lines import typed_as
from engine import Dice
from engine.board import CLASSIC_MAP, apply, deal, read_move, read_options
from tests.payloads import FIRST_ID, MODERATOR
from tests.scripted import next_move

YOUR_TURN, STILL_YOUR_TURN, THE_END = "**your turn**", "**still your turn**", "Rematch"


async def until(holds, seconds=60):
    """Give `holds()` once it is true."""
    async with asyncio.timeout(seconds):
        while not (found := holds()):
            await asyncio.sleep(0.01)
    return found


@dataclass
class Turn:
    player: int | None  # None: a computer
    began: int
    timed_out: int | None = None


class Followed:
    """The one game of a room. `look` brings it up to date."""

    def __init__(self, fake, folder, room):
        self.fake, self.folder, self.room = fake, folder, room
        self.row = self.position = None
        self.players, self.turns, self.moves = [], [], []
        self._number = 0

    def sql(self, sql, *values):
        with closing(sqlite3.connect(self.folder / "risk.db")) as file:
            file.row_factory = sqlite3.Row
            return file.execute(sql, values).fetchall()

    def look(self):
        here = "server = ? AND channel = ?"
        place = self.room.id if self.room.direct else self.room.id // 1000 * 1000, self.room.id
        sql = f"SELECT * FROM entries WHERE {here} AND number > ? AND move != '' ORDER BY number"
        entries = self.sql(sql, *place, self._number)
        self.row = next(iter(self.sql(f"SELECT * FROM games WHERE {here}", *place)), None)
        if self.row and not self.position:
            sql = "SELECT player FROM seats WHERE game = ? ORDER BY joined"
            self.players = [_person(key) for (key,) in self.sql(sql, self.row["id"])]
        for entry in entries:
            self._follow(entry)
        return self

    def _follow(self, entry):
        self._number, seed, line = entry["number"], self.row["seed"], entry["move"]
        if entry["kind"] == "deal":
            options = read_options(self.row["rules"])
            self.position = deal(CLASSIC_MAP, len(self.players), seed, entry["nonce"], options)
            begins = True
        elif entry["kind"] == "seat":
            seat = next(int(word) for word in line.split() if word.isdecimal())
            begins = line.endswith("taken") and seat == self.position.turn.seat
            if line.endswith("taken"):
                self.players[seat] = _person(entry["player"])
            elif line.endswith(("missed", "overran")):
                self.turns[-1].timed_out = entry["time"]
        else:
            dice = entry["nonce"] and Dice(seed, entry["nonce"])
            self.position, outcome = apply(self.position, read_move(line), dice)
            self.moves.append(line)
            begins = outcome.started
        if begins:
            self.turns.append(Turn(self.players[self.position.turn.seat], entry["time"]))

    @property
    def mover(self):
        return self.turns[-1].player

    @property
    def over(self):
        return bool(self.row and self.row["ended"])

    def pings(self, turn=None, words=YOUR_TURN):
        """The public messages that notified a turn's player, before their next turn began."""
        turn = turn or self.turns[-1]
        later = [t.began for t in self.turns if t.player == turn.player and t.began > turn.began]
        end = min(later, default=float("inf"))
        return [m for m in self.room.pings(turn.player, words) if turn.began <= m.time < end]

    def endings(self):
        return [m for m in self.room.messages if THE_END in m.controls and not m.private]

    async def told(self):
        """Wait until a person is to move and has been pinged, and give that message."""
        pings = await until(lambda: self.look().turns and self.mover and self.pings())
        await self.settled()
        return pings[0]

    async def settled(self):
        """Wait until the bot has nothing more to do here for an hour at least."""
        await until(lambda: self.look().row["due"] > self.fake.now() + HOUR)

    async def send(self, line, player=None):
        return await self.fake.say(line, player or self.mover, self.room.server, self.room.number)

    async def say(self, line, player=None):
        call = await self.send(line, player)
        await call.text()
        self.look()
        return call

    async def begin(self, *players, options=""):
        await self.say(f"/game start board {options}", players[0])
        for player in players[1:]:
            await self.say("/game join", player)
        return await self.say("/game begin", players[0])

    def next_line(self):
        return str(typed_as(next_move(self.position)))

    async def place(self):
        """Make the moves that leave the turn's player free to say `/done`."""
        while self.position.turn.to_place:
            await self.say(self.next_line())
        await self.settled()

    async def verified(self):
        """End the game, export it through Discord, and give what the verifier finds."""
        if not self.look().over:
            asked = await self.say("/game end", MODERATOR)
            await self.fake.press(asked.answer, "Yes, end it", MODERATOR)
        await until(self.endings)
        files = (await self.say("/log export", MODERATOR)).answer.files
        (name,) = (name for name in files if name.endswith(".json"))
        (path := self.folder / f"{self.room.id}.json").write_bytes(files[name])
        return verify_files(path)


def _person(key):
    return FIRST_ID - int(key) if key.isdecimal() else None
