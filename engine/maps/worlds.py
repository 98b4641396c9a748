"""New worlds: a map made from a number. A game keeps its own copy, so none of this is frozen."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from engine.board import Continent, Map
from engine.board.map import MOST_TERRITORIES
from engine.errors import RiskError
from engine.maps.world_names import names

USUAL_WORLD, SMALLEST_WORLD = 42, 18
_SIZES = (4, 5, 6, 7, 8, 9, 11)  # of continents, which average seven, as the classic ones do
_FEWEST_GATES, _MOST_GATES = 2, 4
_SEA = 0.25  # sites that stay empty, for each that becomes a territory
_JITTER = 0.22  # how far a site strays from its place in the grid
_HUDDLE = 0.6  # each continent shrinks to this, which opens the seas between them
_SHAPE = 1.25  # the width of the world, for its height

Points = NDArray[np.complex128]
Link = tuple[int, int]


def new_world(seed: int, territories: int = USUAL_WORLD) -> Map:
    """A connected map whose continents can each be held, and broken.

    A gate is a territory that borders another continent. Each continent has two to four gates, and
    at least two territories behind them.
    """
    if not SMALLEST_WORLD <= territories <= MOST_TERRITORIES:
        raise RiskError(f"A new world has from {SMALLEST_WORLD} to {MOST_TERRITORIES} territories.")
    chance = np.random.default_rng(seed)
    while True:
        points, continent_of = _land(chance, territories)
        borders = _borders(points, continent_of)
        if borders:
            return _named(chance, points, continent_of, borders)


def bonus_for(territories: int, gates: int) -> int:
    """What a continent is worth. It gives each of the classic six to within one army."""
    return round(0.35 * territories + 0.5 * gates)


def _land(chance: np.random.Generator, territories: int) -> tuple[Points, list[int]]:
    """Each territory's point and its continent. Continents take turns to grow by a free site."""
    sites = _sites(chance, round(territories * (1 + _SEA)))
    links = _links(sites)
    beside: list[set[int]] = [set() for _ in sites]
    for one, other in links:
        beside[one].add(other)
        beside[other].add(one)

    count = max(4, round(territories / 7))
    continents = [[site] for site in _far_apart(chance, sites, count)]
    appetites = chance.permutation(np.resize(chance.permutation(_SIZES), count))
    free = set(range(len(sites))) - {own[0] for own in continents}
    for _ in range(territories - count):
        room = [free & set().union(*(beside[site] for site in own)) for own in continents]
        growing = min(
            (each for each in range(count) if room[each]),
            key=lambda each: (
                min(len(continents[each]), _SIZES[0]),
                len(continents[each]) / appetites[each],
            ),
        )
        middle = sites[continents[growing]].mean()
        site = min(sorted(room[growing]), key=lambda site: abs(sites[site] - middle))
        continents[growing].append(site)
        free.remove(site)

    points = np.concatenate([sites[own] for own in continents])
    return points, [number for number, own in enumerate(continents) for _ in own]


def _sites(chance: np.random.Generator, count: int) -> Points:
    """At least so many points, in a shaken honeycomb."""
    row_height = math.sqrt(3) / 2
    rows = round(math.sqrt(count / _SHAPE / row_height))
    row, column = np.indices((rows, math.ceil(count / rows))).reshape(2, -1)
    x, y = chance.uniform(-_JITTER, _JITTER, (2, len(row)))
    return np.asarray(column + row % 2 / 2 + x + 1j * (row * row_height + y))


def _far_apart(chance: np.random.Generator, sites: Points, count: int) -> list[int]:
    chosen = [int(chance.integers(len(sites)))]
    while len(chosen) < count:
        chosen.append(int(abs(sites[:, None] - sites[chosen]).min(axis=1).argmax()))
    return chosen


def _links(points: Points) -> list[Link]:
    """The pairs with no other point between them, the closest first. No two of them cross.

    This is the Gabriel graph: the circle that has a pair as its diameter holds no other point.
    """
    squares = abs(points[:, None] - points) ** 2
    links = [
        (one, int(other))
        for one, row in enumerate(squares)
        for other in np.flatnonzero((row + squares).min(axis=1) >= row)
        if one < other
    ]
    return sorted(links, key=lambda link: squares[link])


def _borders(points: Points, continent_of: Sequence[int]) -> list[Link] | None:
    """Every link within a continent, and a few straits. None if this land gives no good map."""
    sizes = np.bincount(continent_of)
    most_gates = np.minimum(_MOST_GATES, sizes - 2)
    gates: list[set[int]] = [set() for _ in sizes]
    across: list[set[int]] = [set() for _ in sizes]  # the continents that each one borders
    landmass = np.arange(len(sizes))  # continents that are joined have the same number
    links = _links(points)
    borders = [link for link in links if continent_of[link[0]] == continent_of[link[1]]]
    straits = [link for link in links if continent_of[link[0]] != continent_of[link[1]]]

    def fits(gate: int) -> bool:
        own = continent_of[gate]
        return bool(len(gates[own] | {gate}) <= most_gates[own])

    def joins(gate: int, far: int) -> bool:
        return bool(landmass[continent_of[gate]] != landmass[continent_of[far]])

    def opens(gate: int, far: int) -> bool:
        own = continent_of[gate]
        return len(gates[own]) < _FEWEST_GATES and gate not in gates[own]

    def meets(gate: int, far: int) -> bool:
        return continent_of[far] not in across[continent_of[gate]]

    for needed in joins, meets, opens:
        for one, other in straits:
            if fits(one) and fits(other) and (needed(one, other) or needed(other, one)):
                borders.append((one, other))
                ours, theirs = continent_of[one], continent_of[other]
                gates[ours].add(one)
                gates[theirs].add(other)
                across[ours].add(theirs)
                across[theirs].add(ours)
                landmass[landmass == landmass[theirs]] = landmass[ours]

    joined = len(set(landmass)) == 1
    return borders if joined and min(map(len, gates)) >= _FEWEST_GATES else None


def _named(
    chance: np.random.Generator, points: Points, continent_of: Sequence[int], links: Sequence[Link]
) -> Map:
    unused = names(chance)
    territories = list(islice(unused, len(points)))
    gates = {
        end for link in links if continent_of[link[0]] != continent_of[link[1]] for end in link
    }
    continents, placed = [], {}
    for number in range(max(continent_of) + 1):
        own = [each for each, continent in enumerate(continent_of) if continent == number]
        bonus = bonus_for(len(own), len(gates.intersection(own)))
        continents.append(Continent(next(unused), bonus, tuple(territories[each] for each in own)))
        middle = points[own].mean()
        for each in own:
            point = 100 * (1 + 1j + middle + _HUDDLE * (points[each] - middle))
            placed[territories[each]] = (round(point.real), round(point.imag))
    borders = [(territories[one], territories[other]) for one, other in links]
    return Map(continents, borders, name=next(unused), points=placed)
