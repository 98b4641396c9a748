"""What a command has to hand: its request, the log, its share of the machine, and its place."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.log.boards import Board
from bot.log.entries import Entry, Game
from bot.log.events import NOBODY, Defended, Defenders, defending
from bot.log.store import Store, StoreError
from bot.log.store.figures import Span
from bot.messages import Button, Player, Refusal, Request, Show, alias
from bot.pipeline.pace import is_short
from bot.pipeline.scheduler import Scheduler, Work
from engine import Rules
from engine.rules import CLASSIC


class NamedDefenders(NamedTuple):
    """Whom a line names as its defenders."""

    defenders: Defenders  # for the event
    oneself: bool  # the attacker was among them, and has been left out


class Context:
    """One try at one request. It sees the running game as it first found it."""

    def __init__(self, request: Request, store: Store, scheduler: Scheduler) -> None:
        self.request = request
        self.place = request.place
        self.store = store
        self.work = Work(scheduler, request.player.key, request.acknowledge)
        self._running: Game | StoreError | None = None
        self._running_read = False
        self.board: Board | None = None  # once `boards.board_here` has found it

    async def running(self) -> Game | None:
        """The running game, or a lobby.

        A database error is cached too, so a line read with default rules is never rolled in a game.
        """
        if not self._running_read:
            try:
                self._running = await self.store.games.running(self.place)
            except StoreError as error:
                self._running = error
            self._running_read = True
        if isinstance(self._running, StoreError):
            raise self._running
        return self._running

    async def game(self) -> Game | None:
        """The running game, unless it is still a lobby."""
        game = await self.running()
        return None if game and game.lobby else game

    async def rules(self) -> Rules:
        """The game's dice, or the classic ones if the log can't be read: a question still works."""
        with suppress(StoreError):
            if game := await self.game():
                return game.rules
        return CLASSIC

    async def dice_game(self) -> Game | None:
        """The game that a roll here belongs to. Beside a board or its lobby, it belongs to none."""
        game = await self.running()
        return None if game and game.options else game

    async def dice_rules(self) -> Rules:
        """The rules of a roll here. If the log can't be read, nothing will be rolled."""
        with suppress(StoreError):
            if game := await self.dice_game():
                return game.rules
        return CLASSIC

    async def known_players(self) -> list[Player]:
        """Who has rolled here, latest first, for suggestions. None, if the log can't be read."""
        with suppress(StoreError):
            return await self.store.players.known(self.place)
        return []

    async def player(self, mention: str) -> Player:
        """Whom `me`, `<@12>` or `@Ann Smith` means here."""
        if mention == "me":
            return self.request.player
        return (await self._players([mention]))[mention]

    async def newcomer(self) -> Player | None:
        """The asker, if their first entry here would claim the attacks on their @name."""
        asker = self.request.player
        return asker if await self.store.players.is_new(self.place, asker) else None

    async def beneficiary(self, mention: str) -> Player | None:
        """On whose behalf the asker rolls, if a line names somebody else."""
        player = await self.player(mention) if mention else self.request.player
        return None if player.key == self.request.player.key else player

    async def defenders(
        self, mentions: Sequence[str], beneficiary: Player | None = None
    ) -> NamedDefenders:
        """From each territory's mention, as in `Attack.mentions`."""
        attacker = (beneficiary or self.request.player).key
        found = await self._players(list(filter(None, mentions)), last_choice=attacker)
        players = [found.get(mention, NOBODY) for mention in mentions]
        others = defending(NOBODY if player.key == attacker else player for player in players)
        return NamedDefenders(others, any(player.key == attacker for player in players))

    async def pings_due(self, entry: Entry) -> list[Player]:
        """The defenders to notify of an entry just logged. Each is given out only once."""
        named = entry.event.named if isinstance(entry.event, Defended) else []
        keys = [player.key for player in named if player.key.isdecimal()]
        if keys:
            with suppress(StoreError):  # the roll stands, and must be shown
                due = await self.store.players.take_pings(self.place, keys, entry.time)
                return [player for player in named if player.key in due]
        return []

    async def _players(self, mentions: Sequence[str], last_choice: str = "") -> dict[str, Player]:
        if not mentions:
            return {}
        asker = self.request.player
        keys = {m: alias(m) if m.startswith("@") else m.strip("<@!>") for m in mentions}
        found = await self.store.players.named(self.place, set(keys.values()), last_choice)
        # The log may not know the asker yet, or not by the name that they have now.
        own = asker.key, alias(asker.name)
        return {m: asker if found[key].key in own else found[key] for m, key in keys.items()}

    async def entry(self, number: int) -> Entry:
        if entry := await self.store.entries.numbered(self.place, number):
            return entry
        raise Refusal(f"There is no roll #{number} here. `/log` lists this channel's rolls.")

    @asynccontextmanager
    async def summing(self, first: int, last: int) -> AsyncIterator[None]:
        """Sum these entries inside this: as heavy work, unless they and their defenders are few."""
        everyday = is_short(first, last) and await self.store.figures.few_defenders(
            self.place, Span(first, last)
        )
        async with self.work.admitted(everyday):
            yield

    async def readable_channels(self) -> dict[int, int]:
        """The server's channels that the player may see, each with its last entry's number."""
        return {
            channel: last
            for channel, last in (await self.store.entries.channels(self.place)).items()
            if channel == self.place.channel or self.request.rights.can_read(channel)
        }

    def share(self, line: str, *others: Button) -> list[Button]:
        """The buttons of a private answer. Once it has been shared, it needs none."""
        if self.request.show is Show.PUBLIC:
            return []
        if self.request.origin.terminal:
            return list(others)
        return [*others, Button("Share", self.request.command, line, Show.PUBLIC)]
