"""Who is known in a place."""

from bot.log.store.queries import HERE, Queries
from bot.messages import Place, Player


class Players(Queries):
    async def known(self, place: Place) -> list[Player]:
        """Who rolled here lately, under the names that they had then. The latest come first."""
        sql = f"SELECT player, player_name FROM entries WHERE {HERE} ORDER BY number DESC LIMIT 500"
        rows = await self._rows(place, sql)
        return list(dict.fromkeys(Player(key, name) for key, name in rows if key))
