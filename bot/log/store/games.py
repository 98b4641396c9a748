"""Starting, finding and ending games."""

from sqlite3 import Row

from bot.log.entries import Entry, Game, now
from bot.log.store.queries import HERE, LAST_NUMBER, Queries
from bot.messages import Channel, Player
from engine import Rules
from engine.board import Options


class Games(Queries):
    async def running(self, place: Channel) -> Game | None:
        return await self._one(place, f"SELECT * FROM games WHERE {HERE} AND ended IS NULL")

    async def latest(self, place: Channel) -> Game | None:
        return await self._one(place, f"SELECT * FROM games WHERE {HERE} ORDER BY id DESC LIMIT 1")

    async def of(self, entry: Entry) -> Game | None:
        sql = f"SELECT * FROM games WHERE id = :id AND {HERE}"
        return await self._one(entry.place, sql, id=entry.game) if entry.game else None

    async def between(self, place: Channel, first: int, last: int) -> list[Game]:
        """The games that these entries belong to."""
        sql = f"""SELECT * FROM games WHERE {HERE} AND first <= :last
            AND (last IS NULL OR last >= max(first, :first)) ORDER BY id"""
        return [_game(row) for row in await self._rows(place, sql, first=first, last=last)]

    async def start(
        self, place: Channel, starter: Player, name: str, rules: Rules | Options, seed: bytes
    ) -> Game | None:
        """None: a game is running here already."""
        sql = f"""INSERT INTO games
            (server, channel, player, player_name, name, rules, seed, started, first) VALUES
            (:server, :channel, :key, :player_name, :name, :rules, :seed, :now, {LAST_NUMBER} + 1)
            ON CONFLICT DO NOTHING RETURNING *"""
        return await self._one(
            place,
            sql,
            key=starter.key,
            player_name=starter.name,
            name=name,
            rules=str(rules),
            seed=seed,
            now=now(),
        )

    async def end(self, place: Channel, game: Game) -> Game | None:
        """None: it has ended already."""
        sql = f"""UPDATE games SET ended = :now, last = {LAST_NUMBER}
            WHERE id = :id AND {HERE} AND ended IS NULL RETURNING *"""
        return await self._one(place, sql, id=game.id, now=now())

    async def _one(self, place: Channel, sql: str, **values: object) -> Game | None:
        return next(map(_game, await self._rows(place, sql, **values)), None)


def _game(row: Row) -> Game:
    return Game(
        id=row["id"],
        name=row["name"],
        rules_line=row["rules"],
        starter=Player(row["player"], row["player_name"]),
        seed=row["seed"],
        started=row["started"],
        first=row["first"],
        ended=row["ended"],
        last=row["last"],
        untold=row["untold"],
        told=row["told"],
    )
