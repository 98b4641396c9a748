"""Exact chances, explained in docs/maths.md.

`rounds` has one round's table, `attack` one whole attack, `curves` every size of stack at once,
and `needs` the questions around an attack. The other modules are the arithmetic beneath them.
"""

from engine.odds.attack import Odds, attack_odds
from engine.odds.needs import armies_needed
from engine.odds.rounds import round_odds

__all__ = ["Odds", "armies_needed", "attack_odds", "round_odds"]
