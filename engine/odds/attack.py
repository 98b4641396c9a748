"""The exact outcome of an attack, at any size, to within 1e-12."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.odds import flow
from engine.odds.balanced import (
    balanced_battle,
    balanced_chance,
    balanced_endings,
    never_rounded_up,
)
from engine.odds.endings import Endings
from engine.odds.spread import NOTHING, Chances, Spread
from engine.rules import Attack
from engine.rules.ready import ready_attack


@dataclass(frozen=True, eq=False)
class Odds:
    """Every way in which an attack can end.

    A win is the goal reached: the last territory taken, or worn `down to` its mark. With fair dice
    a chance under about 1e-12 is only "less than"; with Balanced Blitz, 0 and 1 are exact.
    """

    attack: Attack
    taken: tuple[float, ...]  # the chance of taking each territory of the path
    survivors: Spread  # wins, by the fighters left at the last territory
    holdouts: Spread  # defeats, by the defenders left along the whole path
    stopped: Endings | None = None  # under a stopping rule, the two above don't tell it all

    @property
    def win(self) -> float:
        return self.taken[-1]

    @property
    def certain(self) -> bool:
        """Whether it cannot be lost, which is never so with fair dice."""
        return self.attack.balanced and self.win == 1

    @property
    def hopeless(self) -> bool:
        """Whether it cannot be won, which with fair dice needs the fighters to run out."""
        too_few = self.attack.fighters < len(self.attack.path)
        return too_few or (self.attack.balanced and self.win == 0)

    @cached_property
    def endings(self) -> Endings:
        """What both sides have left, in each way to end."""
        return self.stopped or Endings.of([(0, self.holdouts)], [(0, self.survivors)])

    @cached_property
    def attacker_losses(self) -> Chances:
        """The attacker's losses: `[n]` is the chance of losing exactly n armies."""
        fighters = self.attack.fighters
        if self.stopped:
            return self.stopped.fighters_left.taken_from(fighters).dense(fighters)
        # Each territory that is taken and left behind holds one fighter, who is not lost.
        at_the_last = max(0, fighters - len(self.taken) + 1)
        losses = self.survivors.taken_from(at_the_last).dense(fighters)
        ahead = self.attack.defenders
        for place, territory in enumerate(self.attack.path[: fighters + 1]):
            stopped = self.holdouts.below(ahead + 1).at_least(ahead - territory.armies + 1)
            losses[fighters - place] += stopped.total
            ahead -= territory.armies
        return losses

    @cached_property
    def defender_losses(self) -> Chances:
        """The defender's losses: `[n]` is the chance of losing exactly n armies."""
        defenders = self.attack.defenders
        if self.stopped:
            return self.stopped.defenders_left.taken_from(defenders).dense(defenders)
        losses = self.holdouts.taken_from(defenders).dense(defenders)
        losses[-1] = self.win
        return losses

    @property
    def outcomes(self) -> Spread:
        """Every ending on one axis: fighters left after a win, less defenders after a defeat."""
        return self.holdouts.taken_from(0) + self.survivors


def attack_odds(attack: Attack) -> Odds:
    """The whole distribution of a battle or a campaign."""
    if ready_attack(attack).stop:
        return _stopped_battle(attack)
    if attack.balanced and len(attack.path) == 1:
        return _balanced_battle(attack)
    return _campaign(attack)


def _campaign(attack: Attack) -> Odds:
    """The odds along a path. Each battle's survivors, less the one who stays, fight the next."""
    battle = balanced_battle if attack.balanced else flow.fought_out
    survivors, holdouts = Spread.point(attack.fighters + 1), NOTHING
    ahead = attack.defenders
    won, lost = [], []
    for place, territory in enumerate(attack.path):
        ahead -= territory.armies
        survivors, held = battle(attack.full_round(place), survivors.shifted(-1), territory.armies)
        holdouts += held.shifted(ahead)
        won.append(min(1.0, survivors.total))
        lost.append(held.total)
    if attack.balanced:
        won = never_rounded_up(np.array(won), np.cumsum(lost)).tolist()
    return Odds(attack, tuple(won), survivors, holdouts)


def _balanced_battle(attack: Attack) -> Odds:
    start = Spread.point(attack.fighters)
    won, lost = flow.fought_out(attack.full_round(), start, attack.defenders)
    wins, defeats = balanced_endings(won.chances[::-1], lost.chances)
    survivors, holdouts = Spread(won.first, wins[::-1]), Spread(lost.first, defeats)
    return Odds(attack, (balanced_chance(won.total),), survivors.stripped(), holdouts.stripped())


def _stopped_battle(attack: Attack) -> Odds:
    endings = flow.stopped(attack.full_round(), attack.stop, attack.fighters, attack.defenders)
    win = min(1.0, float(endings.wins.chances.sum()))
    if attack.balanced:
        chances = balanced_endings(endings.wins.chances, endings.defeats.chances)
        endings, win = endings.reweighed(np.concatenate(chances)), balanced_chance(win)
    return Odds(attack, (win,), endings.wins.fighters_left, endings.defeats.defenders_left, endings)
