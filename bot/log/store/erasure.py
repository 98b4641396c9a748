"""The only statements that change or remove an entry."""

import json

from bot.log.store.queries import Queries
from bot.messages import Place, Player, alias


def _without_mentions(column: str) -> str:
    return f"replace(replace({column}, '<@' || :key || '>', '@'), '<@!' || :key || '>', '@')"


_PLAYER = [
    """UPDATE entries INDEXED BY entries_by_defender SET defender = ''
        WHERE defender != '' AND (defender, server) IN
            (SELECT json_extract(value, '$[1]'), json_extract(value, '$[0]')
            FROM json_each(:aliases))""",
    "UPDATE entries SET defender = '' WHERE defender != '' AND defender = :key",
    "UPDATE entries SET player = '', player_name = '', note = '' WHERE player = :key",
    f"""UPDATE entries INDEXED BY notes_with_mentions SET note = {_without_mentions("note")}
        WHERE instr(note, '@') AND note != {_without_mentions("note")}""",
    "UPDATE games SET player = '', player_name = '', name = '' WHERE player = :key",
    f"""UPDATE games SET name = {_without_mentions("name")}
        WHERE name != {_without_mentions("name")}""",
]
_SERVER = ["DELETE FROM entries WHERE server = :server", "DELETE FROM games WHERE server = :server"]


class Erasure(Queries):
    async def player(self, place: Place, player: Player) -> None:
        """Erase a player on every server. Lines and dice stay, so the log still verifies."""
        sql = "SELECT DISTINCT server, player_name FROM entries WHERE player = :key"
        known = [*await self._database.rows(sql, key=player.key), (place.server, player.name)]
        aliases = json.dumps([(server, alias(was)) for server, was in known])
        await self._database.erase(_PLAYER, {"key": player.key, "aliases": aliases})

    async def server(self, place: Place) -> None:
        await self._database.erase(_SERVER, {"server": place.server})
