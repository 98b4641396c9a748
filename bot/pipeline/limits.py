"""Two ways to refuse a player who asks for too much: a cap on what is in hand, and a budget."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from time import monotonic

from bot.messages import Refusal

MOST_PLAYERS = 10_000


class ConcurrencyLimit:
    """So many at once for each player, and so many in all."""

    def __init__(self, each: int, in_all: int, when_full: str) -> None:
        self._each, self._in_all, self._when_full = each, in_all, when_full
        self._held: Counter[str] = Counter()

    @property
    def in_hand(self) -> int:
        return self._held.total()

    @contextmanager
    def one_for(self, player: str) -> Iterator[None]:
        if self._held[player] >= self._each:
            raise Refusal("Slow down a little, please: I am still working on your last ones.")
        if self.in_hand >= self._in_all:
            raise Refusal(self._when_full)
        self._held[player] += 1
        try:
            yield
        finally:
            self._held[player] -= 1
            if not self._held[player]:
                del self._held[player]


class TokenBuckets:
    """Seconds of work for each player. They are charged once used, so a command may overdraw."""

    def __init__(self, seconds: float, refill: float) -> None:
        self._seconds, self._refill = seconds, refill
        self._full_at: dict[str, float] = {}  # least recently charged first

    def used(self, player: str) -> float:
        return max(0, self._full_at.get(player, 0) - monotonic()) * self._refill

    def take(self, player: str, seconds: float) -> None:
        """Charge the player, or refuse them if they are overdrawn already."""
        if (over := self.used(player) - self._seconds) > 0:
            wait = ceil(over / self._refill) + 1
            raise Refusal(f"Slow down a little, please: try that again in {wait} seconds.")
        self.charge(player, seconds)

    def charge(self, player: str, seconds: float) -> None:
        now = monotonic()
        full_at = max(self._full_at.pop(player, now), now)
        self._full_at[player] = full_at + seconds / self._refill
        if len(self._full_at) > MOST_PLAYERS:
            del self._full_at[next(iter(self._full_at))]
