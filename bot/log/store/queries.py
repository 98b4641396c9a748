"""What every family of queries shares."""

from sqlite3 import Row

from bot.log.store.database import Database
from bot.messages import Place

HERE = "server = :server AND channel = :channel"
LAST_NUMBER = f"(SELECT coalesce(max(number), 0) FROM entries WHERE {HERE})"
RUNNING_GAME = f"(SELECT id FROM games WHERE {HERE} AND ended IS NULL)"


class Queries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _rows(self, place: Place, sql: str, **values: object) -> list[Row]:
        return await self._database.rows(sql, server=place.server, channel=place.channel, **values)
