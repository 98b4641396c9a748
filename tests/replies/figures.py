"""The figures that replies quote, from the slow and obvious versions in `oracles`."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from math import exp, gamma, sqrt
from statistics import NormalDist

from engine import parse_attack
from tests import oracles

# Every roll outside a game starts again from these dice: the attacker's, then the defender's.
#     4 3 4 3 4   5 5 2 1 6   5 1 2 4 5   1 1 2 4 3   2 1 4 6 1   5 2 3 2 5
SEED = bytes(range(32))


@cache
def odds(line):
    """The chance at each territory, then of each loss to the attacker, and to the defender."""
    return oracles.plain_odds(parse_attack(line))


def win(line):
    return odds(line)[0][-1]


def endings(line):
    """By the attacker's armies left after a win, or minus the defenders left after a defeat."""
    attack, (_, lost, killed) = parse_attack(line), odds(line)
    defeats = {dead - attack.defenders: p for dead, p in enumerate(killed[:-1])}
    wins = {attack.armies - dead: p for dead, p in enumerate(lost[:-1])}
    return dict(sorted((defeats | wins).items()))


def mean(chances):
    """Of a list of chances from 0 up, or of a dict of them."""
    chances = chances if isinstance(chances, dict) else dict(enumerate(chances))
    return sum(value * p for value, p in chances.items()) / sum(chances.values())


def middle(chances, share):
    """The ends of the range that leaves out equal tails."""
    values = sorted(chances)
    below = list(accumulate(chances[value] / sum(chances.values()) for value in values))
    return [
        next(value for value, p in zip(values, below, strict=True) if p >= cut)
        for cut in ((1 - share) / 2, (1 + share) / 2)
    ]


def losses_in(rounds):
    """The chance of each loss to the attacker in so many rounds of 3v2."""
    chances = {0: 1.0}
    for _ in range(rounds):
        before, chances = chances, Counter()
        for lost, p in before.items():
            for more, ways in enumerate(oracles.round_counts(3, 2, ())):
                chances[lost + more] += p * ways / 6**5
    return dict(chances)


def simulated(rounds):
    """The attacker's loss in each of the seed's first rounds of 3v2."""
    *_, thrown = oracles.roll(parse_attack("9999 9999"), SEED, 0, rounds)
    return [oracles.attacker_loss(*throw, ()) for throw in thrown]


def evenness(faces):
    """The tail of χ² with 5 degrees of freedom, by the midpoint rule."""
    each = faces.total() / 6
    chi = sum((faces[face] - each) ** 2 / each for face in range(1, 7))
    points = [chi + (step + 0.5) / 100 for step in range(6000)]
    return sum(x**1.5 * exp(-x / 2) for x in points) / 100 / (2**2.5 * gamma(2.5))


@dataclass
class Fortune:
    """The attacker's. The defender's is the opposite."""

    rounds: int = 0
    armies: float = 0
    variance: float = 0
    ours: Counter = field(default_factory=Counter)
    theirs: Counter = field(default_factory=Counter)

    @property
    def rarity(self):
        return 2 * NormalDist(0, sqrt(self.variance)).cdf(-abs(self.armies))


def fortune(line, seed=SEED, nonce=0):
    """Of a classic attack, one round at a time."""
    total = Fortune()
    for ours, theirs in oracles.roll(parse_attack(line), seed, nonce)[2]:
        counts = oracles.round_counts(len(ours), len(theirs), ())
        usual = mean(counts)
        total.rounds += 1
        total.armies += 2 * (usual - oracles.attacker_loss(ours, theirs, ()))
        total.variance += 4 * mean({(loss - usual) ** 2: n for loss, n in enumerate(counts)})
        total.ours.update(ours)
        total.theirs.update(theirs)
    return total


def better(line, ending):
    return sum(p for other, p in endings(line).items() if other > ending)


def worse(line, ending):
    return sum(p for other, p in endings(line).items() if other < ending)


def signed(armies):
    return f"{armies:+.1f}".replace("-", "−")
