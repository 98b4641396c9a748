"""Sums over a stretch of entries: luck, and a game's highlights. What was voided is left out."""

import json
from collections.abc import AsyncIterator, Collection
from enum import StrEnum
from typing import NamedTuple

from bot.log.store.queries import HERE, Queries, meant_by, name_of
from bot.messages import Channel, Player
from engine.luck import Luck

_ROWS = 500  # entries, and shares, in one query: a few milliseconds, so that rolls get their turn

_STANDS = f"""NOT EXISTS (SELECT 1 FROM entries INDEXED BY one_void
    WHERE {HERE} AND voids = coalesce(e.battle, e.number))"""
_COUNTED = f"""e.server = :server AND e.channel = :channel AND e.number BETWEEN :first AND :last
    AND (:game IS NULL OR +e.game = :game) AND {_STANDS}"""
# Whose dice an entry's are.
_ACTOR = f"iif(e.seal = '', e.player, {meant_by('e.beneficiary', ':server', ':channel')})"
_WITH_SHARES = "entries AS e CROSS JOIN shares AS s USING (server, channel, number)"


def _defences(table: str, joined: str) -> str:
    defender = meant_by(f"{table}.defender", ":server", ":channel")
    sums = ", ".join(f"{table}.d{face}" for face in range(1, 7))
    return f"""
        SELECT {defender} AS who, 'defending', number, {table}.rounds, -{table}.luck,
            {table}.variance, {sums}
        FROM {joined}
        WHERE {_COUNTED} AND {table}.rounds AND +{table}.defender != '' AND who != {_ACTOR}"""


# A row for each side of each roll. The + keeps SQLite to the stretch, and off the other indexes.
_SIDES = f"""
    WITH sides (who, part, number, rounds, luck, variance, f1, f2, f3, f4, f5, f6) AS (
        SELECT {_ACTOR} AS who, iif(rounds, 'attacking', 'plain'), number, rounds, luck, variance,
            a1, a2, a3, a4, a5, a6
        FROM entries AS e WHERE {_COUNTED} AND (rounds OR faces != '') AND who != ''
        UNION ALL {_defences("e", "entries AS e")}
        UNION ALL {_defences("s", _WITH_SHARES)}
    )"""
_FORTUNES = f"""{_SIDES}
    SELECT who, {name_of("who", ":server", ":channel")}, part, sum(rounds), sum(luck),
        sum(variance), sum(f1), sum(f2), sum(f3), sum(f4), sum(f5), sum(f6)
    FROM sides GROUP BY who, part ORDER BY min(number)"""
_SWINGS = f"""{_SIDES}
    SELECT who, (number - :origin) / :width, sum(luck) FROM sides
    WHERE +who IN (SELECT value FROM json_each(:keys)) GROUP BY 1, 2"""

_FALLEN = f"""SELECT coalesce(battle, number), battle IS NOT NULL,
        sum(attacker_losses + defender_losses)
    FROM entries AS e WHERE {_COUNTED} AND rounds AND kind != 'roll' GROUP BY 1"""
_UPSET = f"""SELECT chance, number FROM entries AS e
    WHERE {_COUNTED} AND chance < 0.5 ORDER BY 1, 2 LIMIT 1"""
_ROLLS = f"SELECT count(*) FROM entries AS e WHERE {_COUNTED} AND (rounds OR faces != '')"
_VOIDS = f"""SELECT count(*) FROM entries AS void INDEXED BY one_void
    WHERE {HERE} AND voids BETWEEN :first AND :last AND (:game IS NULL OR :game =
        (SELECT game FROM entries WHERE {HERE} AND number = void.voids))"""


class Span(NamedTuple):
    """The entries from `first` to `last`."""

    first: int
    last: int
    game: int | None = None  # only this game's, and no rolls beside its board


class Part(StrEnum):
    ATTACKING = "attacking"
    DEFENDING = "defending"
    PLAIN = "plain"  # dice that fought nobody


class Fortune(NamedTuple):
    """A player's luck over a stretch of entries, in one part."""

    player: Player
    part: Part
    luck: Luck


class Fallen(NamedTuple):
    """The armies that a stretch of entries cost in one fight."""

    number: int
    by_rounds: bool  # so more may fall in another stretch
    armies: int


class EntryCounts(NamedTuple):
    rolls: int
    voids: int  # of these entries, whenever they were struck out


class Figures(Queries):
    """Give the sums one of `stretches` at a time."""

    async def stretches(self, place: Channel, span: Span) -> AsyncIterator[Span]:
        first = span.first
        while first <= span.last:
            last = await self._reach(place, Span(first, min(span.last, first + _ROWS - 1)))
            yield Span(first, last, span.game)
            first = last + 1

    async def few_defenders(self, place: Channel, span: Span) -> bool:
        """One entry can have 42, so a count of entries does not tell how long a sum takes."""
        return await self._reach(place, span) == span.last

    async def fortunes(self, place: Channel, stretch: Span) -> list[Fortune]:
        rows = await self._rows(place, _FORTUNES, **stretch._asdict())
        return [
            Fortune(Player(key, name), Part(part), Luck(rounds, luck, variance, tuple(faces)))
            for key, name, part, rounds, luck, variance, *faces in rows
        ]

    async def swings(
        self, place: Channel, stretch: Span, keys: Collection[str], origin: int, width: int
    ) -> list[tuple[str, int, float]]:
        """These players' luck in each step of `width` entries. Step 0 begins at `origin`."""
        values = {"keys": json.dumps(list(keys)), "origin": origin, "width": width}
        rows = await self._rows(place, _SWINGS, **stretch._asdict(), **values)
        return [(key, step, luck) for key, step, luck in rows]

    async def counts(self, place: Channel, stretch: Span) -> EntryCounts:
        (row,) = await self._rows(place, f"SELECT ({_ROLLS}), ({_VOIDS})", **stretch._asdict())
        return EntryCounts(*row)

    async def fallen(self, place: Channel, stretch: Span) -> list[Fallen]:
        return [Fallen(*row) for row in await self._rows(place, _FALLEN, **stretch._asdict())]

    async def upsets(self, place: Channel, stretch: Span) -> list[tuple[float, int]]:
        """The chance of the least likely ending, and its entry, if any was under even."""
        return [(row[0], row[1]) for row in await self._rows(place, _UPSET, **stretch._asdict())]

    async def _reach(self, place: Channel, span: Span) -> int:
        """How far into the span one query's worth of shares goes."""
        sql = f"""SELECT number FROM shares WHERE {HERE} AND number BETWEEN :first AND :last
            ORDER BY number LIMIT 1 OFFSET {_ROWS}"""
        rows = await self._rows(place, sql, **span._asdict())
        return int(rows[0][0]) if rows else span.last
