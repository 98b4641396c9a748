"""The only statements that change or remove an entry."""

from dataclasses import dataclass

from bot.log.store.boards import UNDEALT
from bot.log.store.queries import Queries
from bot.messages import Channel, Player

_SLICE = 500  # rows changed in one commit; rolls go on between commits


@dataclass(frozen=True)
class _Change:
    table: str
    index: str
    assignments: str
    where: str  # no longer true of a row once it has been changed

    @property
    def whole(self) -> str:
        return f"UPDATE {self._source} SET {self.assignments} WHERE {self.where}"

    @property
    def slice(self) -> str:
        key = "server, channel, number" + (", territory" if self.table == "shares" else "")
        return f"""UPDATE {self.table} SET {self.assignments} WHERE ({key}) IN
            (SELECT {key} FROM {self._source} WHERE {self.where} LIMIT {_SLICE})"""

    @property
    def _source(self) -> str:
        return f"{self.table} INDEXED BY {self.index}"


def _without_mentions(column: str) -> str:
    return f"replace(replace({column}, '<@' || :key || '>', '@'), '<@!' || :key || '>', '@')"


# A defender or a beneficiary goes by their id, and by the @names that they have claimed. Their
# nickname of the moment proves nothing, since anybody can take one.
_NAMED = [
    "{0} = :key",
    """({0}, server, channel) IN
        (SELECT claim, server, channel FROM players WHERE player = :key)""",
    # A claim reaches the server's other channels too, unless it has a rival there.
    """({0}, server) IN
        (SELECT claim, server FROM players AS own WHERE player = :key AND NOT EXISTS
            (SELECT 1 FROM players
            WHERE server = own.server AND claim = own.claim AND player != :key))""",
]
_NO_ITEMS = "items = '', salt = ''"
_PLAYERS_ROWS = [
    *(
        _Change(table, f"{table}_by_defender", "defender = ''", f"defender != '' AND {where}")
        for table in ("entries", "shares")
        for where in (named.format("defender") for named in _NAMED)
    ),
    *(
        _Change(
            "entries",
            "entries_by_beneficiary",
            "beneficiary = '', salt = ''",
            f"beneficiary != '' AND {named.format('beneficiary')}",
        )
        for named in _NAMED
    ),
    # A draw's items are sealed as one, so all go: with their author, or with anybody they mention.
    _Change("entries", "entries_by_player", _NO_ITEMS, "player = :key AND items != ''"),
    _Change(
        "entries",
        "items_with_mentions",
        _NO_ITEMS,
        f"instr(items, '@') AND items != {_without_mentions('items')}",
    ),
    _Change(
        "entries",
        "entries_by_player",
        "player = '', player_name = '', player_alias = '', note = ''",
        "player = :key",
    ),
    _Change(
        "entries",
        "notes_with_mentions",
        f"note = {_without_mentions('note')}",
        f"instr(note, '@') AND note != {_without_mentions('note')}",
    ),
]
_PLAYER = [
    *(change.whole for change in _PLAYERS_ROWS),  # what was logged between the slices
    "DELETE FROM players WHERE player = :key",
    "DELETE FROM pings WHERE player = :key",
    "DELETE FROM maps WHERE player = :key",  # a game keeps its copy, which names nobody
    "DELETE FROM balanced_players WHERE player = :key",
    f"""DELETE FROM seats WHERE player = :key AND player != ''
        AND EXISTS (SELECT 1 FROM games WHERE id = game AND {UNDEALT})""",
    "UPDATE seats SET player = '', name = '', alias = '' WHERE player = :key AND player != ''",
    # A seat that has no player is resigned when its game is next attended to.
    """UPDATE games SET due = 0, version = version + 1 WHERE due IS NOT NULL AND (
        EXISTS (SELECT 1 FROM seats WHERE game = id AND player = '') OR
        EXISTS (SELECT 1 FROM entries INDEXED BY seat_changes
            WHERE game = id AND kind = 'seat' AND player = ''))""",
    "UPDATE games SET player = '', player_name = '', name = '' WHERE player = :key",
    f"""UPDATE games SET name = {_without_mentions("name")}
        WHERE name != {_without_mentions("name")}""",
]

# First, so that no board is played on while its moves are going.
_SERVERS_SEATS = "DELETE FROM seats WHERE game IN (SELECT id FROM games WHERE server = :server)"
# Newest first, since an entry may refer to earlier ones. Its shares go with it.
_SERVERS_NEWEST = f"""DELETE FROM entries WHERE (server, channel, number) IN
    (SELECT server, channel, number FROM entries WHERE server = :server
    ORDER BY channel DESC, number DESC LIMIT {_SLICE})"""
_SERVER = [
    f"DELETE FROM {table} WHERE server = :server"
    for table in ("entries", "games", "players", "pings", "maps")
]


class Erasure(Queries):
    """Each says whether the file has been rewritten already, or is so large that it waits."""

    async def player(self, player: Player) -> bool:
        """Erase a player on every server. Lines and dice stay, so the log still verifies."""
        slices = [change.slice for change in _PLAYERS_ROWS]
        return await self._database.erase(_PLAYER, {"key": player.key}, slices)

    async def server(self, place: Channel) -> bool:
        slices = [_SERVERS_SEATS, _SERVERS_NEWEST]
        return await self._database.erase(_SERVER, {"server": place.server}, slices)
