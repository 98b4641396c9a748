"""A move on the board, early and late in a long game, and the map beside a chart."""

from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from bench import duration, row
from bench.speed import timed
from bot import messages
from bot.commands.dispatch import Dispatcher
from bot.log.store import Store
from bot.messages import Origin, Player, Reply, Request
from bot.views.board.lines import typed_as
from engine.board import Done, Invade, Move, Place, Position, trades
from tests.bot.club import UNHURRIED

MOVES, SAMPLE, SEATS = 5000, 500, 4
_BOARD, _PLAIN = messages.Channel(1, 1), messages.Channel(1, 2)
_SPARED = 8  # territories


def endless(position: Position) -> Move:
    """A player who skirmishes, and spares the weak, so that the game lasts."""
    seat, armies = position.turn.seat, position.armies
    if possible := trades(position):
        return possible[0]
    borders = [
        (ours, theirs) for ours in position.territories(seat) for theirs in position.enemies(ours)
    ]
    held = Counter(position.owners.values())
    fair = [pair for pair in borders if held[position.owners[pair[1]]] > _SPARED]
    source, target = max(fair or borders, key=lambda pair: armies[pair[0]] / armies[pair[1]])
    if position.turn.to_place:
        return Place(seat, ((source, position.turn.to_place),))
    return Invade(seat, source, (target,)) if fair and armies[source] > 2 else Done(seat)


async def moves(folder: Path) -> None:
    """Each time is from the request to its reply, with the commit and without a picture."""
    ids = count(10**18)
    async with Store(folder / "risk.db") as store:
        dispatcher = Dispatcher(store, UNHURRIED)

        async def ask(
            typed: str, seat: int = 0, place: messages.Channel = _BOARD
        ) -> tuple[float, Reply]:
            async def acknowledge() -> int:
                return next(ids)

            name, _, line = typed.removeprefix("/").partition(" ")
            player = Player(str(seat + 1), f"Player {seat}")
            request = Request(
                name, line, player, place, Origin(), once=next(ids), acknowledge=acknowledge
            )
            start = perf_counter()
            reply = await dispatcher.answer(request)
            assert not reply.is_error, reply.headline
            return perf_counter() - start, reply

        await ask("/game start", place=_PLAIN)
        await ask("/game start board fixed")
        for seat in range(1, SEATS):
            await ask("/game join", seat)
        await ask("/game begin")
        await ask("/map")  # from now on the store has the position
        game = await store.games.running(_BOARD)
        made, plain = [], []
        for _ in range(MOVES):
            move = endless(store.positions.of(game).position)
            made.append((move, (await ask(str(typed_as(move)), move.seat))[0]))
            plain.append((await ask("/attack 12 5", place=_PLAIN))[0])

        row("median", "any move", "an attack", "plain `/attack 12 5`")
        for name, part in ("first", slice(SAMPLE)), ("last", slice(-SAMPLE, None)):
            fights = [seconds for move, seconds in made[part] if isinstance(move, Invade)]
            columns = [seconds for _, seconds in made[part]], fights, plain[part]
            row(f"{name} {SAMPLE} of {MOVES:,} moves", *(duration(median(c)) for c in columns))
        store.positions.clear()
        seconds, shown = await ask("/map")
        row("the position, rebuilt from the log", duration(seconds))
        _, odds = await ask("/odds 20 15", place=_PLAIN)
        for name, drawing in ("the map", shown.picture), ("the chart of `/odds`", odds.chart):
            size = len(drawing.draw())
            row(name, duration(timed(drawing.draw, 5)), f"{size / 1000:.0f} KB")
