"""Finding the entries for a page of the log, in queries short enough to let rolls through."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bot.log.store.queries import HERE, Queries
from bot.messages import Channel

_ROWS = 500  # read by one query
_ACCENTS = re.compile("[\u0300-\u036f]")

_NEWEST = f"{HERE} AND number < :before ORDER BY number DESC LIMIT :count"
_CLAIM = f"(SELECT claim FROM players WHERE player = :key AND {HERE})"
_NAMING = [("entries", "defender"), ("shares", "defender"), ("entries", "beneficiary")]
_INVOLVED = " UNION ".join(
    f"SELECT * FROM (SELECT DISTINCT number FROM {source} AND {_NEWEST})"
    for source in [
        "entries INDEXED BY entries_by_player WHERE player = :key",
        *(
            f"{table} INDEXED BY {table}_by_{column} WHERE {column} != '' AND {column} = {key}"
            for table, column in _NAMING
            for key in (":key", f"coalesce(:unclaimed, {_CLAIM})")
        ),
    ]
)
_FOUND = "SELECT time, number, note || ' ' || move || ' ' || items"
_ANYBODYS = f"{_FOUND} FROM entries WHERE {_NEWEST}"
_ONE_PLAYERS = f"{_FOUND} FROM entries WHERE number IN ({_INVOLVED}) AND {_NEWEST}"


class Sought(NamedTuple):
    player: str = ""  # the key of one who rolled, defended or was rolled for
    unclaimed: str | None = None  # an @name that also means them
    words: Sequence[str] = ()  # its note, move or items have them all, in any case or accents


class Found(NamedTuple):
    time: int
    channel: int
    number: int


class Search(Queries):
    async def newest(
        self, place: Channel, sought: Sought, most: int, since: int = 0
    ) -> list[Found]:
        """The newest matches in one channel. Those from before `since` may be left out."""
        sql = _ONE_PLAYERS if sought.player else _ANYBODYS
        words = [_plain(word) for word in sought.words]
        count, before = _ROWS if words else min(most, _ROWS), 2**62
        values = {"key": sought.player, "unclaimed": sought.unclaimed, "count": count}
        found: list[Found] = []
        while len(found) < most:
            rows = await self._rows(place, sql, before=before, **values)
            found += [
                Found(time, place.channel, number)
                for time, number, note in rows
                if all(word in _plain(note) for word in words)
            ]
            if len(rows) < count or rows[-1]["time"] < since:
                break
            before = rows[-1]["number"]
        return found[:most]


def _plain(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
