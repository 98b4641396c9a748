"""The maps that a server's players have added."""

from typing import NamedTuple

from bot.log.store.queries import Queries
from bot.messages import Channel, Player
from engine.board import Map, read_map
from engine.board.map import name_key

MOST_MAPS = 50  # on one server

_ADD = f"""
    INSERT INTO maps SELECT :server, :key, :name, :territories, :player, :player_name, :text
    WHERE (SELECT count(*) FROM maps WHERE server = :server) < {MOST_MAPS}
    ON CONFLICT DO NOTHING RETURNING 1"""


class AddedMap(NamedTuple):
    """As much of one as a list shows."""

    name: str
    territories: int
    by: Player


class Maps(Queries):
    async def added(self, place: Channel) -> list[AddedMap]:
        """In the order of their names."""
        sql = """SELECT name, territories, player, player_name FROM maps
            WHERE server = :server ORDER BY key"""
        rows = await self._rows(place, sql)
        return [AddedMap(name, territories, Player(*by)) for name, territories, *by in rows]

    async def named(self, place: Channel, name: str) -> Map | None:
        sql = "SELECT text FROM maps WHERE server = :server AND key = :key"
        rows = await self._rows(place, sql, key=name_key(name))
        return read_map(rows[0]["text"]) if rows else None

    async def any_by(self, player: Player) -> bool:
        """Whether a player has added a map, on any server."""
        sql = "SELECT 1 FROM maps WHERE player = :key LIMIT 1"
        return bool(await self._database.rows(sql, key=player.key))

    async def add(self, place: Channel, map_: Map, by: Player) -> bool:
        """False: the server has a map of that name, or no room for another."""
        values = {
            "key": name_key(map_.name),
            "name": map_.name,
            "territories": len(map_.territories),
            "player": by.key,
            "player_name": by.name,
            "text": str(map_),
        }
        return bool(await self._rows(place, _ADD, **values))

    async def remove(self, place: Channel, added: AddedMap) -> bool:
        """False: it has gone already."""
        sql = "DELETE FROM maps WHERE server = :server AND key = :key AND player = :by RETURNING 1"
        return bool(await self._rows(place, sql, key=name_key(added.name), by=added.by.key))
