"""Taking a territory, and keeping it against a counter-attack. See docs/maths.md, "Keeping it"."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.errors import RiskError
from engine.odds.attack import Odds, attack_odds
from engine.odds.balanced import balanced_chance, never_rounded_up
from engine.odds.curves import Curve, anybody_left, campaign_curve
from engine.odds.every_stack import DEFENDER, NEARLY_SURE, swept
from engine.rules import CLASSIC, GEAR, Attack, Defence, Rules, Territory
from engine.rules.checks import of_type, settle, whole
from engine.rules.ready import ready_attack, ready_defence
from engine.rules.sides import checked_gear
from engine.text import spaced

MAX_KEEPING_STACK = 3_000
MAX_KEEPING_ENEMIES = 1_000  # of the defenders in all, and of the counter-attack

_MARGIN = 100  # fighters, in the first try at a curve
_LEAVE_WITH_THE_DEFENDERS = {"zombies", *GEAR}  # all other terrain belongs to the land


@dataclass(frozen=True)
class Counterattack:
    """A defence to take, and the stack that then attacks its last territory, to the end."""

    defence: Defence
    armies: int  # as the board shows them: one stays behind
    gear: tuple[str, ...] = ()
    move: int | None = None  # the most that move into that territory. None: all that may

    def __post_init__(self) -> None:
        defenders = sum(held.armies for held in ready_defence(self.defence).path)
        settle(self, armies=whole(self.armies, "The counter-attack's armies"))
        settle(self, gear=checked_gear(self.gear))
        if self.defence.stop:
            raise RiskError(
                f"`hold` is for a fight to the end, so it takes no `{self.defence.stop}`."
            )
        dice = self.defence.rules.attack_dice
        if self.move is not None and whole(self.move, "`move`") < dice:
            raise RiskError(
                f"You must move in as many as the dice that you threw, so give `move {dice}` "
                "or more."
            )
        if max(defenders, self.armies) > MAX_KEEPING_ENEMIES:
            raise RiskError(
                f"With `hold`, I work with up to {MAX_KEEPING_ENEMIES:,} defenders, "
                "and as many in the counter-attack."
            )
        ready_attack(self.against(1))

    def __str__(self) -> str:
        return self.line(assumed=CLASSIC)

    def line(self, armies: int | None = None, assumed: Rules | None = None) -> str:
        """The canonical line: for `/odds` with the attacker's armies, and else for `/need`."""
        defence = self.defence
        taking = replace(defence, rules=CLASSIC, keep=1, balanced=False)
        return spaced(
            armies or "",
            "v" if armies and not defence.gear else "",
            taking,
            f"move {self.move}" if self.move else "",
            f"hold {self.armies}",
            *self.gear,
            defence.rules if defence.rules != assumed else "",
            f"keep {defence.keep}" if defence.keep != 1 else "",
            "balanced" if defence.balanced else "",
        )

    @property
    def most_armies(self) -> int:
        """The limit on the stack that takes it."""
        return min(MAX_KEEPING_STACK, self.defence.most_armies)

    def against(self, garrison: int) -> Attack:
        """The second battle, once so many have moved in with their gear."""
        defence = self.defence
        land = [word for word in defence.path[-1].terrain if word not in _LEAVE_WITH_THE_DEFENDERS]
        held = Territory(garrison, (*land, *defence.gear))
        return Attack(
            self.armies, (held,), defence.rules, gear=self.gear, balanced=defence.balanced
        )


class KeepingOdds(NamedTuple):
    counter: Counterattack
    taking: Odds
    win: float  # the chance to take it and keep it. It is exactly 1 only if it is certain

    @property
    def kept(self) -> float:
        """The chance to keep it, once it has been taken."""
        return min(1.0, self.win / self.taking.win) if self.taking.win else 0.0


def keeping_odds(counter: Counterattack, armies: int) -> KeepingOdds:
    """The chance that a stack takes the path, moves in, and then holds."""
    taking = attack_odds(
        of_type(counter, Counterattack, "A counter-attack").defence.against(armies)
    )
    most = taking.attack.fighters
    garrisons, holds = taking.survivors.dense(most), _holding(counter, most)
    lose = 1 - taking.win + garrisons @ (1 - holds)
    return KeepingOdds(counter, taking, float(never_rounded_up(garrisons @ holds, lose)))


def keeping_curve(counter: Counterattack, enough: float = 1) -> Curve:
    """The chance to take it and keep it, by the fighters, up to the limit or past `enough`."""
    most = max(0, counter.most_armies - counter.defence.keep)
    enemies = counter.armies + sum(held.armies + 1 for held in counter.defence.path)
    for fighters in sorted({min(enemies + enemies // 4 + _MARGIN, most), most}):
        curve = campaign_curve(counter.defence, _holding(counter, fighters))
        if curve[-1] >= enough:
            break
    return curve


def _holding(counter: Counterattack, most: int) -> Curve:
    """[n]: the chance to outlast the counter-attack, if n armies are free to move in."""
    attack = counter.against(1)
    fair = swept(attack.full_round(), DEFENDER, attack.fighters, anybody_left(most))
    moved = np.minimum(np.arange(most + 1), counter.move or most)
    fair = np.minimum(fair[moved], NEARLY_SURE)
    return balanced_chance(fair) if attack.balanced else fair
