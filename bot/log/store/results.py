"""A server's board games that are over, and who sat in them."""

import json
from collections.abc import Collection

from bot.log.computers import PREFIX
from bot.log.ladder import FEWEST_TURNS, Finished
from bot.log.store.boards import sittings_by_game, sittings_query
from bot.log.store.queries import Queries
from bot.messages import Channel
from engine.board import MOST_SEATS

_UNSTORED = """SELECT channel, id FROM games
    WHERE server = :server AND ended IS NOT NULL AND result IS NULL AND EXISTS
        (SELECT 1 FROM entries INDEXED BY one_deal WHERE game = games.id AND kind = 'deal')
    ORDER BY id"""
_STORED = """server = :server AND result IS NOT NULL
    AND channel IN (SELECT value FROM json_each(:channels))"""
_MOVES = """SELECT 1 FROM entries AS e WHERE e.server = games.server AND e.channel = games.channel
    AND number BETWEEN games.first AND games.last AND kind IN ('move', 'invade')"""
# Each of the two stops as soon as it has its answer, so a long game costs no more than a short one.
_RESULTS = f"""SELECT id, result,
        (SELECT count(*) FROM ({_MOVES}
            AND (move GLOB 'seat ? done' OR move GLOB 'seat ? fortify *')
            LIMIT {FEWEST_TURNS * MOST_SEATS})),
        EXISTS ({_MOVES} AND e.player NOT GLOB '{PREFIX}*')
    FROM games WHERE {_STORED} ORDER BY ended, id"""
_SITTINGS = sittings_query(f"game IN (SELECT id FROM games WHERE {_STORED})")


class Results(Queries):
    async def unstored(self, place: Channel) -> list[tuple[Channel, int]]:
        """The channel and id of each game on this server that is over, and has no result yet."""
        rows = await self._rows(place, _UNSTORED)
        return [(Channel(place.server, channel), id_) for channel, id_ in rows]

    async def stored(self, place: Channel, channels: Collection[int]) -> list[Finished]:
        """These channels' results, in the order of their ending, but for any being erased."""
        listed = json.dumps(list(channels))
        results = await self._rows(place, _RESULTS, channels=listed)
        sittings = sittings_by_game(await self._rows(place, _SITTINGS, channels=listed))
        games = (
            Finished(json.loads(result), sittings[id_], turns, bool(under_way))
            for id_, result, turns, under_way in results
        )
        return [game for game in games if len(dict(game.sittings)) == len(game.result["order"])]
