"""The guard on pings: one cause notifies once, and at most three times whatever fails."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.messages import Channel, Reply
from bot.table.posting import CannotPost, Posted

MOST_PINGS = 3
_MOST_CAUSES = 20_000

Attempt = Callable[[Reply], Awaitable[Posted | CannotPost]]


@dataclass
class _Cause:
    pings: int = 0  # the attempts that have notified, or may have
    most: int = MOST_PINGS
    silent: Posted | None = None  # a copy that notified nobody
    posted: Posted | None = None


class PingGuard:
    """Every attempt at a new public message that pings goes through here. It needs no disk."""

    def __init__(self) -> None:
        self._causes: OrderedDict[tuple[Channel, str], _Cause] = OrderedDict()

    def limit(self, place: Channel, key: str, most: int) -> None:
        """Allow a message fewer pings, because it shares its cause with another."""
        self._cause(place, key).most = most

    async def send(
        self, place: Channel, key: str, reply: Reply, attempt: Attempt
    ) -> Posted | CannotPost:
        """Make one attempt, unless the message for this cause has been shown already.

        An outage must not use up the pings. So the last is kept until a silent copy of the
        message has got through, and then follows it with the headline alone.
        """
        cause = self._cause(place, key)
        if cause.posted:
            return cause.posted
        if cause.pings < max(1, cause.most - 1) or not reply.pings:
            outcome = await _counted(cause, reply, attempt)
        else:
            outcome = cause.silent or await attempt(replace(reply, pings=()))
            if isinstance(outcome, Posted) and cause.pings < cause.most:
                cause.silent = outcome
                last = await _counted(cause, Reply(reply.headline, pings=reply.pings), attempt)
                if isinstance(last, CannotPost) and not last.unsure:
                    return last  # it is still owed
        if isinstance(outcome, Posted):
            cause.posted = outcome
        return outcome

    def _cause(self, place: Channel, key: str) -> _Cause:
        cause = self._causes.setdefault((place, key), _Cause())
        self._causes.move_to_end((place, key))
        if len(self._causes) > _MOST_CAUSES:
            self._causes.popitem(last=False)
        return cause


async def _counted(cause: _Cause, reply: Reply, attempt: Attempt) -> Posted | CannotPost:
    cause.pings += 1  # first, in case the attempt is cut off or another runs beside it
    outcome = await attempt(reply)
    if isinstance(outcome, CannotPost) and not outcome.unsure:
        cause.pings -= 1
    return outcome
