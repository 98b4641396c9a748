"""A token bucket of seconds for each player."""

from math import ceil
from time import monotonic

from bot.messages import Refusal

MOST_PLAYERS = 10_000


class Allowances:
    """Time is charged once it has been used, so the last command may overdraw."""

    def __init__(self, seconds: float, refill: float) -> None:
        self._seconds, self._refill = seconds, refill
        self._full_at: dict[str, float] = {}  # least recently charged first

    def used(self, player: str) -> float:
        return max(0, self._full_at.get(player, 0) - monotonic()) * self._refill

    def check(self, player: str) -> None:
        if (over := self.used(player) - self._seconds) > 0:
            wait = ceil(over / self._refill) + 1
            raise Refusal(f"Slow down a little, please: try that again in {wait} seconds.")

    def charge(self, player: str, seconds: float) -> None:
        now = monotonic()
        full_at = max(self._full_at.pop(player, now), now)
        self._full_at[player] = full_at + seconds / self._refill
        if len(self._full_at) > MOST_PLAYERS:
            del self._full_at[next(iter(self._full_at))]
