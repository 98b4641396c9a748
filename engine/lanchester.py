"""Lanchester's continuous laws of combat. See docs/maths.md, "Lanchester's laws"."""

from dataclasses import dataclass
from math import isclose

import numpy as np

from engine.odds.spread import Chances
from engine.rules.checks import positive


@dataclass(frozen=True)
class Law:
    """A law of combat: dA/dt = −β·B^(n−1) and dB/dt = −α·A^(n−1), which conserve α·Aⁿ − β·Bⁿ."""

    exponent: float  # n: 1 is the linear law, 2 the square law
    attack_power: float  # α
    defence_power: float  # β

    def __post_init__(self) -> None:
        positive(self.exponent, "The exponent")
        positive(self.attack_power, "The attacker's firepower")
        positive(self.defence_power, "The defender's firepower")

    @property
    def parity(self) -> float:
        """The attackers for each defender at which both sides are wiped out."""
        return float((self.defence_power / self.attack_power) ** (1 / self.exponent))

    def survivors(self, attackers: float, defenders: float) -> tuple[float, float]:
        """What is left of each side. At least one is 0."""
        positive(attackers, "The attackers", or_zero=True)
        positive(defenders, "The defenders", or_zero=True)
        n, matched = self.exponent, defenders * self.parity
        if isclose(attackers, matched, rel_tol=1e-12):
            return 0.0, 0.0
        lead = float(abs(attackers**n - matched**n) ** (1 / n))
        return (lead, 0.0) if attackers > matched else (0.0, lead / self.parity)

    def course(self, attackers: float, defenders: float) -> tuple[Chances, Chances, Chances]:
        """Times, attackers and defenders, until the loser is down to a ten-thousandth.

        (At parity the square law never quite ends.) The conserved quantity gives the winner's size
        for each size of the loser, and the trapezium rule gives the time.
        """
        n = self.exponent
        positive(attackers, "The attackers")
        positive(defenders, "The defenders")
        left, holding = self.survivors(attackers, defenders)
        if holding:
            swapped = Law(n, self.defence_power, self.attack_power)
            times, winner, loser = swapped.course(defenders, attackers)
            return times, loser, winner
        loser = defenders * np.linspace(1, 0.01, 400) ** 2
        winner = (left**n + (loser * self.parity) ** n) ** (1 / n)
        pace = 1 / (self.attack_power * winner ** (n - 1))
        steps = -np.diff(loser) * (pace[1:] + pace[:-1]) / 2
        return np.concatenate([[0], steps.cumsum()]), winner, loser
