"""Plans by brute force: every order, branch, move-in and split is tried, one state at a time."""

from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise, permutations, product
from math import prod

from engine import Attack, Rules, Territory
from engine.plans import Front, Plan, Stack, Target
from tests import oracles


@cache
def endings(fighters, territory, rules, gear, balanced):
    """({fighters left: chance} of the wins, {defenders left: chance} of the defeats)."""
    if fighters <= 0:
        return {}, {territory.armies: 1.0}
    _, ours, theirs = oracles.plain_odds(Attack(fighters, (territory,), rules, 0, gear=gear))
    wins, defeats = ours[:-1], theirs[-2::-1]
    if balanced:
        wins, defeats = balance(wins, defeats)
    return dict(zip(range(fighters, 0, -1), wins, strict=True)), dict(enumerate(defeats, 1))


def balance(wins, defeats):
    def scaled(chances, total):
        return [chance * total / (sum(chances) or 1) for chance in chances]

    w = sum(wins)
    u = 0 if w <= 0.05 else 1 if w >= 0.95 else w**1.3 / (w**1.3 + (1 - w) ** 1.3)
    running = accumulate([0, *scaled(wins, u), *scaled(defeats, 1 - u)])
    cut = [(b - a) / 0.8 for a, b in pairwise(min(max(x, 0.1), 0.9) for x in running)]
    parts = cut[: len(wins)], cut[len(wins) :]
    return [scaled([chance**1.8 for chance in part], sum(part)) for part in parts]


@cache
def take(fighters, targets, *dice):
    """The best chance of one stack. `dice` are the rules, the gear and whether balanced."""
    if not targets:
        return 1.0
    return max(take_first(fighters, targets, place, *dice) for place in range(len(targets)))


def take_first(fighters, targets, place, *dice):
    target, others = targets[place], targets[:place] + targets[place + 1 :]
    return sum(
        chance * max(moving(m, left, target, others, *dice) for m in moves(left, dice[0]))
        for left, chance in endings(fighters, target.territory, *dice)[0].items()
    )


def moves(left, rules):
    return range(min(left, rules.attack_dice), left + 1)


def moving(armies, left, target, others, *dice):
    there = take(armies - 1, target.beyond, *dice) if armies >= target.end else 0
    return there * take(left - armies, others, *dice)


def in_turn(plan, order, territory, target=None):
    """The chance that stacks blitzed in this order take the territory, and then all of `target`."""
    if not order:
        return 0.0
    first, *rest = order
    dice = plan.rules, first.gear, plan.balanced
    wins, defeats = endings(first.armies - plan.keep, territory, *dice)
    return sum(
        chance * (moving(left, left, target, (), *dice) if target else 1)
        for left, chance in wins.items()
    ) + sum(
        chance * in_turn(plan, rest, replace(territory, armies=left), target)
        for left, chance in defeats.items()
    )


def front_chance(plan, front, attackers=0, defenders=0):
    """A front's best chance, with so many more on its stack or on its territory."""
    stack, target = front.stacks[0], front.targets[0]
    if len(front.stacks) > 1 or defenders:
        territory = replace(target.territory, armies=target.territory.armies + defenders)
        return max(in_turn(plan, order, territory, target) for order in permutations(front.stacks))
    fighters = stack.armies + attackers - plan.keep
    return take(fighters, front.targets, plan.rules, stack.gear, plan.balanced)


def split_chance(reinforcement, place):
    plan = reinforcement.plan
    shares = zip(plan.fronts, place, strict=True)
    if reinforcement.hold:
        return prod(1 - front_chance(plan, front, defenders=n) for front, n in shares)
    return prod(front_chance(plan, front, attackers=n) for front, n in shares)


def splits(armies, fronts):
    return [one for one in product(range(armies + 1), repeat=fronts) if sum(one) == armies]


def random_plan(rng, fronts=1, stacks=1, territories=5, most=16):
    """A small plan under any rules. With several stacks, each front is one territory."""
    legacy = rng.random() < 0.5
    terrain = oracles.TERRAIN if legacy else ["capital", "zombies", "1d8", "leader"]
    gears = [()] if legacy else [(), (), ("leader",), ("1d8",)]
    keep = rng.choice([0, 1, 1, 1, 3])

    def territory(most):
        return Territory(rng.randint(1, most), tuple(rng.sample(terrain, rng.choice([0, 0, 1]))))

    def trees(size):
        cuts = sorted(rng.sample(range(1, size), min(size - 1, rng.choice([0, 0, 1, 1, 2, 3]))))
        return tuple(tree(high - low) for low, high in pairwise([0, *cuts, size]))

    def tree(size):
        if size == 1:
            return Target(territory(3), end=rng.choice([1, 1, 1, 2, 4]))
        return Target(territory(3), trees(size - 1))

    def front():
        sizes = [rng.randint(rng.choice([1, most // 2]), most) for _ in range(stacks)]
        attackers = tuple(Stack(keep + size, rng.choice(gears)) for size in sizes)
        if stacks > 1 or territories == 1:
            return Front(attackers, (Target(territory(most * stacks * 2 // 3)),))
        return Front(attackers, trees(rng.randint(2, territories)))

    rules = rng.choice([Rules(), Rules(), Rules(3, 3), Rules(rng.randint(1, 4), rng.randint(1, 3))])
    return Plan(tuple(front() for _ in range(fronts)), rules, keep, balanced=rng.random() < 0.4)
