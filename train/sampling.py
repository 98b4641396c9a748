"""The games that are trained on: who plays, by which rules, and what is kept of them."""

from pathlib import Path

import numpy as np

from engine.board import CLASSIC_MAP, FEWEST_FOR_MISSIONS, MOST_SEATS, Options, deal
from engine.players.value import Weights
from engine.rules import CLASSIC, NAMED_RULES
from train.fitting import Record
from train.simulator import BREAK, CARD, CONTINENT, KILL, PLANS, RAMPAGE, Simulator

_GAMES = 40  # in a batch, or twice as many duels, which are short
_MOST_ROUNDS = 36
_PATIENCE = 18  # rounds, after which all grow keener to put a rival out, as computers do
_SEATS = {2: 0.28, 3: 0.17, 4: 0.29, 5: 0.1, 6: 0.16}
_GOALS = {"conquest": 0.64, "rounds": 0.09, "missions": 0.17, "capitals": 0.1}

# Each kind of player: its share of the seats, how erratic it is, and its liking for some aims.
_KINDS = {
    "sound": (0.55, 0.01, {}),
    "erratic": (0.09, 0.2, {}),
    "aggressor": (0.1, 0.05, {RAMPAGE: 0.35, BREAK: 0.3, KILL: 0.3, CONTINENT: 0.2}),
    "grabber": (0.12, 0.05, {CONTINENT: 0.35, BREAK: 0.2}),
    "farmer": (0.07, 0.03, {CARD: 0.25}),
    "hunter": (0.07, 0.03, {KILL: 0.5}),
}
_SHARES, _ERRATIC, _ = map(np.array, zip(*_KINDS.values(), strict=True))
_LIKINGS = np.array([[likes.get(aim, 0) for aim, _ in PLANS] for *_, likes in _KINDS.values()])


def batch(library: Path, weights: Weights, seed: int, number: int) -> list[Record]:
    """Play a batch of games of one kind."""
    rng = np.random.default_rng([seed, number])
    seats = int(rng.choice(list(_SEATS), p=list(_SEATS.values())))
    first = deal(CLASSIC_MAP, seats, rng.bytes(32), 0, _options(seats, rng))
    count = _GAMES * (1 + (seats == 2))
    simulator = Simulator(library, first, count, rng)
    kinds = rng.choice(len(_KINDS), (count, MOST_SEATS), p=_SHARES)
    viewer = int(rng.integers(seats)) if rng.random() < 0.7 else None  # whose mission is known
    turns = []
    while simulator.position.round <= _MOST_ROUNDS and simulator.games["winner"].min() < 0:
        if len(rows := simulator.live()):
            alive = (simulator.games["owners"][rows, :, None] == np.arange(MOST_SEATS)).any(1)
            turns.append((rows, simulator.inputs(rows, weights.names, viewer), alive))
            movers = kinds[rows, simulator.position.turn.seat]
            whims = rng.gumbel(size=(len(rows), len(PLANS))) * _ERRATIC[movers, None]
            keenness = 0.2 * max(0, simulator.position.round - _PATIENCE) * (PLANS[:, 0] == KILL)
            simulator.play(rows, weights, _LIKINGS[movers] + whims + keenness)
        simulator.next_turn()
    games, inputs, alive = map(np.concatenate, zip(*turns, strict=True))
    return [
        Record(inputs[games == game], alive[games == game], kinds[game], winner)
        for game, winner in enumerate(simulator.games["winner"])
    ]


def _options(seats: int, rng: np.random.Generator) -> Options:
    goal = str(rng.choice(list(_GOALS), p=list(_GOALS.values())))
    return Options(
        fixed=rng.random() < 0.35,
        adjacent=rng.random() < 0.2,
        rules=NAMED_RULES["risiko"] if rng.random() < 0.12 else CLASSIC,
        rounds=int(rng.integers(4, 16)) if goal == "rounds" else None,
        missions=goal == "missions" and seats >= FEWEST_FOR_MISSIONS,
        capitals=goal == "capitals",
    )
