"""What a front end lends the table, so that it can speak in a channel."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from bot.messages import Channel, Life, Reply


class Posted(NamedTuple):
    """Everybody in the channel can see it, and those whom it pings have been notified."""

    message: int | None  # the terminal's have no id


class CannotPost(NamedTuple):
    forbidden: bool  # so trying again would not help; otherwise it may
    unsure: bool = False  # no answer came, so it may have been shown after all


class Poster(Protocol):
    async def post(self, place: Channel, reply: Reply, key: str) -> Posted | CannotPost:
        """Send a new public message. A repeat has the same `key`, and is left out."""

    async def edit(self, place: Channel, message: int | None, reply: Reply) -> bool:
        """Replace a message that `post` sent, and say whether that worked."""

    def retire(self, place: Channel, live: Collection[Life]) -> None:
        """Start taking controls off earlier messages, unless their `life` is one of these."""
