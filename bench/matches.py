"""The computer players: matches, turn times, calibration, and the length of games.

The weights are trained on no deal here. Each deal is played once from every seat.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import mean, median
from time import process_time
from typing import NamedTuple

import numpy as np

from bench import duration, row
from bench.outlook import outlook
from bench.speed import compiled, timed
from engine import Dice
from engine.board import Move, Options, Position, apply
from engine.players import LEVELS, Strategy, computer, keep_chances, out_chance, win_chances_of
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
KINDS = {"conquest": PLAIN, "fixed": FIXED, **GOALS}


def follower() -> Strategy:
    """It makes the first moves of the released `/plan`, and then asks again."""
    waiting: list[Move] = []

    def next_move(seen: Position) -> Move:
        if not waiting:
            waiting.extend(outlook(seen, seen.turn.seat, work=35_000).moves)
        return waiting.pop(0)

    return next_move


def heedless() -> Strategy:
    """`hard`, told that the game is world conquest."""
    play = computer("hard")

    def next_move(seen: Position) -> Move:
        options = replace(seen.options, rounds=None, missions=False, capitals=False)
        seats = tuple(replace(seat, mission=None) for seat in seen.seats)
        return play(replace(seen, options=options, seats=seats, capitals=()))

    return next_move


MAKERS: dict[str, Callable[[], Strategy]] = {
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
    "5 rounds": (["hard", *["heedless"] * 3], Options(rounds=5)),
    **{goal: (["hard", *["heedless"] * 3], options) for goal, options in GOALS.items()},
}


def share(hits: int, tries: int) -> str:
    """With its 95% Wilson interval."""
    middle = (hits + 1.92) / (tries + 3.84)
    half = 1.96 * sqrt(hits * (tries - hits) / tries + 0.96) / (tries + 3.84)
    return f"{hits / tries:.0%} ({abs(middle - half):.0%}–{middle + half:.0%}) of {tries:,}"


def turns(played: Sequence[Played], seat: int) -> Iterator[tuple[Position, Position, Position]]:
    """For each of the seat's turns but its last: the start, the end, and where its next starts."""
    changes = [each.after for each in played if each.after.turn.number != each.before.turn.number]
    edges = [played[0].before, *changes, played[-1].after]
    for place, start in enumerate(edges[:-2]):
        later = edges[place + 1 :]
        again = next((each for each in later if each.turn.seat == seat), None)
        if start.turn.seat == seat and (again or later[-1].seats[seat].out):
            yield start, later[0], again or later[-1]


class Trial(NamedTuple):
    won: bool
    first_out: bool
    kept: list[bool]  # for each continent that it took: was it whole a round later?


def trial(name: str, number: int) -> Trial:
    """One game of a match, until it ends or the player on trial is out."""
    names, options = MATCHES[name]
    deal, seat = divmod(number, len(names))
    players = [MAKERS[names[each - seat]]() for each in range(len(names))]
    played, kept = [], []
    for each in game(players, f"match {deal}", options):
        played.append(each)
        if each.after.seats[seat].out:
            break
    for start, end, again in turns(played, seat):
        had, has, still = (each.reinforcements(seat).continents for each in (start, end, again))
        kept += [continent in still for continent in has if continent not in had]
    last = played[-1].after
    return Trial(last.winner == seat, bool(last.exits) and last.exits[0].seat == seat, kept)


def report_match(name: str, trials: Sequence[Trial]) -> None:
    kept = [each for one in trials for each in one.kept]
    row(
        name,
        f"won {share(sum(one.won for one in trials), len(trials))}",
        f"first out {mean(one.first_out for one in trials):.0%}",
        f"new continents kept {share(sum(kept), len(kept))}" if kept else "",
    )


async def matches(folder: Path) -> None:
    for name in MATCHES:
        report_match(name, [trial(name, number) for number in range(GAMES)])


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
    for number, options in enumerate([*KINDS.values()] * 2):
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


Forecasts = list[tuple[float, bool]]  # a chance that was given, and whether it happened


class Observed(NamedTuple):
    seats: int
    turns: int
    rounds: int
    ended: bool
    wins: Forecasts
    keeps: Forecasts
    outs: Forecasts


def observe(kind: str, number: int) -> Observed:
    """One game between `normal` players, who are not those that the weights were fitted on."""
    options = KINDS[kind]
    sizes = (3, 4, 6) if options.missions else (3, 4, 6, 2)
    seats = sizes[number % len(sizes)]
    played = list(game([computer("normal") for _ in range(seats)], f"game {number}", options))
    last, wins, keeps, outs = played[-1].after, [], [], []
    starts = list({each.before.turn.number: each.before for each in reversed(played)}.values())
    for position, chances in zip(starts, win_chances_of(starts), strict=True):
        wins += [(chances[seat], seat == last.winner) for seat in position.playing]
    for seat in range(seats):
        for _, end, again in turns(played, seat):
            still = [continent.name for continent in again.reinforcements(seat).continents]
            keeps += [(chance, name in still) for name, chance in keep_chances(end, seat).items()]
            outs.append((out_chance(end, seat), again.seats[seat].out))
    return Observed(seats, last.turn.number, last.round, last.winner is not None, wins, keeps, outs)


def report_length(kind: str, games: Sequence[Observed]) -> None:
    """Medians for three, four and six players."""
    cells = []
    for seats in 3, 4, 6:
        sized = [one for one in games if one.seats == seats]
        lengths, rounds = [one.turns for one in sized], [one.rounds for one in sized]
        cells.append(f"{median(lengths):.0f} turns, {median(rounds):.0f} rounds ({len(sized)})")
    stand_offs = sum(not one.ended for one in games)
    longest = max(one.rounds for one in games)
    row(kind, *cells, f"{stand_offs} stand-offs in {len(games)}; at most {longest} rounds")


def report_calibration(what: str, forecasts: Iterable[Forecasts], bins: int) -> None:
    """Each cell is what was said, what happened, and the number of forecasts."""
    said, happened = np.array([each for game_ in forecasts for each in game_]).T
    places = np.minimum(said * bins, bins - 1).astype(int)
    chosen = (places == place for place in np.unique(places))
    row(
        what, *(f"{said[at].mean():.0%}: {happened[at].mean():.0%} ({at.sum():,})" for at in chosen)
    )


def report_games(by_kind: dict[str, list[Observed]]) -> None:
    for kind, games in by_kind.items():
        report_length(kind, games)
    every = [one for games in by_kind.values() for one in games]
    for kind, games in {**by_kind, "every kind": every}.items():
        report_calibration(f"winning, {kind}", (one.wins for one in games), 10)
    report_calibration("keeping a continent", (one.keeps for one in every), 5)
    report_calibration("being put out", (one.outs for one in every), 5)


async def forecasts(folder: Path) -> None:
    """The length of each kind of game, and how well the estimates foretell it."""
    report_games({kind: [observe(kind, number) for number in range(GAMES)] for kind in KINDS})
