"""A server's board games that are over, and who sat in them."""

import json
from collections import defaultdict

from bot.log.boards import Sitting
from bot.log.events import Change, read_change
from bot.log.ladder import Finished
from bot.log.store.queries import Queries
from bot.messages import Channel, Player

_UNSTORED = """SELECT channel, id FROM games
    WHERE server = :server AND ended IS NOT NULL AND result IS NULL AND EXISTS
        (SELECT 1 FROM entries INDEXED BY one_deal WHERE game = games.id AND kind = 'deal')
    ORDER BY id"""
_STORED = "server = :server AND result IS NOT NULL"
_RESULTS = f"SELECT id, result FROM games WHERE {_STORED} ORDER BY ended, id"
_GAMES = f"game IN (SELECT id FROM games WHERE {_STORED})"
_SITTINGS = f"""
    SELECT game, 0 AS number, joined, '' AS move, player, name FROM seats WHERE {_GAMES}
    UNION ALL SELECT game, number, 0, move, player, player_name FROM entries INDEXED BY seat_changes
    WHERE {_GAMES} AND kind = 'seat' AND move LIKE '% {Change.TAKEN}'
    ORDER BY 1, 2, 3"""


class Results(Queries):
    async def unstored(self, place: Channel) -> list[tuple[Channel, int]]:
        """The channel and id of each game on this server that is over, and has no result yet."""
        rows = await self._rows(place, _UNSTORED)
        return [(Channel(place.server, channel), id_) for channel, id_ in rows]

    async def stored(self, place: Channel) -> list[Finished]:
        """This server's results, in the order of their ending, but for any being erased."""
        results = await self._rows(place, _RESULTS)
        sittings = defaultdict[int, list[Sitting]](list)
        for game, _, _, move, key, name in await self._rows(place, _SITTINGS):
            seat = taken[0] if (taken := read_change(move)) else len(sittings[game])
            sittings[game].append(Sitting(seat, Player(key, name)))
        games = (Finished(json.loads(result), sittings[id_]) for id_, result in results)
        return [game for game in games if len(dict(game.sittings)) == len(game.result["order"])]
