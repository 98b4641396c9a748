"""Work that gives way: to the event loop's other tasks, and to the process's other threads."""

import asyncio
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_NICENESS = 10
_TURNS = 20  # of the event loop: about what an everyday command takes from start to end

_in_background = ContextVar("in_background", default=False)


@contextmanager
def background() -> Iterator[None]:
    """The log's reads inside this give way to all others."""
    before = _in_background.set(True)
    try:
        yield
    finally:
        _in_background.reset(before)


def in_background() -> bool:
    return _in_background.get()


async def give_way() -> None:
    """It costs next to nothing when the loop has nothing else to do."""
    for _ in range(_TURNS):
        await asyncio.sleep(0)


def background_threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, "background", _lower_priority)


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere a priority is the whole process's
        with suppress(OSError):
            os.nice(_NICENESS)
