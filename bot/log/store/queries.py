"""What every family of queries shares."""

from sqlite3 import Row

from bot.log.store.database import Database
from bot.messages import Channel

HERE = "server = :server AND channel = :channel"
LAST_NUMBER = f"(SELECT coalesce(max(number), 0) FROM entries WHERE {HERE})"


def meant_by(key: str, server: str, channel: str) -> str:
    """SQL for the player whom a stored defender means: an @name may have been claimed since."""
    claimant = f"""SELECT player FROM players AS p
        WHERE p.server = {server} AND p.channel = {channel} AND p.claim = {key}"""
    return f"iif({key} GLOB '@*', coalesce(({claimant}), {key}), {key})"


def name_of(key: str, server: str, channel: str) -> str:
    """SQL for a player's latest name in a channel, or ''."""
    return f"""coalesce((SELECT name FROM players AS n
        WHERE n.player = {key} AND n.server = {server} AND n.channel = {channel}), '')"""


class Queries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _rows(self, place: Channel, sql: str, **values: object) -> list[Row]:
        return await self._database.rows(sql, server=place.server, channel=place.channel, **values)
