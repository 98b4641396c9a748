"""The computer players: matches, turn times, calibration, and the length of games.

No deal here is trained on. Each deal is played once from every seat.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import mean, median
from time import process_time

import numpy as np

from bench import duration, row
from bench.speed import compiled, timed
from engine import Dice
from engine.board import Move, Options, Position, apply
from engine.plans.routes import outlook
from engine.players import LEVELS, Player, computer, keep_chances, out_chance, win_chances_of
from engine.rules import NAMED_RULES
from tests import scripted
from train.field import FIELD
from train.games import Played, game

GAMES = 200
PLAIN = Options()
FIXED = Options(fixed=True)
GOALS = {
    "15 rounds": Options(rounds=15),
    "missions": Options(missions=True),
    "capitals": Options(capitals=True),
}


def follower() -> Player:
    """It makes the first moves of the released `/plan`, and then asks again."""
    waiting: list[Move] = []

    def next_move(seen: Position) -> Move:
        if not waiting:
            waiting.extend(outlook(seen, seen.turn.seat, work=35_000).moves)
        return waiting.pop(0)

    return next_move


def heedless() -> Player:
    """`hard`, told that the game is world conquest."""
    play = computer("hard")

    def next_move(seen: Position) -> Move:
        options = replace(seen.options, rounds=None, missions=False, capitals=False)
        seats = tuple(replace(seat, mission=None) for seat in seen.seats)
        return play(replace(seen, options=options, seats=seats, capitals=()))

    return next_move


MAKERS: dict[str, Callable[[], Player]] = {
    **{level: partial(computer, level) for level in LEVELS},
    **{name: partial(FIELD.get, name) for name in FIELD},
    "scripted": lambda: scripted.next_move,
    "follower": follower,
    "heedless": heedless,
}

# The player on trial comes first.
MATCHES = {
    "followers": (["hard", *["follower"] * 3], PLAIN),
    "followers, fixed": (["hard", *["follower"] * 3], FIXED),
    "follower's duel": (["hard", "follower"], PLAIN),
    "field": (["hard", *FIELD], PLAIN),
    "field, fixed adjacent": (["hard", *FIELD], Options(fixed=True, adjacent=True)),
    "field, risiko": (["hard", *FIELD], Options(rules=NAMED_RULES["risiko"])),
    "hard among normal": (["hard", *["normal"] * 3], PLAIN),
    "normal among easy": (["normal", *["easy"] * 3], PLAIN),
    "easy among scripted": (["easy", *["scripted"] * 3], PLAIN),
    **{goal: (["hard", *["heedless"] * 3], options) for goal, options in GOALS.items()},
}


def share(hits: int, tries: int) -> str:
    """With its 95% Wilson interval."""
    middle = (hits + 1.92) / (tries + 3.84)
    half = 1.96 * sqrt(hits * (tries - hits) / tries + 0.96) / (tries + 3.84)
    return f"{hits / tries:.0%} ({middle - half:.0%}–{middle + half:.0%}) of {tries:,}"


def trial(names: Sequence[str], options: Options, number: int) -> tuple[int, list[Played]]:
    """The first player's seat in that game, and the game until it ends or that player is out."""
    deal, seat = divmod(number, len(names))
    players = [MAKERS[names[each - seat]]() for each in range(len(names))]
    played = []
    for each in game(players, f"match {deal}", options):
        played.append(each)
        if each.after.seats[seat].out:
            break
    return seat, played


def turns(played: Sequence[Played], seat: int) -> Iterator[tuple[Position, Position, Position]]:
    """For each of the seat's turns but its last: the start, the end, and where its next starts."""
    changes = [each.after for each in played if each.after.turn.number != each.before.turn.number]
    edges = [played[0].before, *changes, played[-1].after]
    for place, start in enumerate(edges[:-2]):
        later = edges[place + 1 :]
        again = next((each for each in later if each.turn.seat == seat), None)
        if start.turn.seat == seat and (again or later[-1].seats[seat].out):
            yield start, later[0], again or later[-1]


def match(name: str, games: int = GAMES) -> None:
    names, options = MATCHES[name]
    wins, first_out, kept = 0, 0, []
    for number in range(games):
        seat, played = trial(names, options, number)
        last = played[-1].after
        wins += last.winner == seat
        first_out += bool(last.exits) and last.exits[0].seat == seat
        for start, end, again in turns(played, seat):
            had, has, still = (each.reinforcements(seat).continents for each in (start, end, again))
            kept += [continent in still for continent in has if continent not in had]
    new = f"new continents kept: {share(sum(kept), len(kept))}" if kept else ""
    row(name, f"won {share(wins, games)}", f"first out {first_out / games:.0%}", new)


