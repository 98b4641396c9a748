"""How lucky the ending of a battle was. See docs/maths.md, "A battle rolled elsewhere"."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import RiskError
from engine.odds.attack import Odds, attack_odds
from engine.rules import CLASSIC, Attack, Rules
from engine.rules.checks import of_type, settle, whole
from engine.rules.ready import ready_attack

_TOO_RARE_TO_LIST = 1e-9


@dataclass(frozen=True)
class Aftermath:
    """A battle, and what each side had left when it ended, before anybody moved in."""

    attack: Attack
    armies: int
    defenders: int

    def __post_init__(self) -> None:
        attack = ready_attack(self.attack)
        settle(self, armies=whole(self.armies, "The attacker's armies left"))
        settle(self, defenders=whole(self.defenders, "The defenders left"))
        if len(attack.path) > 1:
            raise RiskError("I judge one battle at a time, and not a path.")
        if self.armies > attack.armies or self.defenders > attack.defenders:
            raise RiskError("A side can't end a battle with more armies than it began with.")
        if self.fighters < 0:
            raise RiskError(f"The attacker ends with at least {attack.keep:,}, who never fight.")
        if not self.fighters and not self.defenders:
            raise RiskError(
                "The last round of a win costs the attacker nothing, so at least "
                f"{attack.keep + 1:,} are left. Count them before any move in."
            )

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        return f"{self.attack.bare.line(assumed)} left {self.armies} v {self.defenders}"

    @property
    def fighters(self) -> int:
        return self.armies - self.attack.keep

    @property
    def over(self) -> bool:
        """Whether the battle's own terms end it here."""
        return self.attack.stop.ends(self.attack.full_round(), self.fighters, self.defenders)


class Hindsight(NamedTuple):
    """An ending among all that the battle could have had, from the attacker's side."""

    aftermath: Aftermath
    odds: Odds
    as_bad: float  # the chance of this ending or a worse one
    as_good: float
    possible: bool


def hindsight(aftermath: Aftermath) -> Hindsight:
    """Rank the ending: wins by the fighters left, and then defeats by the defenders left."""
    attack = of_type(aftermath, Aftermath, "An ending").attack
    odds = attack_odds(attack)
    endings, ours, theirs = odds.endings, aftermath.fighters, aftermath.defenders
    level, even = endings.fighters == ours, endings.defenders == theirs
    if theirs <= attack.stop.down_to:
        worse = ~endings.won | (endings.fighters < ours) | (level & (endings.defenders > theirs))
    else:
        worse = (endings.defenders > theirs) | (even & (endings.fighters < ours))
    same = level & even
    as_bad, as_good = (min(1.0, float(endings.chances[w].sum())) for w in (worse | same, ~worse))
    # The odds leave out the far tails, so a list that tapers off to nothing goes on unseen.
    nearest = endings.chances[~worse][-1:] if as_bad < as_good else endings.chances[worse][:1]
    unlisted = not attack.balanced and min(as_bad, as_good) + nearest.sum() < _TOO_RARE_TO_LIST
    possible = bool(same.any() or (unlisted and aftermath.over and _follows_a_round(aftermath)))
    return Hindsight(aftermath, odds, as_bad, as_good, possible)


def _follows_a_round(aftermath: Aftermath) -> bool:
    """Whether the battle could still have been going on one round earlier."""
    full, stop = aftermath.attack.full_round(), aftermath.attack.stop
    return any(
        not stop.ends(full, aftermath.fighters + lost, aftermath.defenders + full.pairs - lost)
        for lost in range(full.pairs + 1)
    )
