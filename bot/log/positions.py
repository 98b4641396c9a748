"""A cache of games' progress, so that a late move need not play every earlier one again."""

from collections import OrderedDict

from bot.log.entries import Game
from bot.log.progress import Progress


class Positions:
    """Each game's latest progress, and bookmarks along the way. Losing it costs only time.

    With the seed in each key, another database's game of the same id is never mistaken for ours.
    """

    MOST_GAMES = 500
    MOST_BOOKMARKS = 200

    def __init__(self) -> None:
        self._latest: OrderedDict[tuple[int, bytes], Progress] = OrderedDict()
        self._bookmarks: OrderedDict[tuple[int, bytes, int], Progress] = OrderedDict()

    def of(self, game: Game) -> Progress | None:
        return self._latest.get((game.id, game.seed))

    def keep(self, game: Game, progress: Progress) -> None:
        """Remember a game's latest progress, for the games played most lately."""
        key = game.id, game.seed
        self._latest[key] = max(self._latest.pop(key, progress), progress, key=lambda p: p.number)
        if len(self._latest) > self.MOST_GAMES:
            self._latest.popitem(last=False)

    def bookmark(self, game: Game, progress: Progress) -> None:
        """Remember a point to look back from."""
        self._bookmarks[game.id, game.seed, progress.number] = progress
        if len(self._bookmarks) > self.MOST_BOOKMARKS:
            self._bookmarks.popitem(last=False)

    def bookmarks(self, game: Game) -> list[Progress]:
        return [each for key, each in self._bookmarks.items() if key[:2] == (game.id, game.seed)]

    def clear(self) -> None:
        self._latest.clear()
        self._bookmarks.clear()
