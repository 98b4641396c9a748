"""The games that are trained on: who plays, by which rules, and what is kept of them."""

from collections.abc import Sequence

import numpy as np

from engine.board import FEWEST_FOR_MISSIONS, MOST_SEATS, Options, Position
from engine.players import Player, computer
from engine.players.boards import boards_of, setting_of
from engine.players.features import features
from engine.players.planner import Effort, Planner
from engine.players.survey import Survey
from engine.players.value import Weights, inputs_of
from engine.rules import CLASSIC, NAMED_RULES
from train.field import FIELD
from train.fitting import Record
from train.games import game
from train.prior import NAMES

_EFFORT = Effort(first=400, later=0, turn=1200)
_SEATS = {2: 0.24, 3: 0.2, 4: 0.3, 5: 0.1, 6: 0.16}
_KINDS = {"newest": 0.46, "earlier": 0.16, "easy": 0.05, **dict.fromkeys(FIELD, 0.066)}
_GOALS = {"conquest": 0.62, "rounds": 0.1, "missions": 0.16, "capitals": 0.12}
_MID_TURN = 0.03  # the share of other moves after which the position is kept too
_MOST_ROUNDS = 40


def record(versions: Sequence[Weights], seed: int, number: int) -> Record:
    """Play one game, with the newest weights against earlier ones and the rule-based field."""
    rng = np.random.default_rng([seed, number])
    seats = int(rng.choice(list(_SEATS), p=list(_SEATS.values())))
    kinds = rng.choice(len(_KINDS), MOST_SEATS, p=list(_KINDS.values()))
    players = [_player(list(_KINDS)[kind], versions, rng) for kind in kinds[:seats]]
    positions, result = [], np.zeros(MOST_SEATS, np.float32)
    for before, _, after in game(players, f"training {seed} {number}", _options(seats, rng)):
        new_turn = not positions or before.turn.number != positions[-1].turn.number
        if new_turn or rng.random() < _MID_TURN:
            positions.append(before)
        if after.turn.number > _MOST_ROUNDS * seats:
            break
    if after.winner is None:
        result[:seats] = [after.total_armies(seat) ** 2 for seat in range(seats)]
    else:
        result[after.winner] = 1
    viewer = int(rng.integers(seats)) if rng.random() < 0.7 else None  # whose mission is known
    return Record(*_inputs(positions, viewer), kinds, result / result.sum())


def _options(seats: int, rng: np.random.Generator) -> Options:
    rules = NAMED_RULES["risiko"] if rng.random() < 0.12 else CLASSIC
    goal = str(rng.choice(list(_GOALS), p=list(_GOALS.values())))
    return Options(
        fixed=rng.random() < 0.35,
        adjacent=rng.random() < 0.2,
        rules=rules,
        rounds=int(rng.integers(4, 13)) if goal == "rounds" else None,
        missions=goal == "missions" and seats >= FEWEST_FOR_MISSIONS,
        capitals=goal == "capitals",
    )


def _player(kind: str, versions: Sequence[Weights], rng: np.random.Generator) -> Player:
    if kind in FIELD:
        return FIELD[kind]
    if kind == "easy":
        return computer(kind)
    return Planner(versions[-1 if kind == "newest" else rng.integers(len(versions))], _EFFORT)


def _inputs(positions: Sequence[Position], viewer: int | None) -> tuple[np.ndarray, np.ndarray]:
    inputs = np.zeros((len(positions), MOST_SEATS, len(NAMES)), np.float32)
    alive = np.zeros(inputs.shape[:2], np.bool_)
    settings = [setting_of(position, viewer=viewer) for position in positions]
    for setting in set(settings):
        rows = [row for row, each in enumerate(settings) if each == setting]
        survey = Survey(boards_of([positions[row] for row in rows], setting))
        inputs[np.ix_(rows, setting.seats)] = inputs_of(survey, features(survey), NAMES).T
        alive[np.ix_(rows, setting.seats)] = True
    return inputs, alive
