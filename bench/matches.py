"""The computer players: matches, and the time that a turn takes.

The weights are trained on no deal or made map here. Each deal is played once from every seat.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import mean
from time import process_time
from typing import NamedTuple

from bench import duration, row
from bench.released import released_hard
from bench.speed import compiled, timed
from engine import Dice
from engine.board import CLASSIC_MAP, NEUTRAL, Map, Move, Options, Position, apply
from engine.maps.worlds import new_world
from engine.players import Strategy, computer
from engine.rules import NAMED_RULES
from tests import scripted
from train import sampling
from train.field import FIELD, TURTLES
from train.games import Played, game

GAMES = 200
PLAIN = Options()
FIXED = Options(fixed=True)
GOALS = {
    "10 rounds": Options(rounds=10),
    "missions": Options(missions=True),
    "capitals": Options(capitals=True),
}
KINDS = {
    "conquest": PLAIN,
    "fixed": FIXED,
    "no cards": Options(cards=False),
    "risiko": Options(rules=NAMED_RULES["risiko"]),
    "teams": Options(teams="2v2"),
    **GOALS,
}
_WALL = 9999  # armies

Makers = Mapping[str, Callable[[], Strategy]]


def selfish() -> Strategy:
    """`hard`, told that it has no partner: the partner's land is shown as a neutral wall."""
    play = computer("hard")

    def next_move(seen: Position) -> Move:
        partners = set(seen.side(seen.turn.seat)) - {seen.turn.seat}
        walls = [name for name, owner in seen.owners.items() if owner in partners]
        alone = replace(
            seen,
            options=replace(seen.options, teams=None),
            owners={**seen.owners, **dict.fromkeys(walls, NEUTRAL)},
            armies={**seen.armies, **dict.fromkeys(walls, _WALL)},
            seats=tuple(
                replace(each, out=True, hand=()) if seat in partners else each
                for seat, each in enumerate(seen.seats)
            ),
        )
        return play(alone)

    return next_move


MAKERS: Makers = {**sampling.MAKERS, "scripted": lambda: scripted.next_move, "selfish": selfish}


class Pairing(NamedTuple):
    players: Sequence[str]  # the one on trial comes first
    options: Options = PLAIN
    made_maps: bool = False


_AMONG_RELEASED = ["hard", *["1.1.0"] * 3]
MATCHES = {
    "among 1.1.0": Pairing(_AMONG_RELEASED),
    "among 1.1.0, fixed": Pairing(_AMONG_RELEASED, FIXED),
    "among 1.1.0, made maps": Pairing(_AMONG_RELEASED, made_maps=True),
    **{f"among 1.1.0, {goal}": Pairing(_AMONG_RELEASED, each) for goal, each in GOALS.items()},
    "a duel with 1.1.0": Pairing(["hard", "1.1.0"]),
    **{f"{name} among hard": Pairing([name, *["hard"] * 3]) for name in TURTLES},
    **{f"{name} among hard, fixed": Pairing([name, *["hard"] * 3], FIXED) for name in TURTLES},
    "a side against the selfish": Pairing(["hard", "hard", "selfish", "selfish"], KINDS["teams"]),
    "among the field": Pairing(["hard", *FIELD]),
    "hard among normal": Pairing(["hard", *["normal"] * 3]),
    "normal among easy": Pairing(["normal", *["easy"] * 3]),
    "easy among scripted": Pairing(["easy", *["scripted"] * 3]),
}


def share(hits: int, tries: int) -> str:
    """With its 95% Wilson interval."""
    middle = (hits + 1.92) / (tries + 3.84)
    half = 1.96 * sqrt(hits * (tries - hits) / tries + 0.96) / (tries + 3.84)
    return f"{hits / tries:.0%} ({abs(middle - half):.0%}–{middle + half:.0%}) of {tries:,}"


def made_map(number: int, territories: int = 42) -> Map:
    return new_world(1000 + number, territories)


def turn_starts(played: Iterable[Played]) -> list[Position]:
    """The position as each turn of a game began, and then the last."""
    starts: list[Position] = []
    for each in played:
        if each.before.turn.number > len(starts):
            starts.append(each.before)
    return [*starts, each.after]


def trial(name: str, number: int, makers: Makers) -> bool:
    """Whether the player on trial wins one game of a match. It is played until that is known."""
    names, options, made_maps = MATCHES[name]
    step = 2 if options.teams else 1  # partners sit together
    deal, turn = divmod(number, len(names) // step)
    seat = step * turn
    players = [makers[names[each - seat]]() for each in range(len(names))]
    map_ = made_map(deal) if made_maps else CLASSIC_MAP
    for _, _, after in game(players, f"match {deal}", options, map_):
        if all(after.seats[each].out for each in after.side(seat)):
            break
    return seat in after.winners


async def matches(folder: Path) -> None:
    with released_hard(folder) as released:
        makers = {**MAKERS, "1.1.0": released}
        for name in MATCHES:
            row(name, share(sum(trial(name, number, makers) for number in range(GAMES)), GAMES))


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


def some_turns(kinds: Iterable[Options], map_: Map) -> list[Position]:
    """One turn in five, from a game between `normal` players of each kind."""
    starts = []
    for number, options in enumerate(kinds):
        seats = options.team_seats or (4, 3, 6, 2, 4, 5, 4, 3)[number]
        players = [computer("normal") for _ in range(seats)]
        starts += turn_starts(game(players, f"timing {number}", options, map_))[:-1:5]
    return starts


async def thinking(folder: Path) -> None:
    baseline = timed(partial(compiled(folder), 10_000), 5)
    row("C baseline, 10,000 a side", duration(baseline))
    classic = some_turns(KINDS.values(), CLASSIC_MAP)
    for kind, positions in (
        ("on the classic map", classic),
        ("with 5,000 armies", [with_armies(each, 5000) for each in classic[::3]]),
        ("on 100 territories", some_turns([PLAIN, FIXED, PLAIN], made_map(0, 100))),
        ("on 255 territories", some_turns([PLAIN, FIXED], made_map(0, 255))),
    ):
        times, moves = zip(*map(turn_costs, positions), strict=True)
        row(
            f"a `hard` turn {kind} ({len(times)})",
            f"mean {duration(mean(times))}, {mean(times) / baseline:.2f}× C",
            f"worst {duration(max(times))}, {max(times) / baseline:.2f}× C",
            f"{mean(moves):.1f} moves",
        )
