"""How long a coroutine holds the event loop. Its waits are not counted: others run in those."""

from collections.abc import Callable, Coroutine, Generator
from time import thread_time
from types import coroutine
from typing import Any, TypeVar

T = TypeVar("T")

LOOP_RATE = 10  # what a second of the event loop is charged at, since everybody waits meanwhile


@coroutine
def metered(job: Coroutine[Any, Any, T], charge: Callable[[float], None]) -> Generator[Any, Any, T]:
    """`await job`, but with `charge` given the seconds of each step from one wait to the next."""
    resume: Callable[[Any], Any] = job.send
    value: Any = None
    while True:
        start = thread_time()
        try:
            awaited = resume(value)
        except StopIteration as done:
            result: T = done.value
            return result
        finally:
            charge(thread_time() - start)
        try:
            resume, value = job.send, (yield awaited)
        except BaseException as error:  # such as a cancellation, which is the job's to handle
            resume, value = job.throw, error
