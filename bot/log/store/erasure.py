"""The only statements that change or remove an entry."""

from bot.log.store.queries import Queries
from bot.messages import Place, Player


def _without_mentions(column: str) -> str:
    return f"replace(replace({column}, '<@' || :key || '>', '@'), '<@!' || :key || '>', '@')"


# A claim reaches the server's other channels too, unless it has a rival there.
_UNRIVALLED = """SELECT claim, server FROM players AS own WHERE player = :key AND NOT EXISTS
    (SELECT 1 FROM players WHERE server = own.server AND claim = own.claim AND player != :key)"""
_CLAIMED = "SELECT claim, server, channel FROM players WHERE player = :key"


def _undefended(table: str) -> list[str]:
    """Take the player out as a defender: by id, and by the @names that they have claimed.

    Their nickname of the moment proves nothing, since anybody can take one.
    """
    update = f"UPDATE {table} INDEXED BY {table}_by_defender SET defender = '' WHERE defender != ''"
    return [
        f"{update} AND defender = :key",
        f"{update} AND (defender, server, channel) IN ({_CLAIMED})",
        f"{update} AND (defender, server) IN ({_UNRIVALLED})",
    ]


_PLAYER = [
    *_undefended("entries"),
    *_undefended("shares"),
    "DELETE FROM players WHERE player = :key",
    "DELETE FROM pings WHERE player = :key",
    """UPDATE entries SET player = '', player_name = '', player_alias = '', note = ''
        WHERE player = :key""",
    f"""UPDATE entries INDEXED BY notes_with_mentions SET note = {_without_mentions("note")}
        WHERE instr(note, '@') AND note != {_without_mentions("note")}""",
    "UPDATE games SET player = '', player_name = '', name = '' WHERE player = :key",
    f"""UPDATE games SET name = {_without_mentions("name")}
        WHERE name != {_without_mentions("name")}""",
]
_SERVER = [
    f"DELETE FROM {table} WHERE server = :server"
    for table in ("entries", "games", "shares", "players", "pings")
]


class Erasure(Queries):
    async def player(self, player: Player) -> None:
        """Erase a player on every server. Lines and dice stay, so the log still verifies."""
        await self._database.erase(_PLAYER, {"key": player.key})

    async def server(self, place: Place) -> None:
        await self._database.erase(_SERVER, {"server": place.server})
