"""The log, in SQLite. All SQL lives in this package, and all but `/forget me` keeps to a server."""

from collections.abc import Callable
from pathlib import Path

from bot.log.entries import now
from bot.log.errors import StoreError
from bot.log.positions import Positions
from bot.log.reviews import Reviews
from bot.log.store.boards import Boards
from bot.log.store.database import Database
from bot.log.store.entries import Entries
from bot.log.store.erasure import Erasure
from bot.log.store.figures import Figures
from bot.log.store.games import Games
from bot.log.store.maps import Maps
from bot.log.store.players import Players
from bot.log.store.results import Results
from bot.log.store.search import Search

__all__ = ["Store", "StoreError"]


class Store(Database):
    """The database, and the questions that commands ask of it."""

    def __init__(self, path: Path, thorough: bool = False, now: Callable[[], int] = now) -> None:
        super().__init__(path, thorough, now)
        self.entries = Entries(self)
        self.games = Games(self)
        self.boards = Boards(self)
        self.maps = Maps(self)
        self.positions = Positions()
        self.results = Results(self)
        self.reviews = Reviews()
        self.players = Players(self)
        self.search = Search(self)
        self.figures = Figures(self)
        self.erasure = Erasure(self)