async def matches(folder: Path) -> None:
    for name in MATCHES:
        match(name)


def turn_costs(position: Position) -> tuple[float, int]:
    """The processor time that `hard` takes over the turn, and its moves."""
    play, seat, spent, moves = computer("hard"), position.turn.seat, 0.0, 0
    while position.turn.seat == seat and position.winner is None:
        seen, start = position.seen_by(seat), process_time()
        move = play(seen)
        spent, moves = spent + process_time() - start, moves + 1
        position, _ = apply(position, move, Dice(bytes(32), moves))
    return spent, moves


def with_armies(position: Position, total: int) -> Position:
    factor = total / sum(position.armies.values())
    armies = {name: round(count * factor) for name, count in position.armies.items()}
    return replace(position, armies=armies)


async def thinking(folder: Path) -> None:
    """Turns from games of every size and kind, as they were and with 5,000 armies on the board."""
    baseline = timed(partial(compiled(folder), 10_000), 5)
    row("C baseline, 10,000 a side", duration(baseline))
    starts = []
    for number, options in enumerate([PLAIN, FIXED, *GOALS.values()] * 3):
        seats = max(2 + (number + number // 5) % 5, 2 + options.missions)
        played = game([computer("normal") for _ in range(seats)], f"timing {number}", options)
        changes = (each.after for each in played if each.after.turn.seat != each.before.turn.seat)
        starts += islice(changes, 0, 90, 4)
    for kind, positions in (
        ("as played", starts),
        ("5,000 armies", [with_armies(each, 5000) for each in starts[::2]]),
    ):
        times, moves = zip(*map(turn_costs, positions), strict=True)
        row(
            f"a `hard` turn, {kind} ({len(times)})",
            f"mean {duration(mean(times))}, {mean(times) / baseline:.2f}× C",
            f"worst {duration(max(times))}, {max(times) / baseline:.2f}× C",
            f"{mean(moves):.1f} moves",
        )


def calibration_rows(what: str, pairs: Sequence[tuple[float, bool]], bins: int) -> None:
    said, happened = np.array(pairs).T
    places = np.minimum(said * bins, bins - 1).astype(int)
    cells = [
        f"{said[places == each].mean():.0%}: {happened[places == each].mean():.0%}"
        f" ({np.sum(places == each):,})"
        for each in np.unique(places)
    ]
    row(what, *cells)


def calibrate(kind: str, options: Options, games: int) -> None:
    """Each cell is what was said, what happened, and the number of estimates."""
    wins, keeps, outs = [], [], []
    for number in range(games):
        seats = max(2 + number % 5, 2 + options.missions)
        players = [computer("normal") for _ in range(seats)]
        played = list(game(players, f"calibration {number}", options))
        starts = [each.after for each in played if each.after.turn.seat != each.before.turn.seat]
        for position, chances in zip(starts, win_chances_of(starts), strict=True):
            wins += [(chances[seat], seat == played[-1].after.winner) for seat in position.playing]
        for _, end, again in turns(played, 0):
            still = [continent.name for continent in again.reinforcements(0).continents]
            keeps += [(chance, name in still) for name, chance in keep_chances(end, 0).items()]
            outs.append((out_chance(end, 0), again.seats[0].out))
    calibration_rows(f"{kind}: winning", wins, 10)
    if options == PLAIN:
        calibration_rows("keeping a continent", keeps, 5)
        calibration_rows("being put out", outs, 5)


async def calibration(folder: Path) -> None:
    for kind, options in {"conquest": PLAIN, **GOALS}.items():
        calibrate(kind, options, GAMES)


def length(kind: str, options: Options, games: int) -> None:
    cells, stand_offs = [], 0
    for seats in (3, 4, 6):
        ends = []
        for number in range(games):
            players = [computer("normal") for _ in range(seats)]
            *_, last = game(players, f"length {number}", options)
            ends.append(last.after)
        stand_offs += sum(end.winner is None for end in ends)
        lengths, rounds = [end.turn.number for end in ends], [end.round for end in ends]
        cells.append(f"{median(lengths):.0f} turns, {median(rounds):.0f} rounds ({max(rounds)})")
    row(kind, *cells, f"{stand_offs} stand-offs in {3 * games}")


async def lengths(folder: Path) -> None:
    """Medians for three, four and six `normal` players, and the most rounds."""
    for kind, options in {"conquest": PLAIN, "fixed": FIXED, **GOALS}.items():
        length(kind, options, 70)
