"""Maps that are hard to draw."""

from itertools import combinations, pairwise

from engine.board import Continent, Map


def made(count, pairs, *, continents=1, name="Land {}", points=None, one_way=()):
    """A map of territories numbered from 0, shared out in order among the continents."""
    names = [name.format(each) for each in range(count)]
    homes = [
        names[n * count // continents : (n + 1) * count // continents] for n in range(continents)
    ]
    return Map(
        [Continent(f"Realm {n}", n + 1, tuple(own)) for n, own in enumerate(homes)],
        [(names[one], names[other]) for one, other in pairs],
        one_way=[(names[one], names[other]) for one, other in one_way],
        points=points and dict(zip(names, points, strict=True)),
    )


def honeycomb(rows, columns, **more):
    """Each territory borders up to six others."""
    points = [(100 * x + 50 * (y % 2), 87 * y) for y in range(rows) for x in range(columns)]
    pairs = [
        (one, other)
        for one, other in combinations(range(len(points)), 2)
        if abs(complex(*points[one]) - complex(*points[other])) < 110
    ]
    return made(len(points), pairs, **{"points": points} | more)


def chain(count, **more):
    return made(count, pairwise(range(count)), **more)


def star(count, **more):
    return made(count, [(0, each) for each in range(1, count)], **more)


def all_joined(count, **more):
    return made(count, combinations(range(count), 2), **more)
