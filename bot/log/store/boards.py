"""A board game's seats, and its moves."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from sqlite3 import Row

from bot.log.boards import Sitting
from bot.log.entries import ChosenMap, Game
from bot.log.events import Change, read_change
from bot.log.lobbies import Entrant
from bot.log.progress import Logged
from bot.log.store.queries import HERE, Queries
from bot.messages import Player, alias
from engine.board import Options, most_seats

UNDEALT = """ended IS NULL AND NOT EXISTS
    (SELECT 1 FROM entries INDEXED BY one_deal WHERE game = games.id AND kind = 'deal')"""
_IN_LOBBY = f"EXISTS (SELECT 1 FROM games WHERE id = :game AND {HERE} AND {UNDEALT})"
_JOIN = f"""
    INSERT INTO seats (game, joined, player, name, alias, side)
    SELECT :game, (SELECT coalesce(max(joined), 0) + 1 FROM seats WHERE game = :game),
        :key, :name, :alias, :side
    WHERE {_IN_LOBBY} AND (SELECT count(*) FROM seats WHERE game = :game) < :room
    ON CONFLICT DO NOTHING RETURNING joined"""
_MOVES = f"""SELECT number, time, move, nonce FROM entries
    WHERE {HERE} AND number > :after AND number <= :last AND +game = :game AND move != ''
    ORDER BY number LIMIT :count"""
_NO_END = 2**62


def sittings_query(games: str, last: str = str(_NO_END)) -> str:
    """SQL for who has sat in the `games` that a condition picks, up to the entry `last`."""
    return f"""
        SELECT game, 0 AS number, side, joined, '' AS move, player, name FROM seats WHERE {games}
        UNION ALL SELECT game, number, 0, 0, move, player, player_name
        FROM entries INDEXED BY seat_changes
        WHERE {games} AND kind = 'seat' AND move LIKE '% {Change.TAKEN}' AND number <= {last}
        ORDER BY 1, 2, 3, 4"""


def sittings_by_game(rows: Iterable[Row]) -> Mapping[int, list[Sitting]]:
    """Read that query's rows: each seat's player as dealt, and then whoever has taken one."""
    sittings = defaultdict[int, list[Sitting]](list)
    for game, *_, move, key, name in rows:
        seat = taken[0] if (taken := read_change(move)) else len(sittings[game])
        sittings[game].append(Sitting(seat, Player(key, name)))
    return sittings


class Boards(Queries):
    async def sittings(self, game: Game, last: int = _NO_END) -> tuple[Sitting, ...]:
        """Each seat's player as dealt, and then whoever has taken one, up to an entry."""
        sql = sittings_query("game = :game", ":last")
        rows = await self._rows(game.place, sql, game=game.id, last=last)
        return tuple(sittings_by_game(rows)[game.id])

    async def entrants(self, game: Game) -> list[Entrant]:
        """Who is in a lobby, in the order of joining."""
        sql = "SELECT player, name, side FROM seats WHERE game = :game ORDER BY joined"
        rows = await self._rows(game.place, sql, game=game.id)
        return [Entrant(Player(key, name), side) for key, name, side in rows]

    async def join(self, game: Game, player: Player, side: int | None = None) -> bool:
        """False: the player has a seat, there is none left, or the lobby has closed."""
        assert game.options
        room = game.options.team_seats or most_seats(game.map)
        values = {"key": player.key, "name": player.name, "alias": alias(player.name), "side": side}
        return bool(await self._rows(game.place, _JOIN, game=game.id, room=room, **values))

    async def leave(self, game: Game, player: Player) -> bool:
        """False: the player has no seat, or the lobby has closed."""
        sql = f"DELETE FROM seats WHERE game = :game AND player = :key AND {_IN_LOBBY} RETURNING 1"
        return bool(await self._rows(game.place, sql, game=game.id, key=player.key))

    async def choose(self, game: Game, options: Options) -> bool:
        """Change a lobby's options. False: it has closed, or they have changed meanwhile."""
        sql = f"""UPDATE games SET rules = :new
            WHERE id = :game AND {HERE} AND rules = :old AND {UNDEALT} RETURNING 1"""
        lines = {"old": game.rules_line, "new": str(options)}
        return bool(await self._rows(game.place, sql, game=game.id, **lines))

    async def choose_map(self, game: Game, chosen: ChosenMap) -> bool:
        """False: the lobby has closed."""
        sql = f"""UPDATE games SET map = :map, random_map = :random
            WHERE id = :game AND {HERE} AND {UNDEALT} RETURNING 1"""
        values = {"map": chosen.text, "random": chosen.random}
        return bool(await self._rows(game.place, sql, game=game.id, **values))

    async def choose_sides(self, game: Game, sides: Mapping[Player, int]) -> bool:
        """Put these players on sides, and the others on none. False: the lobby has closed."""
        sql = f"""UPDATE seats SET side = (SELECT value FROM json_each(:sides) WHERE key = player)
            WHERE game = :game AND {_IN_LOBBY} RETURNING 1"""
        by_key = json.dumps({player.key: side for player, side in sides.items()})
        return bool(await self._rows(game.place, sql, game=game.id, sides=by_key))

    async def moves(
        self, game: Game, after: int, count: int, last: int | None = None
    ) -> list[Logged]:
        """The game's next moves after an entry. The first of all is its deal."""
        span = {"after": after, "last": last or game.last or _NO_END}
        rows = await self._rows(game.place, _MOVES, game=game.id, count=count, **span)
        return list(map(Logged._make, rows))

    async def attacks_since(self, game: Game, after: int) -> int:
        sql = f"SELECT count(*) FROM entries WHERE {HERE} AND number > :after AND kind = 'invade'"
        ((count,),) = await self._rows(game.place, sql, after=after)
        return int(count)
