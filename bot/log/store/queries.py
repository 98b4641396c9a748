"""Every question that the commands ask of the log. All but `/forget me` keep to one server."""

import json
from collections.abc import Sequence
from dataclasses import fields
from sqlite3 import Row
from time import time_ns
from typing import NamedTuple

from bot.log.entries import Entry, Game, Kind
from bot.log.store.database import Database
from bot.messages import Place, Player, alias
from engine.luck import Luck

_HERE = "server = :server AND channel = :channel"
_LAST = f"(SELECT coalesce(max(number), 0) FROM entries WHERE {_HERE})"
_RUNNING = f"FROM games WHERE {_HERE} AND ended IS NULL"
_VOID = """(SELECT number FROM entries INDEXED BY one_void
    WHERE server = e.server AND channel = e.channel AND voids = coalesce(e.battle, e.number))"""
_ENTRIES = f"SELECT *, {_VOID} AS voided_by FROM entries AS e"
_COUNTED = f"""FROM entries AS e WHERE {_HERE} AND number BETWEEN :first AND :last AND rounds
    AND coalesce(battle, number) NOT IN
        (SELECT voids FROM entries INDEXED BY one_void WHERE {_HERE} AND voids IS NOT NULL)"""

_FACES = {side: [f"{side}{face}" for face in range(1, 7)] for side in "ad"}
_PLAIN = [f.name for f in fields(Entry) if f.name not in ("place", "player", "kind", "voided_by")]
_WRITTEN = [name for name in _PLAIN if name != "number"]
_WRITTEN += ["server", "channel", "player", "player_name", "kind", "interaction", "chance"]
_WRITTEN += ["rounds", "luck", "variance", *_FACES["a"], *_FACES["d"]]
# One statement, so one transaction: it checks the game, takes the number and writes the entry.
_APPEND = f"""INSERT INTO entries (number, {", ".join(_WRITTEN)})
    SELECT {_LAST} + 1, :{", :".join(_WRITTEN)}
    WHERE :game IS (SELECT id {_RUNNING}) AND :number IN (0, {_LAST} + 1)
    ON CONFLICT DO NOTHING RETURNING number"""


class Fortune(NamedTuple):
    """A player's luck over a stretch of entries, on one side of the fights."""

    player: Player
    attacking: bool
    luck: Luck


class Highlights(NamedTuple):
    rolls: int
    biggest: tuple[int, int] | None  # the entry, and the armies that fell in its fight
    upset: tuple[int, float] | None  # the entry, and the chance of its ending


def now() -> int:
    return time_ns() // 1_000_000


