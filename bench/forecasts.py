"""How long games last, and how well the estimates that replies show foretell them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from bench import row
from bench.matches import GAMES, KINDS, made_map, turn_starts
from engine.board import CLASSIC_MAP, Position
from engine.players import keep_chances, out_chance, turn_plans, win_chances_of
from train.games import game
from train.sampling import MAKERS

_ENOUGH = 100  # forecasts, for a tenth to be judged
_PLANNED = 7  # one turn in so many is planned, which is slow

Forecasts = list[tuple[float, bool]]  # a chance that was given, and whether it happened


class Observed(NamedTuple):
    turns: int
    rounds: int
    ended: bool
    forecasts: dict[str, Forecasts]


def turns(edges: Sequence[Position], seat: int) -> Iterator[tuple[Position, Position]]:
    """For each of the seat's turns but the game's last: its end, and where the seat's next starts.

    A seat that gets no next turn is judged as the game ends, or as its turn is passed over.
    """
    for place, start in enumerate(edges[:-2]):
        if start.turn.seat == seat:
            waiting = start.playing
            order = waiting[waiting.index(seat) :] + waiting[: waiting.index(seat)]
            later = edges[place + 1 :]
            pairs = pairwise(later)
            again = next((b for a, b in pairs if _has_passed(order, a, b)), later[-1])
            yield later[0], again


def _has_passed(order: Sequence[int], earlier: Position, later: Position) -> bool:
    return order.index(later.turn.seat) < order.index(earlier.turn.seat)


def observe(edges: Sequence[Position]) -> Observed:
    """One game's forecasts, from the position as each turn began and the last."""
    *starts, last = edges
    wins, plans, keeps, outs = [], [], [], []
    for position, chances in zip(starts, win_chances_of(starts), strict=True):
        sides = {position.side(seat)[0] for seat in position.playing}
        wins += [(chances[seat], seat in last.winners) for seat in sides]
    for position in starts[::_PLANNED]:
        plans.append((turn_plans(position)[0].win_overall, position.turn.seat in last.winners))
    for seat in range(len(last.seats)):
        for end, again in turns(edges, seat):
            held = set(again.friendly_land(seat))
            for name, chance in keep_chances(end, seat).items():
                keeps.append((chance, held.issuperset(end.map.continent(name).territories)))
            outs.append((out_chance(end, seat), again.seats[seat].out))
    found = {"winning": wins, "the best plan": plans, "keeping": keeps, "being put out": outs}
    return Observed(last.turn.number, last.round, bool(last.winners), found)


def played(kind: str, number: int) -> list[Position]:
    """A game between equal computers, on a deal that the weights were not trained on."""
    options = KINDS[kind]
    sizes = (3, 4, 6, 4) if options.missions else (3, 4, 6, 2)
    seats = options.team_seats or sizes[number % len(sizes)]
    level = "normal" if number % 3 == 0 else "hasty"
    map_ = made_map(number) if number % 5 < 2 else CLASSIC_MAP
    players = [MAKERS[level]() for _ in range(seats)]
    return turn_starts(game(players, f"game {number}", options, map_))


def report_calibration(what: str, forecasts: Iterable[Forecasts]) -> None:
    """Each cell is a tenth: what was said, what happened, and the number of forecasts."""
    said, happened = np.array([each for game_ in forecasts for each in game_]).T
    tenths = np.minimum(said * 10, 9).astype(int)
    judged = [at for tenth in range(10) if (at := tenths == tenth).sum() >= _ENOUGH]
    worst = max((abs(said[at].mean() - happened[at].mean()) for at in judged), default=np.nan)
    cells = (f"{said[at].mean():.0%}: {happened[at].mean():.0%} ({at.sum():,})" for at in judged)
    row(what, f"worst {100 * worst:.0f}", *cells)


def report_games(by_kind: dict[str, list[Observed]]) -> None:
    for kind, games in by_kind.items():
        rounds, stand_offs = [one.rounds for one in games], sum(not one.ended for one in games)
        length = f"a median of {median(one.turns for one in games):.0f} turns"
        row(
            kind,
            length,
            f"at most {max(rounds)} rounds",
            f"{stand_offs} stand-offs in {len(games)}",
        )
    every = [one for games in by_kind.values() for one in games]
    for what in every[0].forecasts:
        for kind, games in {**by_kind, "every kind": every}.items():
            report_calibration(f"{what}, {kind}", (one.forecasts[what] for one in games))


async def forecasts(folder: Path) -> None:
    report_games({kind: [observe(played(kind, n)) for n in range(GAMES)] for kind in KINDS})
