"""One stack against a tree of targets: its curve, and the best choice at every fork."""

from functools import lru_cache

import numpy as np

from engine.errors import RiskError
from engine.odds.curves import Curve, Wins, moved_in, wins_of
from engine.odds.every_stack import ATTACKER
from engine.odds.spread import Spread
from engine.plans.sharing import best, best_share, shared
from engine.plans.values import MAX_BRANCHES, Target
from engine.rules import CLASSIC, Rules, Territory

Subtrees = tuple[Target, ...]

_CELLS_KEPT = 2_000_000  # of battles worked out; each holds at most most² cells


class Policy:
    """The best choices for up to `most` fighters, with one attacker's dice.

    Its counts are fighters, as in a rolled `Battle`. It remembers every curve, so trees that have
    battles or branches in common cost little when they are put to the same policy.
    """

    def __init__(
        self, most: int, rules: Rules = CLASSIC, gear: tuple[str, ...] = (), balanced: bool = False
    ) -> None:
        self.most = most
        self._least_move = rules.attack_dice
        self._curves: dict[Subtrees, Curve] = {}
        self._attacking: dict[tuple[Target, Subtrees], Curve] = {}

        @lru_cache(maxsize=max(MAX_BRANCHES, _CELLS_KEPT // (most + 1) ** 2))
        def battle(territory: Territory) -> Wins:
            full = rules.full_round(territory.terrain, gear)
            return wins_of(full, ATTACKER, territory.armies, most, balanced)

        self._battle = battle

    def curve(self, targets: Subtrees) -> Curve:
        """[n]: the chance that n fighters take these neighbours and all that lies beyond them."""
        if not targets:
            return np.ones(self.most + 1)
        if (curve := self._curves.get(targets)) is None:
            for target in targets:  # first, so that a fork's battles are still at hand below
                self.curve(target.beyond)
            choices = [self._attack(*choice) for choice in _choices(targets)]
            curve = self._curves[targets] = np.maximum.reduce(choices)
        return curve

    def first(self, targets: Subtrees, fighters: int) -> tuple[Target, Subtrees]:
        """The branch to attack now, and the others, which wait for those who stay."""
        self._check(fighters)
        choices = _choices(targets)
        return choices[best(np.array([self._attack(*one)[fighters] for one in choices]))[0]]

    def move_in(self, target: Target, others: Subtrees, fighters: int) -> int:
        """How many armies to move into `target`, now that it has fallen with so many fighters left.

        One of them holds it, and the rest go on to `target.beyond`.
        """
        self._check(fighters)
        if not others:
            return fighters
        least = min(self._least_move, fighters)  # the dice last thrown: that round lost nobody
        return best_share(self.onwards(target), self.curve(others), fighters, least)

    def left(self, target: Target, others: Subtrees, fighters: int) -> Spread:
        """The chance of taking `target` and then all the rest, by the fighters that it leaves."""
        self._check(fighters)
        after = self._after_taking(target, others)[: fighters + 1]
        return Spread(0, self._battle(target.territory).left(fighters) * after)

    def forget_battles(self) -> None:
        """Free the battles' tables, which are large. The curves and the choices stay."""
        self._battle.cache_clear()

    def _after_taking(self, target: Target, others: Subtrees) -> Curve:
        """[n]: the chance of all the rest, once `target` has fallen with n fighters left."""
        branch = self.onwards(target)
        if not others:
            return branch
        branch[: self._least_move] = 0  # so few would all have to move, and leave the others
        return shared(branch, self.curve(others))

    def _attack(self, target: Target, others: Subtrees) -> Curve:
        """The curve of attacking this branch first."""
        if (curve := self._attacking.get((target, others))) is None:
            after = self._after_taking(target, others)
            curve = self._attacking[target, others] = self._battle(target.territory).before(after)
        return curve

    def onwards(self, target: Target) -> Curve:
        """[m]: the chance of finishing this branch once m armies stand on its first territory."""
        curve = moved_in(self.curve(target.beyond))
        curve[: target.end] = 0
        return curve

    def _check(self, fighters: int) -> None:
        if not 0 <= fighters <= self.most:
            raise RiskError(f"This policy is for 0 to {self.most:,} fighters, not {fighters:,}.")


def _choices(targets: Subtrees) -> list[tuple[Target, Subtrees]]:
    return [(target, targets[:n] + targets[n + 1 :]) for n, target in enumerate(targets)]
