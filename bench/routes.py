"""Advice on the board: its speed beside the C baseline, and how a player fares who follows it."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from math import sqrt
from pathlib import Path
from statistics import mean, median, stdev

from bench import duration, row
from bench.speed import compiled, timed
from engine import Dice
from engine.board import Invade, Move, Options, Position, apply
from engine.plans.routes import best_route, way_to_win
from engine.players import Strategy, computer, win_chances
from engine.players.counsel import counsel, verdict
from engine.players.stakes import guard
from tests import advised, scripted

POSITIONS = 200
TRIES = 2
TURNS = 150
GAMES = 48  # of four players, with the seats rotated


def positions(options: Options | None = None, most: int = POSITIONS) -> Iterator[Position]:
    """Five from each game: three as a turn begins, and two after any move."""
    fewest = 3 if options else 2
    for number in range(most // 5):
        rng = random.Random(number)
        played = list(scripted.game(fewest + number % (7 - fewest), number, options))[:-1]
        starts = [each.after for each in played if each.outcome.started]
        yield from rng.sample(starts, min(3, len(starts)))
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
        if not found.odds:
            return None
        return (
            found.moves,
            [each.steps for each in found.odds.fronts],
            verdict(position, seat, found),
        )

    for kind, targets in goals(position):
        yield kind, partial(route, targets)
    yield "`/plan`", partial(plan, position)
    yield "`/plan defend`", partial(guard, position, seat)


def plan(position: Position) -> object:
    found = counsel(position, position.turn.seat)
    return found.moves, found.others()


def every_question() -> Iterator[tuple[str, Callable[[], object]]]:
    for position in positions():
        yield from questions(position)
    for word, options in ("mission", Options(missions=True)), ("capitals", Options(capitals=True)):
        for position in positions(options, POSITIONS // 2):
            yield f"`/plan {word}`", partial(way_to_win, position, position.turn.seat)
            yield "`/plan` in those games", partial(plan, position)


async def routes(folder: Path) -> None:
    baseline = timed(partial(compiled(folder), 10_000), 5)
    row("C baseline, 10,000 a side", duration(baseline))
    times: dict[str, list[float]] = {}
    for kind, question in every_question():
        times.setdefault(kind, []).append(timed(question, 1))
    times["all"] = [seconds for some in times.values() for seconds in some]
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


def game(number: int, player: Strategy, rivals: str) -> Counter[str]:
    """How the player fares in that seeded game: whether it wins, and what it takes and keeps."""
    seat, tally = number % 4, Counter[str]()
    players = [player if each == seat else computer(rivals) for each in range(4)]

    def move(position: Position) -> Move:
        return players[position.turn.seat](position.seen_by(position.turn.seat))

    def continents(position: Position) -> set[str]:
        return {each.name for each in position.reinforcements(seat).continents}

    held, new = set[str](), set[str]()
    for before, _, after, outcome in scripted.game(4, number, None, move):
        gone = after.seats[seat].out
        if outcome.started and before.turn.seat == seat:
            new = continents(after) - held
        elif gone or (outcome.started and after.turn.seat == seat):
            held = continents(after)
            tally.update(taken=len(new), kept=len(new & held))
        if gone:
            break
    return tally + Counter(won=after.winner == seat)


def turn_by(player: Strategy, position: Position, seed: bytes) -> float:
    """The mover's estimated chance of winning the game, once the player has made its turn."""
    turn, attacks = position.turn, 0
    while position.winner is None and position.turn.number == turn.number:
        move = player(position.seen_by(turn.seat))
        attacks += isinstance(move, Invade)
        position, _ = apply(position, move, Dice(seed, attacks))
    return win_chances(position)[turn.seat]


def same_turns() -> Iterator[float]:
    """How much better Go leaves a player than `hard` does, in turns of games between `normal`s."""
    normal = computer("normal")
    for number in count():
        played = scripted.game(4, number, None, lambda at: normal(at.seen_by(at.turn.seat)))
        for start in islice((each.after for each in played if each.outcome.started), 0, 50, 5):
            seed = scripted.seed_of(1000 * number + start.turn.number)
            yield turn_by(advised.by_go, start, seed) - turn_by(computer("hard"), start, seed)


async def games(folder: Path) -> None:
    gains = list(islice(same_turns(), TURNS))
    error = 2 * stdev(gains) / sqrt(TURNS)
    row(f"Go less `hard`, in the same {TURNS} turns", f"{mean(gains):+.2%} ± {error:.2%}")
    row("among three `hard`", "won", "new continents kept for a round")
    players = {"`/plan`, by Go": lambda: advised.by_go, "`hard`": partial(computer, "hard")}
    for name, player in players.items():
        tally = sum((game(number, player(), "hard") for number in range(GAMES)), Counter[str]())
        row(name, f"{tally['won']} of {GAMES}", f"{tally['kept']} of {tally['taken']}")
