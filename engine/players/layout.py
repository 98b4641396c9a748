"""A map as numbers and arrays. A territory is its place in the map's order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.board import Map

Floats = NDArray[np.floating[Any]]  # single precision, which is twice as quick
Indices = NDArray[np.intp]
Links = dict[int, tuple[int, ...]]

_GROUPS = 0.7, 1.0  # the shares of the territories at which a group of `ways_in` ends


@dataclass(frozen=True, eq=False)
class Layout:
    names: tuple[str, ...]
    numbers: dict[str, int]
    neighbours: Links  # where each territory leads
    approaches: Links  # and from where it can be reached
    continent_names: tuple[str, ...]
    continents: tuple[tuple[int, ...], ...]  # the territories of each
    adjacent: Floats  # [territory, territory]: 1 where the first leads to the second
    members: Floats  # [continent, territory]: 1 where it belongs
    gates: Floats  # [continent, territory]: 1 where it belongs, and another continent leads to it
    bonuses: Floats  # [continent]

    @cached_property
    def ways_in(self) -> list[tuple[Indices, Indices]]:
        """Territories with about as many approaches, and [k, territory] those approaches.

        A short column is filled by repeating it. Grouping saves most of that filling.
        """
        counts = np.array([len(each) for each in self.approaches.values()])
        groups = []
        for fewest, most in pairwise(
            [0, *np.unique(np.quantile(counts, _GROUPS, method="higher"))]
        ):
            (group,) = np.nonzero((fewest < counts) & (counts <= most))
            sources = [np.resize(self.approaches[each], most) for each in group.tolist()]
            groups.append((group, np.array(sources).T))
        return [each for each in groups if len(each[0])]


@lru_cache(maxsize=16)
def layout_of(map_: Map) -> Layout:
    numbers = {name: number for number, name in enumerate(map_.territories)}

    def numbered(rows: Iterable[Sequence[str]]) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(numbers[name] for name in row) for row in rows)

    neighbours = numbered(map_.neighbours.values())
    continents = numbered(continent.territories for continent in map_.continents)
    adjacent, members = marked(neighbours, len(numbers)), marked(continents, len(numbers))
    return Layout(
        map_.territories,
        numbers,
        dict(enumerate(neighbours)),
        dict(enumerate(numbered(map_.approaches.values()))),
        tuple(continent.name for continent in map_.continents),
        continents,
        adjacent,
        members,
        members * ((1 - members) @ adjacent > 0),
        np.array([continent.bonus for continent in map_.continents], np.float32),
    )


def marked(rows: Sequence[Sequence[int]], width: int) -> Floats:
    """A matrix with 1 in each row's columns, and 0 elsewhere."""
    marks = np.zeros((len(rows), width), np.float32)
    for marks_of_row, row in zip(marks, rows, strict=True):
        marks_of_row[list(row)] = 1
    return marks
