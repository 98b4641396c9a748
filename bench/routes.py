"""Advice on the board: its speed beside the C baseline, and how a player fares who follows it."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import median

from bench import duration, row
from bench.speed import compiled, timed
from engine.board import Position
from engine.plans.routes import best_route, outlook, threats
from tests import advised, scripted

POSITIONS = 200
TRIES = 2
DEALS = 200  # each is played from both seats


def positions() -> Iterator[Position]:
    """Five from each game: three as a turn begins, and two after any move."""
    for number in range(POSITIONS // 5):
        rng = random.Random(number)
        played = list(scripted.game(2 + number % 5, number))[:-1]
        yield from rng.sample([each.after for each in played if each.outcome.started], 3)
        yield from (each.after for each in rng.sample(played, 2))


def goals(position: Position) -> Iterator[tuple[str, tuple[str, ...]]]:
    seat = position.turn.seat
    for continent in position.map.continents:
        if set(continent.territories) - set(position.territories(seat)):
            yield "Asia" if continent.name == "Asia" else "another continent", continent.territories
    for rival in position.playing:
        if rival != seat:
            held = position.territories(rival)
            yield f"a player with {'under 15' if len(held) < 15 else '15 or more'}", held


def questions(position: Position) -> Iterator[tuple[str, Callable[[], object]]]:
    seat = position.turn.seat

    def route(targets: tuple[str, ...]) -> object:
        found = best_route(position, seat, targets)
        return found.moves, found.odds and [front.steps for front in found.odds.fronts]

    for kind, targets in goals(position):
        yield kind, partial(route, targets)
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


async def go(folder: Path) -> None:
    """Every continent and player with a middling chance, tried a few times with the real dice."""
    said, won = [], 0
    for position in islice(positions(), 0, None, 2):
        for _, targets in goals(position):
            win = best_route(position, position.turn.seat, targets).win
            for _ in range(TRIES if 0.1 < win < 0.9 else 0):
                said.append(win)
                _, end = advised.go(position, targets, scripted.seed_of(len(said)))
                won += {*targets} <= {
                    *end.territories(position.turn.seat)
                } or end.winner is not None
    error = sqrt(sum(win * (1 - win) for win in said))
    row(
        f"following Go {len(said):,} times",
        f"succeeded {won}",
        f"said {sum(said):.0f} ± {error:.0f}",
    )


async def games(folder: Path) -> None:
    won = sum(advised.wins(number, seat) for number in range(DEALS) for seat in (0, 1))
    row("following `/plan` against the scripted player", f"won {won} of {2 * DEALS}, target 2 in 3")
