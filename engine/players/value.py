"""The small networks that turn features into estimates, and the file that holds them.

`python -m train` makes the weights. docs/computer.md explains them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from engine.players.layout import Floats

Doubles = NDArray[np.float64]
Features = dict[str, Floats]  # arrays that broadcast to one shape


@dataclass(frozen=True, eq=False)
class Network:
    """For features x, it gives `direct @ x + output @ tanh(hidden @ x + bias)`."""

    names: tuple[str, ...]  # of the features
    direct: Floats  # [feature]
    hidden: Floats  # [unit, feature]
    bias: Floats  # [unit]
    output: Floats  # [unit]

    def __call__(self, found: Features, shape: tuple[int, ...]) -> Floats:
        inputs = stacked(found, self.names, shape).reshape(len(self.names), -1)
        units = np.tanh(self.hidden @ inputs + self.bias[:, None])
        outputs: Floats = self.direct @ inputs + self.output @ units
        return outputs.reshape(shape)

    def __str__(self) -> str:
        """A table. A feature's row has its direct weight, and then its weight in each unit."""
        units = np.vstack([self.hidden.T, self.bias, self.output])
        table = np.column_stack([[*self.direct, 0, 0], units]).round(3) + 0.0
        rows = zip((*self.names, "bias", "output"), table, strict=True)
        return "\n".join(name.ljust(15) + "".join(f" {w:6.3f}" for w in row) for name, row in rows)


Weights = Mapping[str, Network]  # by what each estimates


def stacked(found: Features, names: tuple[str, ...], shape: tuple[int, ...]) -> Floats:
    """[feature, ...]. A feature that this kind of game lacks is 0."""
    inputs = np.empty((len(names), *shape), np.float32)
    for row, name in zip(inputs, names, strict=True):
        row[:] = found.get(name, 0)
    return inputs


def written(weights: Weights) -> str:
    return "\n".join(f"{title}\n{network}\n" for title, network in weights.items())


def read_weights(text: str) -> Weights:
    weights = {}
    for block in text.split("\n\n"):
        title, *lines = block.splitlines()
        rows = [line.split() for line in lines]
        names = tuple(row[0] for row in rows[:-2])
        table = np.array([row[1:] for row in rows], np.float32)
        direct, units = table[:-2, 0], table[:, 1:]
        weights[title] = Network(names, direct, units[:-2].T, units[-2], units[-1])
    return weights


@cache
def trained() -> Weights:
    return read_weights(files("engine.players").joinpath("weights.txt").read_text())
