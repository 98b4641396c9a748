"""A stored game's review, which is made some moves at a time and then remembered."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from bot.log.entries import Game
from bot.log.progress import Logged, Progress, replay_moves
from engine.players.review import Review, review_from


class Reviewed(NamedTuple):
    """A game and its review, as far as one entry. It names nobody."""

    progress: Progress
    review: Review


def reviewed_through(game: Game, so_far: Reviewed | None, entries: Sequence[Logged]) -> Reviewed:
    """Play these entries again, and add them to the review. The first of all deals."""
    if so_far is None:
        dealt, entries = next(replay_moves(game, None, entries)), entries[1:]
        so_far = Reviewed(dealt, review_from(dealt.position))
    progress, played = so_far.progress, []
    for logged in entries:
        progress, outcome = progress.after(logged, game)
        played.append((progress.position, outcome))
    return Reviewed(progress, so_far.review.continued(played))


class Reviews:
    """The reviews that were asked for most lately, whole or not. Losing one costs only time."""

    MOST_GAMES = 16

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[int, bytes], Reviewed] = OrderedDict()

    def of(self, game: Game) -> Reviewed | None:
        return self._kept.get((game.id, game.seed))

    def keep(self, game: Game, reviewed: Reviewed) -> None:
        key = game.id, game.seed
        known = self._kept.pop(key, reviewed)
        self._kept[key] = max(known, reviewed, key=lambda each: each.progress.number)
        if len(self._kept) > self.MOST_GAMES:
            self._kept.popitem(last=False)
