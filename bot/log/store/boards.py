"""A board game's seats, and its moves."""

from bot.log.boards import Logged
from bot.log.entries import Game, now
from bot.log.store.queries import HERE, Queries
from bot.messages import Channel, Player, alias
from engine.board import MOST_SEATS

_IN_LOBBY = f"""EXISTS (SELECT 1 FROM games WHERE id = :game AND {HERE} AND ended IS NULL)
    AND NOT EXISTS
        (SELECT 1 FROM entries INDEXED BY one_deal WHERE game = :game AND kind = 'deal')"""
_JOIN = f"""
    INSERT INTO seats
    SELECT :game, (SELECT coalesce(max(joined), 0) + 1 FROM seats WHERE game = :game),
        :key, :name, :alias
    WHERE {_IN_LOBBY} AND (SELECT count(*) FROM seats WHERE game = :game) < {MOST_SEATS}
    ON CONFLICT DO NOTHING RETURNING joined"""
_MOVES = f"""SELECT number, time, move, nonce FROM entries
    WHERE {HERE} AND number > :after AND number <= :last AND +game = :game AND move != ''
    ORDER BY number LIMIT :count"""
_NO_END = 2**62


class Boards(Queries):
    async def seated(self, place: Channel, game: Game) -> tuple[Player, ...]:
        sql = "SELECT player, name FROM seats WHERE game = :game ORDER BY joined"
        return tuple(Player(key, name) for key, name in await self._rows(place, sql, game=game.id))

    async def join(self, place: Channel, game: Game, player: Player) -> bool:
        """False: the player has a seat, there is none left, or the lobby has closed."""
        values = {"key": player.key, "name": player.name, "alias": alias(player.name)}
        return bool(await self._rows(place, _JOIN, game=game.id, **values))

    async def leave(self, place: Channel, game: Game, player: Player) -> bool:
        """False: the player has no seat, or the lobby has closed."""
        sql = f"DELETE FROM seats WHERE game = :game AND player = :key AND {_IN_LOBBY} RETURNING 1"
        return bool(await self._rows(place, sql, game=game.id, key=player.key))

    async def moves(
        self, place: Channel, game: Game, after: int, count: int, last: int | None = None
    ) -> list[Logged]:
        """The game's next moves after an entry. The first of all is its deal."""
        span = {"after": after, "last": last or game.last or _NO_END}
        rows = await self._rows(place, _MOVES, game=game.id, count=count, **span)
        return list(map(Logged._make, rows))

    async def places_of(self, player: Player) -> list[Channel]:
        """Where the player has a seat in a running game, on any server."""
        sql = """SELECT server, channel FROM seats JOIN games ON id = game
            WHERE seats.player = :key AND seats.player != '' AND ended IS NULL"""
        return list(map(Channel._make, await self._database.rows(sql, key=player.key)))

    async def owe_telling(self, place: Channel, game: Game, turn: int) -> None:
        sql = f"UPDATE games SET untold = :turn WHERE id = :game AND {HERE}"
        await self._rows(place, sql, game=game.id, turn=turn)

    async def tell(self, place: Channel, game: Game) -> bool:
        """Start the clock of a turn that began in silence. True for one asker only."""
        sql = f"""UPDATE games SET untold = NULL, told = :now
            WHERE id = :game AND {HERE} AND untold IS NOT NULL RETURNING 1"""
        return bool(await self._rows(place, sql, game=game.id, now=now()))
