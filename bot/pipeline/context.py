"""What a command has to hand: its request, the log, its share of the machine, and its place."""

from contextlib import suppress

from bot.log.entries import Entry, Game
from bot.log.store import Store, StoreError
from bot.messages import Button, Refusal, Request, Show, alias
from bot.pipeline.work import Work, Workshop
from engine import Rules
from engine.rules import CLASSIC


class Context:
    """One try at one request. It sees the running game as it first found it."""

    def __init__(self, request: Request, store: Store, workshop: Workshop) -> None:
        self.request = request
        self.place = request.place
        self.store = store
        self.work = Work(workshop, request.player.key, request.acknowledge)
        self._game: Game | None = None
        self._game_read = False

    async def game(self) -> Game | None:
        if not self._game_read:
            self._game, self._game_read = await self.store.games.running(self.place), True
        return self._game

    async def rules(self) -> Rules:
        """A question is answered even if the log can't be read. A roll will be refused later."""
        with suppress(StoreError):
            if game := await self.game():
                return game.rules
        return CLASSIC

    async def player_key(self, mention: str) -> str:
        """A bare @name is whoever rolled here under that name, if that is one player."""
        if mention == "me":
            return self.request.player.key
        if not mention.startswith("@"):
            return mention.strip("<@!>")
        known = [self.request.player, *await self.store.players.known(self.place)]
        keys = {player.key for player in known if alias(player.name) == alias(mention)}
        return keys.pop() if len(keys) == 1 else alias(mention)

    async def entry(self, number: int) -> Entry:
        if entry := await self.store.entries.numbered(self.place, number):
            return entry
        raise Refusal(f"There is no roll #{number} here. `/log` lists this channel's rolls.")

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
