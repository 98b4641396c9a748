"""Gradient descent on one network."""

from collections.abc import Callable, Collection

import numpy as np

from engine.players.layout import Floats
from engine.players.survey import logistic
from engine.players.value import Network

_FAINTEST = 0.1  # output of a hidden unit: at 0 it would never learn again
_BATCH = 1024


class Learner:
    """A network, and Adam's memory of its gradients.

    `pull` keeps it near where it started, and the direct weights of `held` features do not move.
    """

    def __init__(
        self, start: Network, guesses: dict[str, float], pull: float, held: Collection[str] = ()
    ) -> None:
        self._free = np.array([name not in held for name in start.names])
        self._names, self._pull = start.names, pull
        self._guesses = np.array([guesses[name] for name in start.names], np.float32)
        self._start = start.direct, start.hidden, start.bias, start.output
        self._parts = [part.copy() for part in self._start]
        self._means = [np.zeros_like(part) for part in self._start]
        self._squares = [np.zeros_like(part) for part in self._start]
        self._steps = 0

    @property
    def network(self) -> Network:
        return Network(self._names, *(part.copy() for part in self._parts))

    def outputs(self, rows: Floats) -> Floats:
        """[row, feature] → [row]"""
        direct, hidden, bias, output = self._parts
        outputs: Floats = rows @ direct + np.tanh(rows @ hidden.T + bias) @ output
        return outputs

    def step(self, rows: Floats, slopes: Callable[[Floats], Floats], rate: float) -> None:
        """One step downhill. `slopes` turns the outputs into the loss's gradient by them."""
        direct, hidden, bias, output = self._parts
        units = np.tanh(rows @ hidden.T + bias)
        errors = slopes(rows @ direct + units @ output)
        inner = errors[:, None] * output * (1 - units**2)
        gradients = (
            errors @ rows,
            inner.T @ rows,
            inner.sum(0),
            errors @ units,
        )
        self._steps += 1
        each = zip(self._parts, self._start, gradients, self._means, self._squares, strict=True)
        for part, start, gradient, mean, square in each:
            gradient += self._pull * (part - start)
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._steps) * (gradient**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)
        _keep_signs(direct, hidden, self._guesses)
        direct[~self._free] = self._start[0][~self._free]
        output[:] = np.maximum(output, _FAINTEST)


def _keep_signs(direct: Floats, hidden: Floats, guesses: Floats) -> None:
    """Give every feature its sign, and some weight, so that the search never ignores it."""
    signs, least = np.sign(guesses), np.abs(guesses) / 3
    direct[:] = np.where(signs, signs * np.maximum(signs * direct, least), direct)
    hidden[hidden * signs < 0] = 0


def fit_events(
    start: Network, guesses: dict[str, float], rows: Floats, happened: Floats, steps: int
) -> Network:
    """The network whose output is the log odds that each row's event happened."""
    if not len(rows):
        return start
    learner, rng = Learner(start, guesses, 1 / len(rows)), np.random.default_rng(0)
    for step in range(steps):
        batch = rng.integers(len(rows), size=_BATCH)

        def slopes(outputs: Floats, truth: Floats = happened[batch]) -> Floats:
            return (logistic(outputs) - truth) / _BATCH

        learner.step(rows[batch], slopes, 0.02 * (1 - step / steps))
    return learner.network
