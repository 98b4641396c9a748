"""From features to each player's chance of winning: a small network, and a softmax over players.

`python -m train` makes the weights. docs/computer.md explains them.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from engine.players.headway import Features
from engine.players.layout import Floats
from engine.players.survey import Survey

Doubles = NDArray[np.float64]

_WON = 60  # added to the strength of a player who has reached the goal


@dataclass(frozen=True, eq=False)
class Network:
    """A player's strength is `direct @ x + output @ tanh(hidden @ x + bias)`, for features x."""

    direct: Floats  # [feature]
    hidden: Floats  # [unit, feature]
    bias: Floats  # [unit]
    output: Floats  # [unit]

    def strengths(self, inputs: Floats) -> Floats:
        """[feature, n] → [n]"""
        units = np.tanh(self.hidden @ inputs + self.bias[:, None])
        strengths: Floats = self.direct @ inputs + self.output @ units
        return strengths


@dataclass(frozen=True, eq=False)
class Weights:
    """One network for two players and one for more, since what hurts one rival helps any other."""

    names: tuple[str, ...]  # of the features
    duel: Network
    crowd: Network

    def __str__(self) -> str:
        """A table for each network. A feature's row has its direct weight and each unit's."""
        tables = []
        for network in self.duel, self.crowd:
            units = np.vstack([network.hidden.T, network.bias, network.output])
            table = np.column_stack([[*network.direct, 0, 0], units]).round(3) + 0.0
            rows = zip((*self.names, "bias", "output"), table, strict=True)
            lines = (name.ljust(15) + "".join(f"{w:7.3f}" for w in row) for name, row in rows)
            tables.append("\n".join(lines) + "\n")
        return "\n".join(tables)


def read_weights(text: str) -> Weights:
    networks = []
    for block in text.split("\n\n"):
        rows = [line.split() for line in block.splitlines()]
        table = np.array([row[1:] for row in rows], np.float32)
        networks.append(Network(table[:-2, 0], table[:-2, 1:].T, table[-2, 1:], table[-1, 1:]))
    return Weights(tuple(row[0] for row in rows[:-2]), *networks)


@cache
def trained() -> Weights:
    return read_weights(files("engine.players").joinpath("weights.txt").read_text())


def inputs_of(survey: Survey, found: Features, names: tuple[str, ...]) -> Floats:
    """[feature, side, board]. A feature that this kind of game lacks is 0."""
    inputs = np.empty((len(names), *survey.in_play.shape), np.float32)
    for row, name in zip(inputs, names, strict=True):
        row[:] = found.get(name, 0)
    return inputs


def fitted_strengths(survey: Survey, found: Features, weights: Weights) -> Doubles:
    """[side, board]: the logarithms of the chances, but for a constant on each board."""
    inputs = inputs_of(survey, found, weights.names)
    strengths, duels = np.zeros(survey.in_play.shape), survey.in_play.sum(0) <= 2
    for network, boards in (weights.duel, duels), (weights.crowd, ~duels):
        if boards.any():
            each = network.strengths(inputs.reshape(len(inputs), -1))
            strengths += each.reshape(strengths.shape) * boards
    return np.where(survey.in_play > 0, strengths + _WON * found.get("won", 0), -np.inf)


def chances_from(strengths: Doubles) -> Doubles:
    """The softmax over the first axis."""
    odds = np.exp(strengths - strengths.max(0))
    chances: Doubles = odds / odds.sum(0)
    return chances
