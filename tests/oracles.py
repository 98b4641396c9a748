"""The slow, obvious versions of the engine. They share no code with it, only its values."""

import csv
import hashlib
from collections import Counter, defaultdict
from functools import cache
from itertools import count, product
from pathlib import Path

from engine.rules import Attack, Rules, Stop, Territory

TERRAIN = ["capital", "wall", "zombies", "bunker", "shortage", "fortified"]


def cases(name):
    with (Path(__file__).parent / "data" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def random_line(rng, most=40, territories=1):
    """An attack under any rules, as a player might type it."""
    keep = rng.choice([0, 1, 1, 2, 7])
    sizes = [3, 8, most]
    path = [
        " ".join([str(rng.randint(1, rng.choice(sizes))), *rng.sample(TERRAIN, rng.randint(0, 3))])
        for _ in range(territories)
    ]
    armies = keep + rng.randint(1, rng.choice(sizes) * territories)
    return f"{armies} {', '.join(path)} dice {rng.randint(1, 5)}v{rng.randint(1, 5)} keep {keep}"


def random_attack(rng, most=40, territories=1, stops=False, balanced=False):
    """An attack that can start, with any edition's dice and, if asked, some stopping rule."""

    def gear():
        eights = rng.choice([[], [], ["d8"], ["1d8"], [f"{rng.randint(2, 5)}d8"]])
        return eights + ["leader"] * rng.randint(0, 1)

    def size():
        return rng.randint(1, rng.choice([3, 8, most, most]))

    def territory():
        if legacy:
            return Territory(size(), rng.sample(TERRAIN, rng.randint(0, 2)))
        return Territory(size(), rng.sample(TERRAIN[:3], rng.randint(0, 1)) + gear())

    while True:
        legacy = rng.random() < 0.4
        stop = Stop(size() * rng.randint(0, 1), size() * rng.randint(0, 1), rng.random() < 0.4)
        stop = stop if stops else Stop()
        keep = 1 if stop.retreat else rng.choice([0, 1, 1, 2, 7])
        attack = Attack(
            keep + size() * territories,
            [territory() for _ in range(territories)],
            Rules(rng.randint(1, rng.choice([3, 5])), rng.randint(1, rng.choice([2, 4]))),
            keep,
            gear=[] if legacy else gear(),
            stop=stop,
            balanced=balanced,
        )
        first = attack.path[0]
        if goes_on(attack, first, attack.armies - keep, first.armies) and bool(stop) == stops:
            return attack


def kept_bytes(seed, nonce):
    for block in count():
        data = hashlib.shake_256(seed + f"riskbot/1:{nonce}:{block}".encode()).digest(4096)
        yield from (byte for byte in data if byte < 240)


def stream(seed, nonce):
    return (byte % 6 + 1 for byte in kept_bytes(seed, nonce))


def die_sizes(dice, words):
    """The faces of each die that a side throws."""
    eights = sum(int(word[:-2] or dice) for word in words if word.endswith("d8"))
    return ((8,) * eights + (6,) * dice)[:dice]


def as_counted(hand, words):
    hand = sorted(hand, reverse=True)
    hand[0] += ("leader" in words) + ("bunker" in words) - ("shortage" in words)
    if {"bunker", "shortage", "fortified"} & set(words):
        hand = [min(6, max(1, die + ("fortified" in words))) for die in hand]
    return sorted(hand, reverse=True)


def attacker_loss(attack, defence, terrain, gear=()):
    pairs = zip(as_counted(attack, gear), as_counted(defence, terrain), strict=False)
    return sum(a < d or (a == d and "zombies" not in terrain) for a, d in pairs)


def dice_for(attack, territory, fighters, defenders):
    extra = ("capital" in territory.terrain) + ("wall" in territory.terrain)
    return (
        min(fighters, attack.rules.attack_dice),
        min(defenders, attack.rules.defence_dice + extra, 5),
    )


def goes_on(attack, territory, fighters, defenders):
    stop = attack.stop
    if fighters <= 0 or defenders <= stop.down_to or fighters + attack.keep <= stop.retreat:
        return False
    a, d = dice_for(attack, territory, fighters, defenders)
    return a >= d or not stop.tournament


def roll(attack, seed, nonce, rounds=None):
    """One round at a time: (attacker's losses, defender's, each round's dice)."""
    data, thrown = kept_bytes(seed, nonce), []
    fighters, lost, killed = attack.armies - attack.keep, 0, 0
    for territory in attack.path:
        defenders = territory.armies
        while goes_on(attack, territory, fighters, defenders) and len(thrown) != rounds:
            a, d = dice_for(attack, territory, fighters, defenders)
            ours = [next(data) % faces + 1 for faces in die_sizes(a, attack.gear)]
            theirs = [next(data) % faces + 1 for faces in die_sizes(d, territory.terrain)]
            loss = attacker_loss(ours, theirs, territory.terrain, attack.gear)
            fighters, defenders = fighters - loss, defenders - (min(a, d) - loss)
            lost, killed = lost + loss, killed + min(a, d) - loss
            thrown.append((ours, theirs))
        fighters -= 1
    return lost, killed, thrown


@cache
def hands(dice, words):
    """Each hand as it counts, and the number of rolls that give it."""
    rolls = product(*(range(1, faces + 1) for faces in die_sizes(dice, words)))
    return Counter(tuple(as_counted(roll, words)) for roll in rolls)


@cache
def round_counts(a, d, terrain, gear=()):
    counts = [0] * (min(a, d) + 1)
    tie = 0.5 if "zombies" in terrain else -0.5
    for (ours, m), (theirs, n) in product(hands(a, gear).items(), hands(d, terrain).items()):
        counts[sum(x + tie < y for x, y in zip(ours, theirs, strict=False))] += m * n
    return counts


def plain_battle(attack, territory, arriving):
    """The plain programme, from {fighters: chance} to {(fighters, defenders) left: chance}."""
    scoring = tuple(word for word in territory.terrain if word not in ("capital", "wall"))
    chance = defaultdict(float, {(f, territory.armies): p for f, p in arriving.items()})
    for d, f in product(range(territory.armies, 0, -1), range(max(arriving, default=0), 0, -1)):
        if (f, d) in chance and goes_on(attack, territory, f, d):
            here = chance.pop((f, d))
            a_dice, d_dice = dice_for(attack, territory, f, d)
            counts = round_counts(a_dice, d_dice, scoring, attack.gear)
            for loss, ways in enumerate(counts):
                chance[f - loss, d - min(a_dice, d_dice) + loss] += here * ways / sum(counts)
    return chance


def balance(fair, down_to=0):
    """Balanced Blitz's four steps, word for word, on what `plain_battle` gives for one stack."""
    wins = sorted((end for end in fair if end[1] <= down_to), key=lambda end: (-end[0], end[1]))
    defeats = sorted((end for end in fair if end[1] > down_to), key=lambda end: (end[1], -end[0]))
    chance = dict(fair)

    def total(ends):
        return sum(chance[end] for end in ends)

    def scale(ends, to):
        now = total(ends)
        for end in ends:
            chance[end] = chance[end] / now * to if now else 0

    w = total(wins)
    u = 0 if w <= 0.05 else 1 if w >= 0.95 else w**1.3 / (w**1.3 + (1 - w) ** 1.3)
    scale(wins, u)
    scale(defeats, 1 - u)
    running = 0
    for end in wins + defeats:
        before, running = running, running + chance[end]
        chance[end] = (min(0.9, max(0.1, running)) - min(0.9, max(0.1, before))) / 0.8
    for ends in wins, defeats:
        cut = total(ends)
        chance.update({end: chance[end] ** 1.8 for end in ends})
        scale(ends, cut)
    return {end: p for end, p in chance.items() if p}


def plain_endings(attack, territory, arriving):
    """`plain_battle`, with the attack's own dice."""
    if not attack.balanced:
        return plain_battle(attack, territory, arriving)
    chance = defaultdict(float)
    for fighters, share in arriving.items():
        fair = plain_battle(attack, territory, {fighters: 1.0})
        for end, p in balance(fair, attack.stop.down_to).items():
            chance[end] += share * p
    return chance


def plain_odds(attack):
    """(chance at each territory, attacker's losses, defender's losses)."""
    total = attack.armies - attack.keep
    ours, theirs = [0.0] * (total + 1), [0.0] * (sum(t.armies for t in attack.path) + 1)
    arriving, killed, taken = {total: 1.0}, 0, []
    for place, territory in enumerate(attack.path):
        chance = plain_endings(attack, territory, arriving)
        killed += territory.armies
        for (f, d), p in chance.items():
            if d or place == len(attack.path) - 1:
                ours[total - place - f] += p
                theirs[killed - d] += p
        arriving = {f - 1: p for (f, d), p in chance.items() if not d}
        taken.append(sum(p for (f, d), p in chance.items() if d <= attack.stop.down_to))
    return taken, ours, theirs
