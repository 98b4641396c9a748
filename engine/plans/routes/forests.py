"""Forests: ways to share territories out among stacks. How to grow one, and how to vary it."""

from collections import Counter
from collections.abc import Collection, Iterator
from heapq import merge
from itertools import pairwise
from math import inf

from engine.plans.routes.field import Field, Path

Forest = dict[str, str]  # each territory to take, and the one that it is attacked from

WIDEST_FORK = 7  # every order of a fork's branches is tried, so each more doubles the work
_FORK = 2.5  # roughly the armies that a fork wastes
_LAST_RESORT = 1e6
_DETOURS = 4  # tried for each branch


def branches(forest: Forest) -> dict[str, list[str]]:
    """What is attacked from each territory."""
    beyond: dict[str, list[str]] = {}
    for name, source in forest.items():
        beyond.setdefault(source, []).append(name)
    return beyond


def along(path: Path) -> Forest:
    return {name: source for source, name in pairwise(path)}


def grown(field: Field, targets: Collection[str], lead: str, alone: bool) -> Forest | None:
    """A first guess: `lead` sets out, and then the nearest target is added until none is left.

    The other stacks join in where they are better placed or, if it is `alone`, where they must.
    There is no forest if some target is cut off from every stack.
    """
    forest: Forest = {}
    strength: dict[str, float] = {**field.stacks, lead: field.most(lead)}
    stack_of = {name: name for name in field.stacks}
    forks: Counter[str] = Counter()
    left, ahead, front = set(targets), set(field.defenders), list(field.stacks)

    def cost_from(name: str) -> float:
        stack = stack_of[name]
        if forks[name] >= WIDEST_FORK:
            return 2 * _LAST_RESORT
        if stack != lead and (alone or not forest):
            return _LAST_RESORT - strength[stack]
        shortfall = max(0, 3 - strength[stack])
        return _FORK * (name in forks) + 2 * shortfall - strength[stack] / 100

    while left:
        front = [name for name in front if not ahead.isdisjoint(field.neighbours[name])]
        path = _next_path(field, {name: cost_from(name) for name in front}, left, ahead - left)
        if path is None:
            return None
        forest |= along(path)
        stack = stack_of[path[0]]
        stack_of |= dict.fromkeys(path, stack)
        strength[stack] -= sum(map(field.toll, path[1:])) + _FORK * (path[0] in forks)
        forks.update(path[:-1])
        front += path[1:]
        left.difference_update(path)
        ahead.difference_update(path)
    return forest


def _next_path(
    field: Field, starts: dict[str, float], left: set[str], through: set[str]
) -> Path | None:
    """Of the nearest targets, the one with fewest ways on, which would otherwise be stranded."""
    neighbours = field.neighbours
    at_home = sorted((cost, (name,)) for name, cost in starts.items())
    best: tuple[float, Path] = (inf, ())
    for cost, path in merge(at_home, field.paths(starts, through)):
        if cost > best[0]:
            break
        for name in left.intersection(neighbours[path[-1]]):
            best = min(best, (cost + len(left.intersection(neighbours[name])) / 4, (*path, name)))
    return best[1] or None


def rewirings(field: Field, targets: Collection[str], forest: Forest, cut: str) -> Iterator[Forest]:
    """Forests in which the branch that starts at `cut`, or `cut` alone, is reached otherwise."""
    beyond = branches(forest)
    names = [cut]
    for name in names:
        names += beyond.get(name, ())
    rest = {name: source for name, source in forest.items() if name not in names}
    yield from _rejoined(field, targets, rest, {name: forest[name] for name in names[1:]}, cut)

    source, onwards = forest[cut], beyond.get(cut, [])
    if onwards and all(name in field.neighbours[source] for name in onwards):
        bypass = forest | dict.fromkeys(onwards, source)
        del bypass[cut]
        yield from _rejoined(field, targets, bypass, {}, cut) if cut in targets else [bypass]


def _rejoined(
    field: Field, targets: Collection[str], rest: Forest, branch: Forest, head: str
) -> Iterator[Forest]:
    """Forests with the branch joined on again, as a fork or spliced into a path.

    It may be entered at any of its territories from which one-way borders allow the rest.
    """
    rest = pruned(rest, targets)
    beyond = branches(rest)
    for path in _links(field, rest, (head, *branch)):
        joined = pruned(_entered_at(branch, path[-1]) | along(path), targets)
        if field.map.one_way and not _can_be_fought(field, joined):
            continue
        yield rest | joined
        forks = set(joined.values())
        for sibling in beyond.get(path[0], ()):
            for name in field.map.approaches[sibling]:
                if name in joined and name not in forks:
                    yield rest | joined | {sibling: name}


def _can_be_fought(field: Field, forest: Forest) -> bool:
    return all(name in field.neighbours[source] for name, source in forest.items())


def _links(field: Field, rest: Forest, branch: tuple[str, ...]) -> Iterator[Path]:
    """Paths into the branch: across every border, and the likeliest through other territories."""
    free = field.defenders.keys() - rest.keys() - set(branch)
    detours: dict[str, tuple[float, Path]] = {}
    for name in branch:
        for source in field.map.approaches[name]:
            if source in rest or source in field.stacks:
                yield source, name
    for cost, path in field.paths(dict.fromkeys(branch, 0), free, backwards=True):
        for source in field.map.approaches[path[-1]]:
            if source in rest:
                detours.setdefault(source, (cost, (source, *reversed(path))))
            elif source in field.stacks and field.most(source) > cost / 2:
                detours.setdefault(source, (cost - field.stacks[source], (source, *reversed(path))))
    for _, path in sorted(detours.values())[:_DETOURS]:
        yield path


def _entered_at(branch: Forest, entry: str) -> Forest:
    """The same borders, with those from the branch's head to `entry` crossed the other way."""
    back = [entry]
    while back[-1] in branch:
        back.append(branch[back[-1]])
    turned = branch | along(tuple(back))
    turned.pop(entry, None)
    return turned


def pruned(forest: Forest, targets: Collection[str]) -> Forest:
    """The forest without the territories that lead to no target."""
    others = [name for name in forest if name not in targets]
    if not others:
        return forest
    kept, ways_on = dict(forest), Counter(forest.values())
    for name in others:
        while name in kept and name not in targets and not ways_on[name]:
            name = kept.pop(name)
            ways_on[name] -= 1
    return kept
