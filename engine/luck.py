"""Rolled against expected. See docs/maths.md, "Luck"."""

from dataclasses import dataclass
from math import erfc, exp, pi, sqrt
from operator import add

from engine.battle import Result
from engine.odds.rounds import round_tables
from engine.rules.checks import of_type

# Below these, the normal and chi-squared curves are too rough to call anybody unusual.
_LEAST_VARIANCE = 50  # about 20 rounds of 3v2
_LEAST_DICE = 60


@dataclass(frozen=True)
class Luck:
    """One side's fortune over some rounds. Fortunes add up."""

    rounds: int = 0
    armies: float = 0.0  # enemy losses less own losses, above what those rounds give on average
    variance: float = 0.0  # of `armies`, under fair dice
    faces: tuple[int, ...] = (0,) * 6  # of six-sided dice only

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.rounds + other.rounds,
            self.armies + other.armies,
            self.variance + other.variance,
            tuple(map(add, self.faces, other.faces)),
        )

    @property
    def rarity(self) -> float | None:
        """How often fair dice stray this far, either way. None: too few rounds to tell."""
        if self.variance < _LEAST_VARIANCE:
            return None
        return erfc(abs(self.armies) / sqrt(2 * self.variance))

    @property
    def evenness(self) -> float | None:
        """How often fair dice show faces this uneven (χ², 5 degrees). None: too few dice."""
        if sum(self.faces) < _LEAST_DICE:
            return None
        each = sum(self.faces) / 6
        chi = sum((count - each) ** 2 for count in self.faces) / each
        return erfc(sqrt(chi / 2)) + sqrt(2 * chi / pi) * exp(-chi / 2) * (1 + chi / 3)


def luck_of(result: Result) -> tuple[Luck, Luck]:
    """The attacker's luck and the defender's, which is its opposite."""
    expected = variance = 0.0
    for round_, times in of_type(result, Result, "A rolled attack").thrown.items():
        table = round_tables(round_)[0]
        expected += times * (table.pairs - 2 * float(table.mean))
        variance += times * 4 * table.variance
    armies = result.defender_losses - result.attacker_losses - expected
    return (
        Luck(result.rounds, armies, variance, result.attacker_faces),
        Luck(result.rounds, -armies, variance, result.defender_faces),
    )
