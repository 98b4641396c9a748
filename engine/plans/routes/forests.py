"""Forests: ways to share territories out among stacks. How to vary one."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, pairwise

from engine.plans.routes.field import Field, Path

Forest = dict[str, str]  # each territory to take, and the one that it is attacked from

_DETOURS = 4  # tried for each branch


def branches(forest: Forest) -> dict[str, list[str]]:
    """What is attacked from each territory."""
    beyond: dict[str, list[str]] = {}
    for name, source in forest.items():
        beyond.setdefault(source, []).append(name)
    return beyond


def along(path: Path) -> Forest:
    return {name: source for source, name in pairwise(path)}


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
        if not _can_be_fought(field, joined):
            continue
        yield rest | joined
        forks = set(joined.values())
        for sibling in beyond.get(path[0], ()):
            for name in field.approaches[sibling]:
                if name in joined and name not in forks:
                    yield rest | joined | {sibling: name}


def _can_be_fought(field: Field, forest: Forest) -> bool:
    return all(name in field.neighbours[source] for name, source in forest.items())


def _links(field: Field, rest: Forest, branch: tuple[str, ...]) -> Iterator[Path]:
    """Paths into the branch: across every border, and the likeliest through other territories."""
    free = field.defenders.keys() - rest.keys() - set(branch)
    detours: dict[str, tuple[float, Path]] = {}
    for name in branch:
        for source in field.approaches[name]:
            if source in rest or source in field.stacks:
                yield source, name
    for cost, path in islice(field.paths(branch, free, backwards=True), len(branch), None):
        for source in field.approaches[path[-1]]:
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
