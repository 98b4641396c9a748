"""Autocomplete runs on every key. It has limits of its own, so typing never gets a line refused."""

from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from bot.pipeline.allowances import Allowances
from bot.pipeline.meter import LOOP_RATE, metered
from bot.pipeline.queues import Places

T = TypeVar("T")

_EVERYBODY = ""
_LEAST_CHARGE = 0.03
_SHARE_EACH, _SHARE_IN_ALL = 0.06, 0.3  # of the event loop's time


class Typing:
    def __init__(self, allowance: float) -> None:
        self._places = Places(2, 30, "Too many are typing.")
        self._each = Allowances(allowance, LOOP_RATE * _SHARE_EACH)
        self._in_all = Allowances(2 * allowance, LOOP_RATE * _SHARE_IN_ALL)

    async def suggest(self, player: str, job: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Run the job, or raise Refusal."""

        def charge(seconds: float) -> None:
            self._each.charge(player, seconds)
            self._in_all.charge(_EVERYBODY, seconds)

        with self._places.one_for(player):
            self._each.check(player)
            self._in_all.check(_EVERYBODY)
            charge(_LEAST_CHARGE)
            return await metered(job(), lambda seconds: charge(LOOP_RATE * seconds))
