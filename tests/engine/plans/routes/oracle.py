"""Routes by brute force: every choice of attacker for every target, and every placing."""

from itertools import product
from math import prod

from engine import Rules, Territory
from engine.board import CLASSIC_MAP
from engine.plans import Target
from tests.engine.board.positions import board
from tests.engine.plans.oracle import splits, take


def chance(position, sources, placed=None):
    """That of one forest, with the best move at every fork; 0 if it has a loop."""

    def trees(source):
        return tuple(
            Target(Territory(position.armies[name]), trees(name))
            for name in sorted(sources)
            if sources[name] == source
        )

    def size(targets):
        return sum(1 + size(target.beyond) for target in targets)

    fronts = {name: trees(name) for name in set(sources.values()) - set(sources)}
    if sum(map(size, fronts.values())) < len(sources):
        return 0.0
    dice = position.options.rules, (), False
    return prod(
        take(position.armies[stack] - 1 + (placed or {}).get(stack, 0), targets, *dice)
        for stack, targets in fronts.items()
    )


def best(position, targets, to_place=0):
    ours = position.territories(0)
    choices = [
        [source for source in (*ours, *targets) if name in position.map.neighbours[source]]
        for name in targets
    ]
    found = [0.0]
    for sources in product(*choices):
        forest, stacks = dict(zip(targets, sources, strict=True)), sorted({*sources} - {*targets})
        for shares in splits(to_place, len(stacks)):
            found.append(chance(position, forest, dict(zip(stacks, shares, strict=True))))
    return max(found)


def skirmish(rng, targets, stacks=3, most=9, to_place=0):
    """A patch of targets, with a few of seat 0's stacks around it."""
    patch = [rng.choice(CLASSIC_MAP.territories)]

    def around():
        return sorted({name for each in patch for name in CLASSIC_MAP.neighbours[each]} - {*patch})

    while len(patch) < targets:
        patch.append(rng.choice(around()))
    held = {name: (1, rng.randint(1, 3)) for name in CLASSIC_MAP.territories}
    for name in rng.sample(around(), min(stacks, len(around()))):
        held[name] = (0, rng.randint(most // 3, most))
    rules = rng.choice([Rules(), Rules(), Rules(3, 3)])
    return board(held, hands=((), ()), to_place=to_place, rules=rules), patch
