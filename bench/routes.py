"""Advice on the board: its speed beside the C baseline, and how a player fares who follows it."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from bench import duration, row
from bench.speed import compiled, timed
from engine.board import Position
from engine.plans.routes import best_route, outlook, threats
from tests import advised, scripted

POSITIONS = 200
DEALS = 200  # each is played from both seats


def positions() -> Iterator[Position]:
    """Five from each game: three as a turn begins, and two after any move."""
    for number in range(POSITIONS // 5):
        rng = random.Random(number)
        played = list(scripted.game(2 + number % 5, number))[:-1]
        yield from rng.sample([each.after for each in played if each.outcome.started], 3)
        yield from (each.after for each in rng.sample(played, 2))


def questions(position: Position) -> Iterator[tuple[str, Callable[[], object]]]:
    seat = position.turn.seat

    def route(targets: tuple[str, ...]) -> object:
        found = best_route(position, seat, targets)
        return found.moves, found.odds and [front.steps for front in found.odds.fronts]

    for continent in position.map.continents:
        if set(continent.territories) - set(position.territories(seat)):
            kind = "Asia" if continent.name == "Asia" else "another continent"
            yield kind, partial(route, continent.territories)
    for rival in set(position.playing) - {seat}:
        held = position.territories(rival)
        yield (
            "a player with " + ("under 15" if len(held) < 15 else "15 or more"),
            partial(route, held),
        )
    yield "`/plan`", partial(outlook, position, seat)
    yield "`/plan defend`", partial(threats, position, seat)


async def routes(folder: Path) -> None:
    baseline = timed(partial(compiled(folder), 10_000), 5)
    row("C baseline, 10,000 a side", duration(baseline))
    times: dict[str, list[float]] = {}
    for position in positions():
        for kind, question in questions(position):
            times.setdefault(kind, []).append(timed(question, 1))
    times["all: targets 1 and 5"] = [seconds for some in times.values() for seconds in some]
    row("question", "asked", "median", "slowest")
    for kind, some in times.items():
        figures = (f"{duration(t)}, {t / baseline:.2f} × C" for t in (median(some), max(some)))
        row(kind, len(some), *figures)


async def games(folder: Path) -> None:
    won = sum(advised.wins(number, seat) for number in range(DEALS) for seat in (0, 1))
    row("following `/plan` against the scripted player", f"won {won} of {2 * DEALS}, target 2 in 3")
