"""Appending entries, and finding them again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from sqlite3 import Row

from bot.log.columns import Columns, Kind, columns_of, event_of
from bot.log.entries import Entry
from bot.log.events import NOBODY, Event, Tossed
from bot.log.replay import Replay
from bot.log.seals import Sealed
from bot.log.store.queries import HERE, LAST_NUMBER, Queries, meant_by, name_of
from bot.messages import Channel, Player, alias
from engine.luck import Luck, luck_of

# The game that an entry of this kind belongs in. A board takes only moves, and a lobby its deal.
_GAME = f"""(SELECT id FROM games WHERE {HERE} AND ended IS NULL
    AND iif(:move = '', rules NOT GLOB 'board*', NOT lobby OR :kind = 'deal'))"""
# One statement, so one transaction: it checks the game, takes the number and writes the entry.
# Triggers carry it on into `players` and `shares`.
_APPEND = f"""
    INSERT INTO entries (
        server, channel, number, time, interaction, player, player_name, note, game,
        kind, line, defender, battle, follows, voids, seed, nonce, attacker_losses, defender_losses,
        chance, rounds, luck, variance, a1, a2, a3, a4, a5, a6, d1, d2, d3, d4, d5, d6,
        faces, player_alias, new_shares, move, paid, seal, salt, beneficiary, items, nth)
    SELECT
        :server, :channel, {LAST_NUMBER} + 1, :time, :once, :player, :player_name, :note, :game,
        :kind, :line, :defender, :battle, :follows, :voids, :seed, :nonce,
        :attacker_losses, :defender_losses, :chance, :rounds, :luck, :variance,
        :a1, :a2, :a3, :a4, :a5, :a6, :d1, :d2, :d3, :d4, :d5, :d6,
        :faces, :player_alias, :shares, :move, :paid, :seal, :salt, :beneficiary, :items, :nth
    WHERE :game IS {_GAME} AND :number IN (0, {LAST_NUMBER} + 1)
        AND coalesce(:follows, :voids, 0) <= {LAST_NUMBER} -- unless that is being erased
    ON CONFLICT DO NOTHING RETURNING number"""

_MEANT = meant_by("named", "e.server", "e.channel")
_FOR = meant_by("e.beneficiary", "e.server", "e.channel")
_SELECT = f"""
    SELECT *, (
        SELECT number FROM entries INDEXED BY one_void
        WHERE server = e.server AND channel = e.channel AND voids = coalesce(e.battle, e.number)
    ) AS voided_by, (
        SELECT json_group_array(
            json_array(territory, named, {_MEANT}, {name_of(_MEANT, "e.server", "e.channel")}))
        FROM (SELECT NULL AS territory, e.defender AS named WHERE e.defender != '' UNION ALL
            SELECT territory, defender FROM shares
            WHERE server = e.server AND channel = e.channel AND number = e.number)
    ) AS defenders, {_FOR} AS for_key,
    iif(e.beneficiary = '', '', {name_of(_FOR, "e.server", "e.channel")}) AS for_name
    FROM entries AS e"""


@dataclass(frozen=True)
class Appended:
    number: int  # of the first entry


@dataclass(frozen=True)
class Duplicate:
    """The log has an entry under that key already."""

    entry: Entry


class Stale(Enum):
    """The log has moved on since the entry was made."""

    GAME = auto()  # a game has started or ended
    NUMBER = auto()  # the number that it named has been taken
    OVERTAKEN = auto()  # another entry follows that step or move, or voids that roll


class Entries(Queries):
    async def append(
        self, replay: Replay, once: int | None, *more: Replay
    ) -> Appended | Duplicate | Stale:
        """Commit an entry, or say why nothing was written. It may name the number it must have.

        Any `more` come straight after it, and all are written or none.
        """
        entry = replay.entry
        each = [_values(replay, once), *(_values(another, None) for another in more)]
        if written := await self._database.all_or_none(_APPEND, each):
            return Appended(written[0]["number"])
        if earlier := await self.made_under(entry.place, once):
            return Duplicate(earlier)
        ((game, last),) = await self._database.rows(f"SELECT {_GAME}, {LAST_NUMBER}", **each[0])
        if game != entry.game:
            return Stale.GAME
        return Stale.OVERTAKEN if entry.number in (0, last + 1) else Stale.NUMBER

    async def numbered(self, place: Channel, number: int) -> Entry | None:
        return await self._one(place, f"WHERE {HERE} AND number = :number", number=number)

    async def made_under(self, place: Channel, once: int | None) -> Entry | None:
        where = f"INDEXED BY one_entry_an_interaction WHERE interaction = :once AND {HERE}"
        return await self._one(place, where, once=once)

    async def between(self, place: Channel, first: int, last: int) -> list[Entry]:
        where = f"WHERE {HERE} AND number BETWEEN :first AND :last ORDER BY number"
        return await self._all(place, where, first=first, last=last)

    async def latest_step(self, place: Channel, number: int) -> Entry | None:
        """Where the battle that this entry is part of has got to."""
        where = f"""WHERE {HERE} AND number = (
            WITH RECURSIVE steps (n) AS (VALUES (:number) UNION ALL
                SELECT number FROM steps, entries INDEXED BY one_next_step
                WHERE {HERE} AND follows = n)
            SELECT max(n) FROM steps)"""
        return await self._one(place, where, number=number)

    async def last_number(self, place: Channel) -> int:
        ((last,),) = await self._rows(place, f"SELECT {LAST_NUMBER}")
        return int(last)

    async def each_numbered(self, place: Channel, numbers: Sequence[int]) -> list[Entry]:
        where = f"WHERE {HERE} AND number IN (SELECT value FROM json_each(:numbers))"
        where += " ORDER BY number"
        return await self._all(place, where, numbers=json.dumps(numbers)) if numbers else []

    async def newest(self, place: Channel, count: int, player: str) -> list[Entry]:
        """A player's own latest entries, voids aside."""
        where = f"""INDEXED BY entries_by_player WHERE player = :player AND {HERE}
            AND voids IS NULL ORDER BY number DESC LIMIT :count"""
        return await self._all(place, where, count=count, player=player)

    async def channels(self, place: Channel) -> dict[int, int]:
        """Each channel of the place's server that has entries, with its last number."""
        sql = """WITH RECURSIVE found (id) AS (VALUES (-1) UNION ALL
                SELECT (SELECT min(channel) FROM entries WHERE server = :server AND channel > id)
                FROM found WHERE id IS NOT NULL)
            SELECT id, (SELECT max(number) FROM entries WHERE server = :server AND channel = id)
            FROM found WHERE id >= 0"""
        return {row[0]: row[1] for row in await self._rows(place, sql)}

    async def _all(self, place: Channel, where: str, **values: object) -> list[Entry]:
        return [_entry(row) for row in await self._rows(place, f"{_SELECT} {where}", **values)]

    async def _one(self, place: Channel, where: str, **values: object) -> Entry | None:
        return next(iter(await self._all(place, where, **values)), None)


