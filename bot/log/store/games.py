"""Starting, finding and ending games, and keeping a board game's clock."""

import json
from sqlite3 import Row

from bot.log.entries import NEVER, Entry, Game
from bot.log.results import ResultRecord
from bot.log.store.database import Database
from bot.log.store.queries import HERE, LAST_NUMBER, Queries
from bot.messages import Channel, Player
from engine import Rules
from engine.board import Options

_CHANGED = "due = :now, version = version + 1"  # so the game is attended to


class Games(Queries):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._board_channels: set[Channel] = set()
        self._board_channels_read = False

    async def running(self, place: Channel) -> Game | None:
        return await self._one(place, f"SELECT * FROM games WHERE {HERE} AND ended IS NULL")

    async def latest(self, place: Channel) -> Game | None:
        return await self._one(place, f"SELECT * FROM games WHERE {HERE} ORDER BY id DESC LIMIT 1")

    async def last_played(self, place: Channel) -> Game | None:
        """The latest board game to have been dealt and ended."""
        sql = f"""SELECT * FROM games WHERE {HERE} AND ended IS NOT NULL AND EXISTS
            (SELECT 1 FROM entries INDEXED BY one_deal WHERE game = games.id AND kind = 'deal')
            ORDER BY id DESC LIMIT 1"""
        return await self._one(place, sql)

    async def numbered(self, place: Channel, id_: int) -> Game | None:
        return await self._one(place, f"SELECT * FROM games WHERE id = :id AND {HERE}", id=id_)

    async def of(self, entry: Entry) -> Game | None:
        return await self.numbered(entry.place, entry.game) if entry.game else None

    async def between(self, place: Channel, first: int, last: int) -> list[Game]:
        """The games that these entries belong to."""
        sql = f"""SELECT * FROM games WHERE {HERE} AND first <= :last
            AND (last IS NULL OR last >= max(first, :first)) ORDER BY id"""
        return [_game(row) for row in await self._rows(place, sql, first=first, last=last)]

    async def sat_in(self, player: Player) -> list[Game]:
        """The running games in which a player has or has had a seat, on any server."""
        sql = """SELECT * FROM games WHERE ended IS NULL AND id IN (
            SELECT game FROM seats WHERE player = :key AND player != '' UNION
            SELECT game FROM entries INDEXED BY seat_changes_by_player
            WHERE player = :key AND kind = 'seat')"""
        return [_game(row) for row in await self._database.rows(sql, key=player.key)]

    async def start(
        self, place: Channel, starter: Player, name: str, rules: Rules | Options, seed: bytes
    ) -> Game | None:
        """None: a game is running here already."""
        if isinstance(rules, Options):
            self._board_channels.add(place)
        sql = f"""INSERT INTO games (server, channel, player, player_name, name, rules, seed,
                started, first, lobby, clocked, due)
            VALUES (:server, :channel, :key, :player_name, :name, :rules, :seed,
                :now, {LAST_NUMBER} + 1, :board, :board, iif(:board, :now, NULL))
            ON CONFLICT DO NOTHING RETURNING *"""
        return await self._one(
            place,
            sql,
            key=starter.key,
            player_name=starter.name,
            name=name,
            rules=str(rules),
            seed=seed,
            now=self._database.now(),
            board=isinstance(rules, Options),
        )

    async def end(self, game: Game) -> Game | None:
        """End a game. None: it has ended already, or has been dealt since it was a lobby."""
        owed = f", {_CHANGED}" if game.options else ""
        ending = f"ended = :now, last = {LAST_NUMBER}{owed}"
        return await self._set(game, ending, "ended IS NULL AND lobby = :lobby", lobby=game.lobby)

    async def keep_result(self, game: Game, result: ResultRecord) -> None:
        await self._set(game, "result = :result", result=json.dumps(result))

    # What is to be attended to, and when.

    async def may_have_a_board(self, place: Channel) -> bool:
        """False for most channels, and with no query, so that their commands pay nothing."""
        if not self._board_channels_read:
            rows = await self._database.rows(
                "SELECT server, channel FROM games WHERE due IS NOT NULL"
            )
            self._board_channels.update(map(Channel._make, rows))
            self._board_channels_read = True
        return place in self._board_channels

    async def unsettled(self, place: Channel) -> list[Game]:
        """The board games here that are running or still owe their ending, the oldest first."""
        sql = f"""SELECT * FROM games INDEXED BY games_to_attend
            WHERE {HERE} AND due IS NOT NULL ORDER BY id"""
        return [_game(row) for row in await self._rows(place, sql)]

    async def next_due(self, count: int) -> list[tuple[int, Channel]]:
        """The earliest stored times, each with its channel. The terminal has no clock."""
        sql = f"""SELECT due, server, channel FROM games INDEXED BY games_by_due
            WHERE due < {NEVER} AND server != 0 ORDER BY due LIMIT :count"""
        rows = await self._database.rows(sql, count=count)
        return [(due, Channel(*place)) for due, *place in rows]

    async def schedule(self, game: Game, due: int | None) -> bool:
        """Say when a game is next due. False: it has changed since it was read."""
        values = {"due": due, "version": game.version}
        return bool(await self._set(game, "due = :due", "version = :version", **values))

    async def mute(self, game: Game, muted: bool) -> None:
        await self._set(game, "muted = :muted", muted=muted)

    async def told(self, game: Game, to_entry: int, of_the_turn: bool) -> None:
        """Note what the channel has heard. A turn's time runs from when its player was told."""
        clock = ", told = :now, reminded = 0" if of_the_turn else ""
        await self._set(game, f"told_to = :entry{clock}", entry=to_entry)

    async def reminded(self, game: Game, runs_from: int) -> None:
        await self._set(game, "reminded = 1, told = max(told, :told)", told=runs_from)

    async def pause(self, game: Game) -> Game | None:
        return await self._set(game, f"paused = :now, {_CHANGED}", "paused IS NULL")

    async def resume(self, game: Game, runs_from: int) -> Game | None:
        resumed = f"paused = NULL, told = max(told, :told), {_CHANGED}"
        return await self._set(game, resumed, "paused IS NOT NULL", told=runs_from)

    async def computers_play(self, game: Game, message: int | None, after: int | None) -> None:
        """Note the message of a run of computers' turns, or with None that the run is over."""
        run = "run_message = :message, run_after = :after"
        await self._set(game, run, message=message, after=after)

    async def _set(
        self, game: Game, assignments: str, where: str = "TRUE", **values: object
    ) -> Game | None:
        sql = f"UPDATE games SET {assignments} WHERE id = :id AND {HERE} AND {where} RETURNING *"
        return await self._one(game.place, sql, id=game.id, now=self._database.now(), **values)

    async def _one(self, place: Channel, sql: str, **values: object) -> Game | None:
        return next(map(_game, await self._rows(place, sql, **values)), None)


def _game(row: Row) -> Game:
    return Game(
        id=row["id"],
        place=Channel(row["server"], row["channel"]),
        name=row["name"],
        rules_line=row["rules"],
        starter=Player(row["player"], row["player_name"]),
        seed=row["seed"],
        started=row["started"],
        first=row["first"],
        ended=row["ended"],
        last=row["last"],
        lobby=bool(row["lobby"]),
        clocked=bool(row["clocked"]),
        due=row["due"],
        version=row["version"],
        told_to=row["told_to"],
        told=row["told"],
        reminded=bool(row["reminded"]),
        paused=row["paused"],
        muted=bool(row["muted"]),
        run_message=row["run_message"],
        run_after=row["run_after"],
        result=json.loads(row["result"] or "null"),
    )
