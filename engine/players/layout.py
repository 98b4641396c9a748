"""A map as numbers and arrays. A territory is its place in the map's order."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.board import Map

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Layout:
    names: tuple[str, ...]
    numbers: dict[str, int]
    neighbours: tuple[tuple[int, ...], ...]
    continents: tuple[tuple[int, ...], ...]
    around: NDArray[np.intp]  # [territory, k]: its neighbours, repeated to fill the row
    adjacent: Floats  # [territory, territory]: 1 where they border
    members: Floats  # [continent, territory]: 1 where it belongs
    gates: Floats  # [continent, territory]: 1 where it belongs, and borders another continent
    bonuses: Floats  # [continent]


@lru_cache(maxsize=8)
def layout_of(map_: Map) -> Layout:
    numbers = {name: number for number, name in enumerate(map_.territories)}
    neighbours = tuple(
        tuple(numbers[other] for other in map_.neighbours[name]) for name in map_.territories
    )
    continents = tuple(
        tuple(numbers[name] for name in continent.territories) for continent in map_.continents
    )
    adjacent = _marked(neighbours, len(numbers))
    members = _marked(continents, len(numbers))
    gates = members * ((1 - members) @ adjacent > 0)
    widest = max(1, *map(len, neighbours))
    around = np.array([np.resize(row or (here,), widest) for here, row in enumerate(neighbours)])
    bonuses = np.array([continent.bonus for continent in map_.continents], np.float32)
    return Layout(
        map_.territories, numbers, neighbours, continents, around, adjacent, members, gates, bonuses
    )


def _marked(rows: tuple[tuple[int, ...], ...], width: int) -> Floats:
    marks = np.zeros((len(rows), width), np.float32)
    for marked, row in zip(marks, rows, strict=True):
        marked[list(row)] = 1
    return marks
