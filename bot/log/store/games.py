"""Starting, finding and ending games, and keeping a board game's clock."""

import json
from sqlite3 import Row

from bot.log.entries import NEVER, ChosenMap, Entry, Game
from bot.log.results import ResultRecord
from bot.log.store.database import Database
from bot.log.store.queries import HERE, LAST_NUMBER, Queries
from bot.messages import Channel, Player
from engine import Rules
from engine.board import Options

_CHANGED = "due = :now, version = version + 1"  # so the game is attended to
_SAME = "version = :version"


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
        self,
        place: Channel,
        starter: Player,
        name: str,
        rules: Rules | Options,
        seed: bytes,
        chosen: ChosenMap = ChosenMap(),  # noqa: B008
    ) -> Game | None:
        """None: a game is running here already."""
        if isinstance(rules, Options):
            self._board_channels.add(place)
        sql = f"""INSERT INTO games (server, channel, player, player_name, name, rules, seed,
                started, first, lobby, clocked, due, map, random_map)
            VALUES (:server, :channel, :key, :player_name, :name, :rules, :seed,
                :now, {LAST_NUMBER} + 1, :board, :board, iif(:board, :now, NULL), :map, :random)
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
            map=chosen.text,
            random=chosen.random,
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

    async def look_again(self) -> None:
        """After an interruption, make each game due whose stored times it may have put wrong."""
        sql = f"""UPDATE games INDEXED BY games_by_due SET {_CHANGED}
            WHERE due < {NEVER} AND due > :now
            AND (reminded OR looked > :now OR scheduled != version)"""
        await self._database.rows(sql, now=self._database.now())

    async def schedule(self, game: Game, due: int | None, looked: int) -> bool:
        """Say when a game is next due. False: it has changed since it was read."""
        values = {"due": due, "looked": looked, "version": game.version}
        scheduled = "due = :due, looked = :looked, scheduled = version"
        return bool(await self._set(game, scheduled, _SAME, **values))

    async def correct_times(self, game: Game) -> None:
        """Store these times, unless the game has changed since it was read."""
        times = "told = :told, paused = :paused, reminded = :reminded, looked = :looked"
        values = {name: getattr(game, name) for name in ("paused", "reminded", "looked", "version")}
        await self._set(game, times, _SAME, told=game.clock_started, **values)

    async def mute(self, game: Game, muted: bool) -> None:
        await self._set(game, "muted = :muted", muted=muted)

    async def told(self, game: Game, to_entry: int, of_the_turn: bool) -> None:
        """Note what the channel has heard. A turn's time runs from when its player was told."""
        clock = ", told = :now, looked = :now, reminded = 0, reminders = 0" if of_the_turn else ""
        await self._set(game, f"told_to = :entry{clock}", entry=to_entry)

    async def reminded(self, game: Game, runs_from: int) -> None:
        shown = "reminded = 1, reminders = reminders + 1, told = :told, looked = :now"
        await self._set(game, shown, told=runs_from)

    async def pause(self, game: Game, by: str, limit: int) -> Game | None:
        """Stop the clock, on the allowance of `by`. None: the game has changed meanwhile."""
        paused = f"paused = :now, paused_by = :by, pause_limit = :limit, {_CHANGED}"
        return await self._set(game, paused, _SAME, by=by, limit=limit, version=game.version)

    async def resume(self, game: Game, runs_from: int) -> Game | None:
        """Start the clock, and charge the pause to whoever asked for it. None: it is over."""
        used = dict(game.pauses)
        lasted = min(self._database.now() - (game.paused or 0), game.pause_limit)
        used[game.paused_by] = used.get(game.paused_by, 0) + max(0, lasted)
        resumed = "paused = NULL, pauses = :used, told = max(told, :told), looked = :now"
        values = {"used": json.dumps(used), "told": runs_from, "paused": game.paused}
        return await self._set(game, f"{resumed}, {_CHANGED}", "paused = :paused", **values)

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
        clock_started=row["told"],
        reminded=bool(row["reminded"]),
        reminders=row["reminders"],
        looked=row["looked"],
        paused=row["paused"],
        paused_by=row["paused_by"],
        pause_limit=row["pause_limit"],
        pauses=json.loads(row["pauses"]),
        muted=bool(row["muted"]),
        run_message=row["run_message"],
        run_after=row["run_after"],
        result=json.loads(row["result"] or "null"),
        map_text=row["map"],
        random_map=bool(row["random_map"]),
    )