def _values(replay: Replay, once: int | None) -> dict[str, object]:
    """What `_APPEND` takes."""
    entry, columns = replay.entry, columns_of(replay.entry.event)
    return {
        **entry.place._asdict(),
        **columns._asdict(),
        **vars(entry.sealed),
        **_figures(replay),
        "number": entry.number,
        "time": entry.time,
        "once": once,
        "player": entry.player.key,
        "player_name": entry.player.name,
        "player_alias": alias(entry.player.name),
        "note": entry.note,
        "game": entry.game,
        "nth": entry.nth,
        "shares": _shares(columns.defenders, replay.shares),
        "faces": _listed(columns.faces),
        "items": _listed(entry.sealed.items),
    }


def _listed(values: Sequence[object]) -> str:
    return json.dumps(values, ensure_ascii=False) if values else ""


def _faces(stored: str) -> tuple[int, ...]:
    """A JSON list, or from before there were larger dice, a digit each."""
    return tuple(json.loads(stored) if stored.startswith("[") else map(int, stored))


def _figures(replay: Replay) -> dict[str, float | None]:
    """The columns that follow from the dice. They are kept so that sums need no replay."""
    attacker, defender = luck_of(replay.result) if replay.result else (Luck(), Luck())
    if isinstance(event := replay.entry.event, Tossed) and event.dice.sides == 6:
        attacker = Luck(faces=tuple(map(event.faces.count, range(1, 7))))
    return {
        "chance": replay.chance_of_ending,
        "rounds": attacker.rounds,
        "luck": attacker.armies,
        "variance": attacker.variance,
        **{f"a{face}": thrown for face, thrown in enumerate(attacker.faces, 1)},
        **{f"d{face}": thrown for face, thrown in enumerate(defender.faces, 1)},
    }


def _shares(defenders: Sequence[str], shares: Sequence[Luck]) -> str | None:
    rows = [
        (key, luck.rounds, -luck.armies, luck.variance, *luck.faces)
        for key, luck in zip(defenders, shares, strict=True)
    ]
    return json.dumps(rows) if rows else None


def _event(row: Row) -> Event:
    defenders = sorted(json.loads(row["defenders"]))
    players = {named: Player(key, name) for _, named, key, name in defenders}
    columns = Columns._make(row[name] for name in Columns._fields)._replace(
        defenders=tuple(named for territory, named, *_ in defenders if territory is not None),
        faces=_faces(row["faces"]),
    )
    return event_of(columns, lambda named: players.get(named, NOBODY))


def _entry(row: Row) -> Entry:
    items = tuple(json.loads(row["items"])) if row["items"] else ()
    for_another = row["seal"] and row["kind"] != Kind.DREW
    return Entry(
        Channel(row["server"], row["channel"]),
        row["number"],
        row["time"],
        Player(row["player"], row["player_name"]),
        row["note"],
        _event(row),
        row["game"],
        row["voided_by"],
        Sealed(row["seal"], row["salt"], row["beneficiary"], items),
        Player(row["for_key"], row["for_name"]) if for_another else None,
        row["nth"],
    )
