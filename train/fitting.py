"""Fitting the weights to games, by temporal differences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.board import MOST_SEATS
from engine.players.layout import Floats
from engine.players.value import Weights, chances_from
from train.prior import GUESSES, SIGNS

_LAMBDA = 0.75  # how much of a turn's target comes from later turns than the next
_BATCH = 512
_RATE = 0.006
_PULL = 6.0  # towards the guesses, as if by so many positions
_STEPS_TO_A_TARGET = 150
KINDS = 12  # of player, at most


@dataclass(frozen=True)
class Record:
    """One game's positions, in order. Every game has `MOST_SEATS` seats, some of them empty."""

    inputs: Floats  # [position, seat, feature]
    alive: NDArray[np.bool_]  # [position, seat]
    kinds: NDArray[np.intp]  # [seat]: which kind of player
    result: Floats  # [seat]: 1 for the winner. A stand-off is shared.


class Fitter:
    """Weights, and Adam's memory of their gradients.

    Each kind of player has a skill, added to its strength while fitting and then thrown away.
    Without it, whatever good players happen to do would be taken for the cause of their wins.
    """

    def __init__(self, start: Weights, rng: np.random.Generator) -> None:
        self._names, self._rng, self._steps = start.names, rng, 0
        parts = start.direct, start.hidden, start.bias, start.output, np.zeros(KINDS, np.float32)
        self._parts = [part.copy() for part in parts]
        self._means = [np.zeros_like(part) for part in parts]
        self._squares = [np.zeros_like(part) for part in parts]

    @property
    def weights(self) -> Weights:
        return Weights(self._names, *(part.copy() for part in self._parts[:4]))

    def fit(self, records: Sequence[Record], steps: int) -> float:
        """Take so many steps. It gives the log loss on who won."""
        inputs = np.concatenate([record.inputs for record in records])
        alive = np.concatenate([record.alive for record in records])
        kinds = np.concatenate([np.broadcast_to(each.kinds, each.alive.shape) for each in records])
        for step in range(steps):
            if step % _STEPS_TO_A_TARGET == 0:
                chances = self._forward(inputs, alive, kinds)[0]
                targets = _targets(records, chances)
            rows = self._rng.integers(len(inputs), size=_BATCH)
            gradients = self._gradients(inputs[rows], alive[rows], kinds[rows], targets[rows])
            self._descend(gradients, _PULL / len(inputs), _RATE * (1 - step / steps))
        results = np.concatenate(
            [np.broadcast_to(each.result, each.alive.shape) for each in records]
        )
        return float(-np.log((chances * results).sum(1) + 1e-9).mean())

    def _forward(
        self, inputs: Floats, alive: NDArray[np.bool_], kinds: NDArray[np.intp]
    ) -> tuple[Floats, Floats]:
        direct, hidden, bias, output, skills = self._parts
        rows = inputs[alive]
        units = np.tanh(rows @ hidden.T + bias)
        strengths = np.full(alive.shape, -np.inf, np.float32)
        strengths[alive] = rows @ direct + units @ output + skills[kinds[alive]]
        return chances_from(strengths.T).T, units

    def _gradients(
        self, inputs: Floats, alive: NDArray[np.bool_], kinds: NDArray[np.intp], targets: Floats
    ) -> list[Floats]:
        chances, units = self._forward(inputs, alive, kinds)
        errors, rows = (chances - targets)[alive] / len(inputs), inputs[alive]
        inner = errors[:, None] * self._parts[3] * (1 - units**2)
        by_kind = np.bincount(kinds[alive], errors, KINDS)
        return [errors @ rows, inner.T @ rows, inner.sum(0), errors @ units, by_kind]

    def _descend(self, gradients: list[Floats], pull: float, rate: float) -> None:
        direct, hidden, _, output, _ = self._parts
        gradients[0] += 5 * pull * (direct - GUESSES)
        gradients[1] += pull * hidden
        gradients[3] += pull * output
        self._steps += 1
        for part, gradient, mean, square in zip(
            self._parts, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._steps) * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)
        # Every feature keeps its sign, and keeps some weight, so that the search never ignores it.
        floor = np.abs(GUESSES) / 5
        direct[:] = np.where(SIGNS, SIGNS * np.maximum(SIGNS * direct, floor), direct)
        hidden[hidden * SIGNS < 0] = 0
        output[output < 0] = 0


def _targets(records: Sequence[Record], chances: Floats) -> Floats:
    """For each position, a blend of the estimates that followed it and of the result."""
    lengths = np.array([len(record.alive) for record in records])
    ends = lengths.cumsum()
    targets = np.zeros((ends[-1], MOST_SEATS), np.float32)
    targets[ends - 1] = [record.result for record in records]
    for back in range(1, lengths.max()):
        later = ends[lengths > back] - back
        targets[later - 1] = (1 - _LAMBDA) * chances[later] + _LAMBDA * targets[later]
    return targets