class Store(Database):
    async def append(
        self, entry: Entry, interaction: int | None, luck: tuple[Luck, Luck], chance: float | None
    ) -> int | None:
        """Commit an entry and give its number.

        None, with nothing written: the interaction, step or void is already in the log, or the
        running game or the next number (if the entry names one) is not what the entry took it for.
        """
        attacker, defender = luck
        written = await self.rows(
            _APPEND,
            **{name: getattr(entry, name) for name in _PLAIN},
            **entry.place._asdict(),
            **dict(zip(_FACES["a"] + _FACES["d"], attacker.faces + defender.faces, strict=True)),
            player=entry.player.key,
            player_name=entry.player.name,
            kind=entry.kind.value,
            interaction=interaction,
            chance=chance,
            rounds=attacker.rounds,
            luck=attacker.armies,
            variance=attacker.variance,
        )
        return int(written[0][0]) if written else None

    async def _ask(self, place: Place, sql: str, **values: object) -> list[Row]:
        return await self.rows(sql, server=place.server, channel=place.channel, **values)

    async def _entries(self, place: Place, where: str, **values: object) -> list[Entry]:
        return list(map(_entry, await self._ask(place, f"{_ENTRIES} {where}", **values)))

    async def entry(self, place: Place, number: int) -> Entry | None:
        return next(iter(await self.between(place, number, number)), None)

    async def between(self, place: Place, first: int, last: int) -> list[Entry]:
        where = f"WHERE {_HERE} AND number BETWEEN :first AND :last ORDER BY number"
        return await self._entries(place, where, first=first, last=last)

    async def answer_to(self, place: Place, interaction: int | None) -> Entry | None:
        where = f"INDEXED BY one_entry_an_interaction WHERE interaction = :id AND {_HERE}"
        return next(iter(await self._entries(place, where, id=interaction)), None)

    async def latest_step(self, place: Place, number: int) -> Entry | None:
        """Where the battle that this entry is part of has got to."""
        where = f"""WHERE {_HERE} AND number = (
            WITH RECURSIVE steps (n) AS (VALUES (:number) UNION ALL
                SELECT number FROM steps, entries INDEXED BY one_next_step
                WHERE {_HERE} AND follows = n)
            SELECT max(n) FROM steps)"""
        return next(iter(await self._entries(place, where, number=number)), None)

    async def last_number(self, place: Place) -> int:
        return int((await self._ask(place, f"SELECT {_LAST}"))[0][0])

    async def newest(
        self, place: Place, count: int, skip: int = 0, player: str | None = None
    ) -> list[Entry]:
        where = "INDEXED BY entries_by_player WHERE player = :player AND" if player else "WHERE"
        where += f" {_HERE} ORDER BY number DESC LIMIT :count OFFSET :skip"
        return await self._entries(place, where, count=count, skip=skip, player=player)

    async def newest_in(
        self, place: Place, channels: Sequence[int], count: int, skip: int, player: str | None
    ) -> list[Entry]:
        """The newest entries across these channels of the place's server."""
        where = """INDEXED BY entries_by_time WHERE server = :server
            AND channel IN (SELECT value FROM json_each(:channels))
            AND (:player IS NULL OR player = :player)
            ORDER BY time DESC, channel DESC, number DESC LIMIT :count OFFSET :skip"""
        return await self._entries(
            place, where, channels=json.dumps(channels), count=count, skip=skip, player=player
        )

    async def channels(self, place: Place) -> dict[int, int]:
        """Each channel of the place's server that has entries, with its last number."""
        sql = """WITH RECURSIVE found (id) AS (VALUES (-1) UNION ALL
                SELECT (SELECT min(channel) FROM entries WHERE server = :server AND channel > id)
                FROM found WHERE id IS NOT NULL)
            SELECT id, (SELECT max(number) FROM entries WHERE server = :server AND channel = id)
            FROM found WHERE id >= 0"""
        return {row[0]: row[1] for row in await self._ask(place, sql)}

    async def players(self, place: Place) -> list[Player]:
        """Who rolled here lately, under the names that they had then. The latest come first."""
        sql = (
            f"SELECT player, player_name FROM entries WHERE {_HERE} ORDER BY number DESC LIMIT 500"
        )
        return list(dict.fromkeys(Player(*row) for row in await self._ask(place, sql) if row[0]))

    async def fortunes(self, place: Place, first: int, last: int) -> list[Fortune]:
        """Luck summed by player and side, without what was voided."""
        sql = " UNION ALL ".join(
            f"""SELECT {key}, {name}, {sign}, sum(rounds), {sign} * sum(luck), sum(variance),
                    sum({"), sum(".join(_FACES[side])})
                {_COUNTED} AND {key} != '' GROUP BY +{key}"""
            for key, name, sign, side in [
                ("player", "max(player_name)", 1, "a"),
                ("defender", "''", -1, "d"),
            ]
        )
        return [
            Fortune(Player(key, name), sign > 0, Luck(rounds, armies, variance, tuple(faces)))
            for key, name, sign, rounds, armies, variance, *faces in await self._ask(
                place, sql, first=first, last=last
            )
        ]

    async def highlights(self, place: Place, first: int, last: int) -> Highlights:
        async def best(sql: str) -> Row | None:
            return next(iter(await self._ask(place, sql, first=first, last=last)), None)

        rolls = await best(f"SELECT count(*) {_COUNTED}")
        biggest = await best(
            f"""SELECT coalesce(battle, number), sum(attacker_losses + defender_losses) {_COUNTED}
            AND kind != 'roll' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 1"""
        )
        upset = await best(f"SELECT number, chance {_COUNTED} AND chance < 0.5 ORDER BY 2 LIMIT 1")
        return Highlights(
            rolls[0] if rolls else 0,
            (biggest[0], biggest[1]) if biggest else None,
            (upset[0], upset[1]) if upset else None,
        )

    async def _game(self, place: Place, sql: str, **values: object) -> Game | None:
        return next(map(_game, await self._ask(place, sql, **values)), None)

    async def running_game(self, place: Place) -> Game | None:
        return await self._game(place, f"SELECT * {_RUNNING}")

    async def latest_game(self, place: Place) -> Game | None:
        return await self._game(
            place, f"SELECT * FROM games WHERE {_HERE} ORDER BY id DESC LIMIT 1"
        )

    async def game_of(self, entry: Entry) -> Game | None:
        sql = f"SELECT * FROM games WHERE id = :id AND {_HERE}"
        return await self._game(entry.place, sql, id=entry.game) if entry.game else None

    async def games_between(self, place: Place, first: int, last: int) -> list[Game]:
        """The games that these entries belong to."""
        sql = f"""SELECT * FROM games WHERE {_HERE} AND first <= :last
            AND (last IS NULL OR last >= max(first, :first)) ORDER BY id"""
        return list(map(_game, await self._ask(place, sql, first=first, last=last)))

    async def start_game(
        self, place: Place, starter: Player, name: str, rules: str, seed: bytes
    ) -> Game | None:
        """None: a game is running here already."""
        sql = f"""INSERT INTO games
            (server, channel, player, player_name, name, rules, seed, started, first) VALUES
            (:server, :channel, :key, :player_name, :name, :rules, :seed, :now, {_LAST} + 1)
            ON CONFLICT DO NOTHING RETURNING *"""
        values = {"key": starter.key, "player_name": starter.name, "name": name, "rules": rules}
        return await self._game(place, sql, seed=seed, now=now(), **values)

    async def end_game(self, place: Place, game: Game) -> Game | None:
        """None: it has ended already."""
        sql = f"""UPDATE games SET ended = :now, last = {_LAST}
            WHERE id = :id AND {_HERE} AND ended IS NULL RETURNING *"""
        return await self._game(place, sql, id=game.id, now=now())

    async def forget_player(self, place: Place, player: Player) -> None:
        """Erase a player on every server. Lines and dice stay, so the log still verifies."""
        note, name = (
            f"replace(replace({text}, '<@' || :key || '>', '@'), '<@!' || :key || '>', '@')"
            for text in ("note", "name")
        )
        sql = "SELECT DISTINCT server, player_name FROM entries WHERE player = :key"
        known = [*await self.rows(sql, key=player.key), (place.server, player.name)]
        aliases = json.dumps([(server, alias(was)) for server, was in known])
        await self.erase(
            [
                """UPDATE entries INDEXED BY entries_by_defender SET defender = ''
                    WHERE defender != '' AND (defender, server) IN (SELECT
                        json_extract(value, '$[1]'), json_extract(value, '$[0]')
                        FROM json_each(:aliases))""",
                "UPDATE entries SET defender = '' WHERE defender != '' AND defender = :key",
                "UPDATE entries SET player = '', player_name = '', note = '' WHERE player = :key",
                f"""UPDATE entries INDEXED BY notes_with_mentions SET note = {note}
                    WHERE instr(note, '@') AND note != {note}""",
                "UPDATE games SET player = '', player_name = '', name = '' WHERE player = :key",
                f"UPDATE games SET name = {name} WHERE name != {name}",
            ],
            {"key": player.key, "aliases": aliases},
        )

    async def forget_server(self, place: Place) -> None:
        statements = [f"DELETE FROM {name} WHERE server = :server" for name in ("entries", "games")]
        await self.erase(statements, {"server": place.server})


def _entry(row: Row) -> Entry:
    return Entry(
        Place(row["server"], row["channel"]),
        Player(row["player"], row["player_name"]),
        Kind(row["kind"]),
        voided_by=row["voided_by"],
        **{name: row[name] for name in _PLAIN},
    )


def _game(row: Row) -> Game:
    plain = {f.name: row[f.name] for f in fields(Game) if f.name != "starter"}
    return Game(starter=Player(row["player"], row["player_name"]), **plain)
