"""From features to each player's chance of winning: a small network, and a softmax over players.

`python -m train` makes the weights. docs/computer.md explains them.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from engine.players.features import features
from engine.players.headway import Features
from engine.players.layout import Floats
from engine.players.survey import Survey

Doubles = NDArray[np.float64]

_WON = 60  # added to the strength of a player who has reached the goal


@dataclass(frozen=True, eq=False)
class Weights:
    """A player's strength is `direct @ x + output @ tanh(hidden @ x + bias)`, for features x."""

    names: tuple[str, ...]  # of the features
    direct: Floats  # [feature]
    hidden: Floats  # [unit, feature]
    bias: Floats  # [unit]
    output: Floats  # [unit]

    def __str__(self) -> str:
        """A row for each feature, with its direct weight first, and then the bias and output."""
        units = np.vstack([self.hidden.T, self.bias, self.output])
        table = np.column_stack([[*self.direct, 0, 0], units])
        return "".join(
            f"{name:<16}" + "".join(f" {weight:7.4f}" for weight in row) + "\n"
            for name, row in zip((*self.names, "bias", "output"), table, strict=True)
        )

    def strengths(self, inputs: Floats) -> Floats:
        """[feature, n] → [n]"""
        units = np.tanh(self.hidden @ inputs + self.bias[:, None])
        strengths: Floats = self.direct @ inputs + self.output @ units
        return strengths


def read_weights(text: str) -> Weights:
    rows = [line.split() for line in text.splitlines()]
    table = np.array([row[1:] for row in rows], np.float32)
    names = tuple(row[0] for row in rows[:-2])
    return Weights(names, table[:-2, 0], table[:-2, 1:].T.copy(), table[-2, 1:], table[-1, 1:])


@cache
def trained() -> Weights:
    return read_weights(files("engine.players").joinpath("weights.txt").read_text())


def inputs_of(survey: Survey, found: Features, names: tuple[str, ...]) -> Floats:
    """[feature, player, board]. A feature that this kind of game lacks is 0."""
    inputs = np.empty((len(names), *survey.alive.shape), np.float32)
    for row, name in zip(inputs, names, strict=True):
        row[:] = found.get(name, 0)
    return inputs


def strengths_of(survey: Survey, weights: Weights) -> Doubles:
    """[player, board]: the logarithms of the chances, but for a constant on each board."""
    found = features(survey)
    inputs = inputs_of(survey, found, weights.names)
    strengths = weights.strengths(inputs.reshape(len(inputs), -1)).reshape(inputs.shape[1:])
    decided = strengths.astype(np.float64) + _WON * found.get("won", 0)
    return np.where(survey.alive > 0, decided, -np.inf)


def chances_from(strengths: Doubles) -> Doubles:
    """The softmax over the first axis."""
    odds = np.exp(strengths - strengths.max(0))
    chances: Doubles = odds / odds.sum(0)
    return chances
