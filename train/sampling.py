"""The games that are trained on: who plays, on which map, and by which rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from engine.board import FEWEST_FOR_MISSIONS, Options, Position
from engine.maps.shipped import SHIPPED
from engine.players import LEVELS, Strategy, computer, win_chances
from engine.players.levels import HARD
from engine.players.planner import Planner
from engine.players.value import trained
from engine.rules import CLASSIC, NAMED_RULES
from train.field import FIELD, TURTLES
from train.games import game, map_named
from train.records import Record, snapshot
from train.tuning import VARIED, varied

T = TypeVar("T")

_MOST_ROUNDS = 60
_DECIDED = 0.97  # the last two sides' fight is the slowest part, so it is broken off here
_PLAYED_OUT = 0.3  # but not in this share of the games
# `hard`'s judgement with `normal`'s search, which plays over twice as many games.
_HASTY = replace(HARD, first=0, later=0, turn=0)

MAKERS: dict[str, Callable[[], Strategy]] = {
    **{level: partial(computer, level) for level in LEVELS},
    "hasty": lambda: Planner(trained(), _HASTY),
    **{name: partial(lambda player: player, each) for name, each in (FIELD | TURTLES).items()},
}

# Each choice, and how often it is made.
PLAYERS = {
    VARIED: 45,
    "hasty": 25,
    "normal": 10,
    **dict.fromkeys(TURTLES, 7),
    **dict.fromkeys(FIELD, 1),
}
_SEATS = {2: 7, 3: 18, 4: 55, 5: 10, 6: 10}
_TEAMS = {None: 87, "2v2": 9, "3v3": 2, "2v2v2": 2}
_GOALS = {"conquest": 70, "rounds": 10, "missions": 10, "capitals": 10}
_CARDS = {"rising": 56, "fixed": 35, "none": 9}
_WORLDS = [f"world {seed} {size}" for seed, size in enumerate([24, 30, 36, 42, 42, 42, 48, 60] * 2)]
_MAPS = {**dict.fromkeys(SHIPPED, 3), "classic": 56, **dict.fromkeys(_WORLDS, 2)}


def sampled(name: str) -> Record:
    """Play the game that this name picks."""
    rng = Random(name)
    options, seats = _rules(rng)
    players = [_pick(PLAYERS, rng) for _ in range(seats)]
    return recorded(name, players, options, _pick(_MAPS, rng), rng.random() < _PLAYED_OUT)


def recorded(
    name: str, players: list[str], options: Options, map_: str, played_out: bool = True
) -> Record:
    seated = [
        Planner(varied(trained(), name, seat), _HASTY) if kind == VARIED else MAKERS[kind]()
        for seat, kind in enumerate(players)
    ]
    snapshots = []
    for before, _, after in game(seated, name, options, map_named(map_)):
        if before.turn.number > len(snapshots):
            snapshots.append(snapshot(before))
        if after.turn.number > before.turn.number and not played_out and _is_settled(after):
            break
    snapshots.append(snapshot(after))
    return Record(name, map_, str(options), players, snapshots, [*after.exits], [*after.winners])


def _is_settled(position: Position) -> bool:
    sides = {position.side(seat) for seat in position.playing}
    decided = len(sides) == 2 and position.round > 6 and max(win_chances(position)) > _DECIDED
    return decided or position.round > _MOST_ROUNDS


def _rules(rng: Random) -> tuple[Options, int]:
    goal, cards, teams = _pick(_GOALS, rng), _pick(_CARDS, rng), _pick(_TEAMS, rng)
    options = Options(
        fixed=cards == "fixed",
        cards=cards != "none",
        adjacent=rng.random() < 0.1,
        rules=NAMED_RULES["risiko"] if rng.random() < 0.08 else CLASSIC,
        rounds=rng.randint(4, 15) if goal == "rounds" else None,
        capitals=goal == "capitals",
        teams=teams,
    )
    seats = options.team_seats or _pick(_SEATS, rng)
    missions = goal == "missions" and not teams and seats >= FEWEST_FOR_MISSIONS
    return replace(options, missions=missions), seats


def _pick(shares: Mapping[T, int], rng: Random) -> T:
    return rng.choices(list(shares), list(shares.values()))[0]
