"""Fitting the weights to games, by temporal differences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.board import MOST_SEATS
from engine.players.layout import Floats
from engine.players.value import Network, Weights, chances_from
from train.prior import GUESSES, SIGNS

_LAMBDA = 0.8  # how much of a turn's target comes from later turns than the next
_BATCH = 512
_CHUNK = 10_000  # positions that are estimated at a time
_PULL = 1.0  # towards the guesses and towards zero, as if by so many positions
_FAINTEST = 0.1  # output of a hidden unit: at 0 it would never learn again
_LONG = 60  # a game of more turns counts for no more than one of so many
_KINDS = 8  # of player, at most


@dataclass(frozen=True)
class Record:
    """One game's positions, in order. Every game has `MOST_SEATS` seats, some of them empty."""

    inputs: Floats  # [position, seat, feature]
    alive: NDArray[np.bool_]  # [position, seat]
    kinds: NDArray[np.intp]  # [seat]: which kind of player
    winner: int  # -1 if it was broken off


class Positions(NamedTuple):
    inputs: Floats
    alive: NDArray[np.bool_]
    kinds: NDArray[np.intp]  # [position, seat]

    def only(self, rows: NDArray[np.intp]) -> "Positions":
        return Positions(*(each[rows] for each in self))


class Learner:
    """One network, and Adam's memory of its gradients.

    Each kind of player has a skill, added to its strength while fitting and then thrown away.
    Without it, whatever good players happen to do would be taken for the cause of their wins.
    """

    def __init__(self, start: Network) -> None:
        parts = start.direct, start.hidden, start.bias, start.output, np.zeros(_KINDS, np.float32)
        self._parts = [part.copy() for part in parts]
        self._means = [np.zeros_like(part) for part in parts]
        self._squares = [np.zeros_like(part) for part in parts]
        self._steps = 0

    @property
    def network(self) -> Network:
        return Network(*(part.copy() for part in self._parts[:4]))

    def forward(self, positions: Positions) -> tuple[Floats, Floats, Floats]:
        """The chances, and the features and hidden units of each player who is alive."""
        direct, hidden, bias, output, skills = self._parts
        inputs, alive, kinds = positions
        rows = inputs[alive].astype(np.float32)
        units = np.tanh(rows @ hidden.T + bias)
        strengths = np.full(alive.shape, -np.inf, np.float32)
        strengths[alive] = rows @ direct + units @ output + skills[kinds[alive]]
        return chances_from(strengths.T).T, rows, units

    def step(self, positions: Positions, targets: Floats, pull: float, rate: float) -> None:
        """One step down the gradient of the log loss."""
        direct, hidden, _, output, _ = self._parts
        chances, rows, units = self.forward(positions)
        errors = (chances - targets)[positions.alive] / len(targets)
        inner = errors[:, None] * output * (1 - units**2)
        gradients = [
            errors @ rows + 40 * pull * (direct - GUESSES),
            inner.T @ rows + pull * hidden,
            inner.sum(0),
            errors @ units + pull * output,
            np.bincount(positions.kinds[positions.alive], errors, _KINDS),
        ]
        self._steps += 1
        each = zip(self._parts, gradients, self._means, self._squares, strict=True)
        for part, gradient, mean, square in each:
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._steps) * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)
        # Every feature keeps its sign, and keeps some weight, so that the search never ignores it.
        floor = np.abs(GUESSES) / 3
        direct[:] = np.where(SIGNS, SIGNS * np.maximum(SIGNS * direct, floor), direct)
        hidden[hidden * SIGNS < 0] = 0
        output[:] = np.maximum(output, _FAINTEST)


class Fitter:
    """Both networks. A game's later positions teach its earlier ones, across the two."""

    def __init__(self, start: Weights, rng: np.random.Generator) -> None:
        self._names, self._rng = start.names, rng
        self._duel, self._crowd = Learner(start.duel), Learner(start.crowd)

    @property
    def weights(self) -> Weights:
        return Weights(self._names, self._duel.network, self._crowd.network)

    def fit(self, records: Sequence[Record], steps: int, rate: float) -> None:
        lengths = np.array([len(record.alive) for record in records])
        positions = Positions(
            np.concatenate([record.inputs for record in records]),
            np.concatenate([record.alive for record in records]),
            np.repeat([record.kinds for record in records], lengths, axis=0),
        )
        duels = positions.alive.sum(1) == 2
        shares = {self._duel: np.flatnonzero(duels), self._crowd: np.flatnonzero(~duels)}
        chances = np.zeros(positions.alive.shape, np.float32)
        for learner, rows in shares.items():
            for chunk in np.array_split(rows, 1 + len(rows) // _CHUNK):
                chances[chunk] = learner.forward(positions.only(chunk))[0]
        targets = _targets(records, chances)
        counts = np.repeat(np.minimum(1, _LONG / lengths), lengths)
        for learner, rows in shares.items():
            batches = self._rng.choice(rows, (steps, _BATCH), p=counts[rows] / counts[rows].sum())
            for step, batch in enumerate(batches):
                pull, slowing = _PULL / len(rows), 1 - step / steps
                learner.step(positions.only(batch), targets[batch], pull, rate * slowing)


def _targets(records: Sequence[Record], chances: Floats) -> Floats:
    """For each position, a blend of the estimates that followed it and of the result."""
    lengths = np.array([len(record.alive) for record in records])
    ends = lengths.cumsum()
    targets = np.zeros((ends[-1], MOST_SEATS), np.float32)
    for record, end in zip(records, ends, strict=True):
        won = np.arange(MOST_SEATS) == record.winner
        targets[end - 1] = won if won.any() else chances[end - 1]
    for back in range(1, lengths.max()):
        later = ends[lengths > back] - back
        targets[later - 1] = (1 - _LAMBDA) * chances[later] + _LAMBDA * targets[later]
    return targets
