"""Rolling: whole attacks, their dice round by round, and simulated rounds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.dice import Dice
from engine.rules import Attack, Faces, Round

_MOST_ROUNDS_AT_ONCE = 1 << 15  # keeps a batch in the processor's cache


@dataclass(frozen=True)
class Battle:
    """What happened at one territory."""

    fighters: int
    defenders: int
    fighters_left: int
    defenders_left: int
    last_dice: int  # the attacker's, which is the fewest armies that may move in


@dataclass(frozen=True)
class Result:
    """A rolled attack."""

    battles: tuple[Battle, ...]
    won: bool
    thrown: Counter[Round]  # how many rounds of each kind
    attacker_faces: tuple[int, ...]  # how many 1s, 2s … 6s, before modifiers
    defender_faces: tuple[int, ...]

    @property
    def attacker_losses(self) -> int:
        return sum(battle.fighters - battle.fighters_left for battle in self.battles)

    @property
    def defender_losses(self) -> int:
        return sum(battle.defenders - battle.defenders_left for battle in self.battles)

    @property
    def rounds(self) -> int:
        return self.thrown.total()


@dataclass(frozen=True)
class Throw:
    """One rolled round, for showing. Dice are highest first."""

    territory: int  # its place on the path, from 0
    attack: tuple[int, ...]
    defence: tuple[int, ...]  # as thrown
    modified: tuple[int, ...]  # the defence as it counts
    pairs_lost: tuple[bool, ...]  # by the attacker
    fighters_left: int
    defenders_left: int


class _Run(NamedTuple):
    """Rounds in a row with the same number of dice."""

    territory: int
    round: Round
    attack: Faces  # [die, round]
    defence: Faces
    before: tuple[int, int]  # fighters, defenders
    after: tuple[int, int]


def fight(attack: Attack, dice: Dice, rounds: int | None = None) -> Result:
    """Roll an attack to its end, or for at most that many rounds."""
    battles: dict[int, Battle] = {}
    starts: dict[int, tuple[int, int]] = {}
    thrown: Counter[Round] = Counter()
    faces = np.zeros((2, 7), np.int64)
    for run in _runs(attack, dice, rounds):
        start = starts.setdefault(run.territory, run.before)
        battles[run.territory] = Battle(*start, *run.after, run.round.attack_dice)
        thrown[run.round] += run.attack.shape[1]
        faces[0] += np.bincount(run.attack.ravel(), minlength=7)
        faces[1] += np.bincount(run.defence.ravel(), minlength=7)
    last = battles.get(len(attack.path) - 1)
    won = last is not None and last.defenders_left == 0
    ours, theirs = faces[:, 1:].tolist()
    return Result(tuple(battles.values()), won, thrown, tuple(ours), tuple(theirs))


def throws(attack: Attack, dice: Dice, rounds: int) -> Iterator[Throw]:
    """The first rounds of what `fight` rolls from the same dice."""
    for run in _runs(attack, dice, rounds):
        fighters, defenders = run.before
        columns = (
            np.sort(run.attack, axis=0)[::-1],
            np.sort(run.defence, axis=0)[::-1],
            np.array(run.round.modified(run.defence)),
            np.array(run.round.pairs_lost(run.attack, run.defence)),
        )
        by_round = (map(tuple, column.T.tolist()) for column in columns)
        for ours, theirs, modified, lost in zip(*by_round, strict=True):
            fighters -= sum(lost)
            defenders -= len(lost) - sum(lost)
            yield Throw(run.territory, ours, theirs, modified, lost, fighters, defenders)


def simulate(round_: Round, dice: Dice, rounds: int) -> Faces:
    """The attacker's loss in each of many like rounds."""
    faces = dice.take(rounds * (round_.attack_dice + round_.defence_dice))
    return round_.attacker_losses(*_sides(round_, faces))


def _sides(round_: Round, faces: Faces) -> tuple[Faces, Faces]:
    """Deal the stream out: each round takes the attacker's dice, then the defender's."""
    by_die = faces.reshape(-1, round_.attack_dice + round_.defence_dice).T.copy()
    return by_die[: round_.attack_dice], by_die[round_.attack_dice :]


def _runs(attack: Attack, dice: Dice, limit: int | None) -> Iterator[_Run]:
    """Score many rounds ahead, and use up only those before a side has to drop a die."""
    fighters, rolled = attack.fighters, 0
    if limit is None:
        limit = attack.fighters + attack.defenders  # every round removes an army
    for place, territory in enumerate(attack.path):
        full = attack.rules.full_round(territory.terrain)
        defenders = territory.armies
        while defenders:
            if fighters <= 0 or rolled == limit:
                return
            round_ = full.limited_to(fighters, defenders)
            width = round_.attack_dice + round_.defence_dice
            ahead = min(max(64, min(fighters, defenders)), _MOST_ROUNDS_AT_ONCE, limit - rolled)
            ours, theirs = _sides(round_, dice.peek(ahead * width))
            lost = round_.attacker_losses(ours, theirs).cumsum()
            killed = np.arange(1, ahead + 1) * round_.pairs - lost
            last = min(
                int(lost.searchsorted(fighters - round_.attack_dice, "right")),
                int(killed.searchsorted(defenders - round_.defence_dice, "right")),
                ahead - 1,
            )
            used = last + 1
            dice.take(used * width)
            rolled += used
            before = fighters, defenders
            after = fighters, defenders = fighters - int(lost[last]), defenders - int(killed[last])
            yield _Run(place, round_, ours[:, :used], theirs[:, :used], before, after)
        fighters -= 1  # one army holds the territory just taken
