"""Charts follow their text. Nothing waits for one, and they are left out when the bot is busy."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.discord_app.conversation import Conversation
from bot.discord_app.rendering import Image, Message
from bot.messages import Show

log = logging.getLogger(__name__)

_MOST_WAITING = 4


class Charts:
    def __init__(self, busy: Callable[[], bool]) -> None:
        self._busy = busy
        self._thread = ThreadPoolExecutor(1, "charts")  # one: matplotlib is not thread-safe
        self._due: dict[int, Conversation] = {}  # by the message that each is for

    def cancel(self, conversation: Conversation) -> None:
        """Its message is about to be replaced, and a late chart would bring the old text back."""
        self._due.pop(_message_key(conversation), None)

    async def add(self, conversation: Conversation, sent: Message) -> None:
        chart, key = sent.reply.chart, _message_key(conversation)
        if not chart or chart.repeats or sent.image or len(self._due) >= _MOST_WAITING:
            return
        self._due[key] = conversation

        def wanted() -> bool:
            return self._due.get(key) is conversation

        def draw() -> bytes | None:
            return chart.draw() if wanted() and not self._busy() else None

        try:
            png = await asyncio.get_running_loop().run_in_executor(self._thread, draw)
            if png and wanted():
                await conversation.revise(replace(sent, image=Image("chart.png", chart.alt, png)))
        except Exception:
            log.exception("A chart failed; its text has been sent")
        finally:
            if wanted():
                del self._due[key]


def _message_key(conversation: Conversation) -> int:
    """The id of the interaction that first posted the message which this one answers in."""
    pressed = conversation.interaction.message
    if conversation.show is Show.REPLACE and pressed and pressed.interaction_metadata:
        return pressed.interaction_metadata.id
    return conversation.interaction.id
