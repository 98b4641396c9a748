"""Taking controls that can no longer work off their messages."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from discord.utils import MISSING

from bot.discord_app import components
from bot.discord_app.sending import NETWORK_ERRORS
from bot.messages import Button, Channel, Life, Reply

Edit = Callable[..., Awaitable[object]]

_TOKEN_LIFE = 14 * 60  # seconds for which an interaction can edit its messages, less a margin
_MOST_CHANNELS = 2000


class _Shown(NamedTuple):
    """The controls on a message that has been sent."""

    life: Life
    lasting: Sequence[Button]
    fleeting_picture: bool
    by_token: Edit | None  # an interaction's way to edit it
    sent: float
    by_bot: bool  # the bot can edit it for itself


class ShownControls:
    """Remembers which messages have controls. After a restart old ones stay, and refuse a press."""

    def __init__(self, edit_as_bot: Edit) -> None:
        """`edit_as_bot` takes a channel and a message's id, and then the parts to change."""
        self.retiring: dict[Channel, asyncio.Task[None]] = {}
        self._edit_as_bot = edit_as_bot
        self._shown: OrderedDict[Channel, dict[int, _Shown]] = OrderedDict()
        self._stale: dict[Channel, dict[int, _Shown]] = {}

    def remember(
        self, place: Channel, message: int, reply: Reply, by_token: Edit | None, by_bot: bool
    ) -> None:
        """Note a message that has been sent or replaced, if its controls will stop working."""
        self._forget(place, message)
        if life := reply.life:
            lasting = [button for button in reply.buttons if button.command == "log"]
            fleeting = bool(reply.picture and reply.picture.fleeting)
            here = self._shown[place] = self._shown.pop(place, {})
            here[message] = _Shown(life, lasting, fleeting, by_token, monotonic(), by_bot)
            if len(self._shown) > _MOST_CHANNELS:
                self._shown.popitem(last=False)

    @contextmanager
    def sparing(self, place: Channel, message: int | None) -> Iterator[None]:
        """Leave a message alone while a press on it may be giving it new controls."""
        held = self._forget(place, message or 0)
        try:
            yield
        finally:
            if held and message:
                self._shown.setdefault(place, {}).setdefault(message, held)

    def retire(self, place: Channel, live: Collection[Life]) -> None:
        """Start taking off those whose life is not one of these. Discord may take minutes."""
        here = self._shown.get(place, {})
        for message in [message for message, shown in here.items() if shown.life not in live]:
            self._stale.setdefault(place, {})[message] = here.pop(message)
        if place in self._stale and place not in self.retiring:
            self.retiring[place] = asyncio.create_task(self._take_off(place))

    def _forget(self, place: Channel, message: int) -> _Shown | None:
        stale = self._stale.get(place, {}).pop(message, None)
        return self._shown.get(place, {}).pop(message, stale)

    async def _take_off(self, place: Channel) -> None:
        stale = self._stale[place]
        try:
            # After one failure the rest would fare no better, and refusals count against the host.
            with suppress(*NETWORK_ERRORS):
                while stale:
                    message, shown = stale.popitem()
                    if edit := self._way_to_edit(place, message, shown):
                        files = [] if shown.fleeting_picture else MISSING
                        await edit(view=components.view((), shown.lasting), attachments=files)
        finally:
            del self._stale[place], self.retiring[place]

    def _way_to_edit(self, place: Channel, message: int, shown: _Shown) -> Edit | None:
        if shown.by_token and monotonic() - shown.sent < _TOKEN_LIFE:
            return shown.by_token
        return partial(self._edit_as_bot, place, message) if shown.by_bot else None
