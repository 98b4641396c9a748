"""Players round a board in the club. What the board should hold is worked out from the database."""

from dataclasses import replace
from pathlib import Path

from bot.log.events import read_change
from engine import Dice
from engine.board import (
    CLASSIC_MAP,
    Done,
    Fortify,
    Invade,
    Phase,
    Place,
    Trade,
    apply,
    deal,
    read_map,
    read_move,
    read_options,
)
from tests.scripted import next_move


def typed(move):
    """As a player would type it, which is not as a button has it."""
    match move:
        case Place(_, ((name, _),)):
            return f"/place {name}"
        case Invade():
            return f"/attack {move.source} to {move.targets[0]}"
        case Fortify():
            return f"/move {move.source} {move.target}"
        case Trade():
            return "/cards trade"
        case Done():
            return "/done"


class Table:
    def __init__(self, club, monkeypatch, channel=None):
        self.club, self._monkeypatch, self.channel = club, monkeypatch, channel or club.channel
        self.players, self._deal, self._position, self._read_to = [], deal, None, 0

    async def open(self, count=3, options="", players=None):
        club = self.club
        others = [club.join(name) for name in ["Dan", "Eve", "Fay"][: max(0, count - 3)]]
        self.players = players or [club.ann, club.bob, club.cat, *others][:count]
        lobby = await self.say(f"/game start board {options}", self.players[0])
        for player in self.players[1:]:
            lobby = await club.press(lobby, "Join", player)
        return lobby

    async def begin(self, count=3, options="", position=None, players=None):
        """Gives the first turn's message. A `position` stands in for the deal."""
        if position:
            count = len(position.seats)
            self.deal_as(position)
        lobby = await self.open(count, options, players)
        return (await self.club.press(lobby, "Begin", self.players[0])).then

    def deal_as(self, position):
        self._deal = lambda *dealt: replace(position, options=dealt[-1])
        self._monkeypatch.setattr("bot.log.progress.deal", self._deal)

    @property
    def position(self):
        rows = self.club.sql(
            """SELECT number, move, nonce, games.seed, rules, map
            FROM entries JOIN games ON id = game
            WHERE game = (SELECT max(id) FROM games WHERE channel = ?)
            AND move != '' AND number > ? ORDER BY number""",
            self.channel.id,
            self._read_to,
        )
        for self._read_to, move, nonce, seed, rules, map_text in rows:
            if move.startswith("deal"):
                seats, map_ = int(move.split()[1]), read_map(map_text) if map_text else CLASSIC_MAP
                self._position = self._deal(map_, seats, seed, nonce, read_options(rules))
            elif not read_change(move):
                dice = None if nonce is None else Dice(seed, nonce)
                self._position, _ = apply(self._position, read_move(move), dice)
        return self._position

    @property
    def mover(self):
        return self.players[self.position.turn.seat]

    @property
    def waiter(self):
        """The player whose turn is next."""
        playing, seat = self.position.playing, self.position.turn.seat
        return self.players[playing[(playing.index(seat) + 1) % len(playing)]]

    @property
    def moves(self):
        sql = "SELECT move FROM entries WHERE follows AND channel = ? ORDER BY number"
        return [move for (move,) in self.club.sql(sql, self.channel.id)]

    async def say(self, line, player=None):
        return await self.club.say(line, player or self.mover, self.channel)

    async def press(self, answer, label, player=None):
        """The first button whose label has that in it."""
        whole = next(each for each in answer.buttons if label in each)
        return await self.club.press(answer, whole, player or self.mover)

    async def pick(self, answer, prompt, label, player=None):
        whole = next(each for each in answer.menus if prompt in each)
        return await self.club.pick(answer, whole, label, player or self.mover)

    async def play(self, until):
        """Type the scripted player's moves. Gives the last answer."""
        answer = None
        while not until(self.position):
            move, made = next_move(self.position), len(self.moves)
            answer = await self.say(typed(move))
            assert self.moves[made : made + 1] == [str(move)], answer.text
        return answer

    async def play_alone(self, turns=1000):
        """Play the first seat against computers, passively, so that it is soon over."""
        answer = None
        while (now := self.position).winner is None and now.turn.number <= turns:
            if now.seats[0].out:
                break
            move = next_move(now)
            answer = await self.say(typed(move) if now.turn.phase is Phase.PLACE else "/done")
        return answer

    async def end(self):
        """A moderator ends the game. Gives its ending."""
        moderator = self.club.join("Mod", self.players[0].guild, manage_messages=True)
        asked = await self.say("/game end", moderator)
        return (await self.press(asked, "Yes", moderator)).then if asked.private else asked

    async def resign(self, player, how="Yes"):
        return await self.press(await self.say("/game resign", player), how, player)

    async def skip(self, player):
        return await self.press(await self.say("/game skip", player), "Yes, skip", player)

    async def exported(self):
        answer = await self.say("/log export", self.players[0])
        Path("log.json").write_bytes(await answer.file("riskbot-log.json"))
        return Path("log.json")

    def wait(self, hours):
        """Let time pass, with the clock not looking."""
        self.club.ahead += int(hours * 3_600_000)

    def public(self):
        """Every message that the whole channel can see."""
        return [message for message in self.channel.history() if not message.flags.ephemeral]
