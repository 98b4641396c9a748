"""A board game's seats, and its moves."""

from bot.log.boards import Sitting
from bot.log.entries import Game
from bot.log.events import Change, read_change
from bot.log.progress import Logged
from bot.log.store.queries import HERE, Queries
from bot.messages import Player, alias
from engine.board import MOST_SEATS, Options

UNDEALT = """ended IS NULL AND NOT EXISTS
    (SELECT 1 FROM entries INDEXED BY one_deal WHERE game = games.id AND kind = 'deal')"""
_IN_LOBBY = f"EXISTS (SELECT 1 FROM games WHERE id = :game AND {HERE} AND {UNDEALT})"
_JOIN = f"""
    INSERT INTO seats (game, joined, player, name, alias)
    SELECT :game, (SELECT coalesce(max(joined), 0) + 1 FROM seats WHERE game = :game),
        :key, :name, :alias
    WHERE {_IN_LOBBY} AND (SELECT count(*) FROM seats WHERE game = :game) < {MOST_SEATS}
    ON CONFLICT DO NOTHING RETURNING joined"""
_SITTINGS = f"""
    SELECT 0 AS number, joined, '' AS move, player, name FROM seats WHERE game = :game
    UNION ALL SELECT number, 0, move, player, player_name FROM entries INDEXED BY seat_changes
    WHERE game = :game AND kind = 'seat' AND move LIKE '% {Change.TAKEN}' AND number <= :last
    ORDER BY 1, 2"""
_MOVES = f"""SELECT number, time, move, nonce FROM entries
    WHERE {HERE} AND number > :after AND number <= :last AND +game = :game AND move != ''
    ORDER BY number LIMIT :count"""
_NO_END = 2**62


class Boards(Queries):
    async def sittings(self, game: Game, last: int = _NO_END) -> tuple[Sitting, ...]:
        """Each seat's player as dealt, and then whoever has taken one, up to an entry."""
        rows = await self._rows(game.place, _SITTINGS, game=game.id, last=last)
        return tuple(
            Sitting(taken[0] if (taken := read_change(move)) else seat, Player(key, name))
            for seat, (_, _, move, key, name) in enumerate(rows)
        )

    async def seated(self, game: Game) -> list[Player]:
        """Who is in a lobby, in the order of joining."""
        return [player for _, player in await self.sittings(game, 0)]

    async def join(self, game: Game, player: Player) -> bool:
        """False: the player has a seat, there is none left, or the lobby has closed."""
        values = {"key": player.key, "name": player.name, "alias": alias(player.name)}
        return bool(await self._rows(game.place, _JOIN, game=game.id, **values))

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
