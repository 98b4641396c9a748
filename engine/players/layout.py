"""A map as numbers and arrays. A territory is its place in the map's order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.board import Map

Floats = NDArray[np.floating[Any]]  # single precision, which is twice as quick


@dataclass(frozen=True, eq=False)
class Layout:
    names: tuple[str, ...]
    numbers: dict[str, int]
    neighbours: tuple[tuple[int, ...], ...]
    continent_names: tuple[str, ...]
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
    adjacent = marked(neighbours, len(numbers))
    members = marked(continents, len(numbers))
    gates = members * ((1 - members) @ adjacent > 0)
    widest = max(1, *map(len, neighbours))
    around = np.array([np.resize(row or (here,), widest) for here, row in enumerate(neighbours)])
    bonuses = np.array([continent.bonus for continent in map_.continents], np.float32)
    return Layout(
        map_.territories,
        numbers,
        neighbours,
        tuple(continent.name for continent in map_.continents),
        continents,
        around,
        adjacent,
        members,
        gates,
        bonuses,
    )


def marked(rows: Sequence[Sequence[int]], width: int) -> Floats:
    """A matrix with 1 in each row's columns, and 0 elsewhere."""
    marks = np.zeros((len(rows), width), np.float32)
    for marks_of_row, row in zip(marks, rows, strict=True):
        marks_of_row[list(row)] = 1
    return marks
