"""Since when players have been able to reach the bot, and the log's times have run steadily."""

from collections.abc import Callable


class Uptime:
    """The time since the last interruption. A jump of the host's clock, either way, is one.

    The table's clock asks every few seconds, so a longer gap means a jump or a frozen process.
    """

    longest_gap: float = 20_000  # milliseconds

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._since = self._asked = now()

    def since(self) -> int:
        """When the last interruption ended. It is never in the future."""
        now = self._now()
        if not 0 <= now - self._asked <= self.longest_gap:
            self._since = now
        self._asked = now
        return self._since

    def interrupt(self) -> None:
        """Note that a move would not get through just now."""
        self._since = self._asked = self._now()
