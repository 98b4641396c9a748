"""The slow, obvious versions of the engine. They share no code with it, only its values."""

import csv
import hashlib
from collections import Counter, defaultdict
from functools import cache
from itertools import count, product
from pathlib import Path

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


def stream(seed, nonce):
    for block in count():
        for byte in hashlib.shake_256(seed + f"riskbot/1:{nonce}:{block}".encode()).digest(4096):
            if byte < 240:
                yield byte % 6 + 1


def attacker_loss(attack, defence, terrain):
    defence = sorted(defence, reverse=True)
    defence[0] += ("bunker" in terrain) - ("shortage" in terrain)
    defence = sorted((min(6, max(1, d + ("fortified" in terrain))) for d in defence), reverse=True)
    pairs = zip(sorted(attack, reverse=True), defence, strict=False)
    return sum(a < d or (a == d and "zombies" not in terrain) for a, d in pairs)


def dice_for(attack, territory, fighters, defenders):
    extra = ("capital" in territory.terrain) + ("wall" in territory.terrain)
    return (
        min(fighters, attack.rules.attack_dice),
        min(defenders, attack.rules.defence_dice + extra, 5),
    )


def roll(attack, seed, nonce, rounds=None):
    """One round at a time: (attacker's losses, defender's, each round's dice)."""
    dice, thrown = stream(seed, nonce), []
    fighters, lost, killed = attack.armies - attack.keep, 0, 0
    for territory in attack.path:
        defenders = territory.armies
        while fighters > 0 and defenders > 0 and len(thrown) != rounds:
            a, d = dice_for(attack, territory, fighters, defenders)
            ours, theirs = [next(dice) for _ in range(a)], [next(dice) for _ in range(d)]
            loss = attacker_loss(ours, theirs, territory.terrain)
            fighters, defenders = fighters - loss, defenders - (min(a, d) - loss)
            lost, killed = lost + loss, killed + min(a, d) - loss
            thrown.append((ours, theirs))
        fighters -= 1
    return lost, killed, thrown


@cache
def hands(dice):
    return Counter(tuple(sorted(hand)) for hand in product(range(1, 7), repeat=dice))


@cache
def round_counts(a, d, terrain):
    counts = [0] * (min(a, d) + 1)
    for (ours, m), (theirs, n) in product(hands(a).items(), hands(d).items()):
        counts[attacker_loss(ours, theirs, terrain)] += m * n
    return counts


def plain_odds(attack):
    """The plain programme: (chance at each territory, attacker's losses, defender's losses)."""
    total = attack.armies - attack.keep
    ours, theirs = [0.0] * (total + 1), [0.0] * (sum(t.armies for t in attack.path) + 1)
    arriving, killed, taken = {total: 1.0}, 0, []
    for place, territory in enumerate(attack.path):
        scoring = tuple(word for word in territory.terrain if word not in ("capital", "wall"))
        chance = defaultdict(float, {(f, territory.armies): p for f, p in arriving.items()})
        for d, f in product(range(territory.armies, 0, -1), range(total, 0, -1)):
            if here := chance.pop((f, d), 0):
                a_dice, d_dice = dice_for(attack, territory, f, d)
                for loss, ways in enumerate(round_counts(a_dice, d_dice, scoring)):
                    after = f - loss, d - min(a_dice, d_dice) + loss
                    chance[after] += here * ways / 6 ** (a_dice + d_dice)
        killed += territory.armies
        for (f, d), p in chance.items():
            if d or place == len(attack.path) - 1:
                ours[total - place - f] += p
                theirs[killed - d] += p
        arriving = {f - 1: p for (f, d), p in chance.items() if not d}
        taken.append(sum(arriving.values()))
    return taken, ours, theirs
