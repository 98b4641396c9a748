"""Who is known in a place, by what name, when they last heard from it, and their usual dice."""

import json
from collections.abc import Collection

from bot.log.computers import PREFIX
from bot.log.store.queries import HERE, Queries, name_of
from bot.messages import Channel, Player, alias

MOST_KNOWN = 100
QUIET = 10 * 60 * 1000  # milliseconds without a ping, after a roll or a ping

# Of namesakes, the one who had the name first. A name that nobody has now means its claimant.
_BEARER = f"""coalesce(
    (SELECT player FROM players INDEXED BY players_by_alias WHERE {HERE} AND alias = value
        ORDER BY player = :last_choice, claim IS NOT alias, since LIMIT 1),
    (SELECT player FROM players WHERE {HERE} AND claim = value),
    value)"""
_NAMED = f"""
    SELECT named, found, {name_of("found", ":server", ":channel")}
    FROM (SELECT value AS named, {_BEARER} AS found FROM json_each(:keys))"""

# One statement, so that of two attacks at once only one is told to ping.
_PING = f"""
    INSERT INTO pings SELECT value, :server, :channel, :time FROM json_each(:keys)
    WHERE NOT EXISTS (SELECT 1 FROM players WHERE player = value AND {HERE} AND time > :quiet_from)
    ON CONFLICT DO UPDATE SET time = :time WHERE time <= :quiet_from
    RETURNING player"""


class Players(Queries):
    async def known(self, place: Channel) -> list[Player]:
        """The people who rolled here, each under their latest name. The latest come first."""
        sql = f"""SELECT player, name FROM players INDEXED BY players_by_time
            WHERE {HERE} AND player NOT GLOB '{PREFIX}*' ORDER BY time DESC LIMIT {MOST_KNOWN}"""
        return [Player(key, name) for key, name in await self._rows(place, sql)]

    async def named(
        self, place: Channel, keys: Collection[str], last_choice: str = ""
    ) -> dict[str, Player]:
        """Whom each id or @name means here. An unknown one stands for itself, with no name."""
        rows = await self._rows(place, _NAMED, keys=json.dumps(list(keys)), last_choice=last_choice)
        return {named: Player(key, name) for named, key, name in rows}

    async def is_new(self, place: Channel, player: Player) -> bool:
        """Has the player made no entry here, and nobody else under their name?"""
        sql = f"""SELECT 1 FROM players WHERE player = :key AND {HERE}
            UNION ALL SELECT 1 FROM players WHERE {HERE} AND claim = :alias"""
        return not await self._rows(place, sql, key=player.key, alias=alias(player.name))

    async def take_pings(self, place: Channel, keys: Collection[str], time: int) -> set[str]:
        """Those of these players who are due a ping. They count as pinged from now on."""
        rows = await self._rows(
            place, _PING, keys=json.dumps(list(keys)), time=time, quiet_from=time - QUIET
        )
        return {key for (key,) in rows}

    async def always_balanced(self, player: Player) -> bool:
        """Has the player made Balanced Blitz the dice of their questions?"""
        sql = "SELECT 1 FROM balanced_players WHERE player = :key"
        return bool(await self._database.rows(sql, key=player.key))

    async def remember_dice(self, player: Player, balanced: bool) -> None:
        """Store the dice of a player's questions, on every server. Fair dice need no row."""
        sql = "DELETE FROM balanced_players WHERE player = :key"
        if balanced:
            sql = "INSERT OR IGNORE INTO balanced_players VALUES (:key)"
        await self._database.rows(sql, key=player.key)
