"""Rolling: whole attacks, their dice round by round, and simulated rounds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.dice import Dice
from engine.errors import RiskError
from engine.rules import Attack, Faces, Round
from engine.rules.checks import of_type, whole
from engine.rules.ready import ready_attack
from engine.rules.sides import SideDice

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
    won: bool  # the goal was reached: the last territory is taken, or worn `down to` its mark
    thrown: Counter[Round]  # how many rounds of each kind
    attacker_faces: tuple[int, ...]  # how many 1s, 2s … 6s, before modifiers; d8s are left out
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
    attack: tuple[int, ...]  # as thrown
    defence: tuple[int, ...]  # as thrown
    modified: tuple[int, ...]  # the defence as it counts
    pairs_lost: tuple[bool, ...]  # by the attacker
    fighters_left: int
    defenders_left: int
    attack_modified: tuple[int, ...] = ()  # the attack as it counts
    attack_eights: tuple[bool, ...] = ()  # which of `attack` are d8s
    defence_eights: tuple[bool, ...] = ()


class _Hand(NamedTuple):
    thrown: tuple[int, ...]
    counted: tuple[int, ...]
    eights: tuple[bool, ...]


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
    for run in _runs(attack, dice, _checked_limit(attack, dice, rounds)):
        start = starts.setdefault(run.territory, run.before)
        battles[run.territory] = Battle(*start, *run.after, run.round.attack_dice)
        thrown[run.round] += run.attack.shape[1]
        faces[0] += np.bincount(run.attack[run.round.attacker.eights :].ravel(), minlength=7)
        faces[1] += np.bincount(run.defence[run.round.defender.eights :].ravel(), minlength=7)
    last = battles.get(len(attack.path) - 1)
    won = last is not None and last.defenders_left <= attack.stop.down_to
    ours, theirs = faces[:, 1:].tolist()
    return Result(tuple(battles.values()), won, thrown, tuple(ours), tuple(theirs))


def throws(attack: Attack, dice: Dice, rounds: int) -> Iterator[Throw]:
    """The first rounds of what `fight` rolls from the same dice."""
    runs = _runs(attack, dice, _checked_limit(attack, dice, rounds))
    return (throw for run in runs for throw in _throws_of(run))


def simulate(round_: Round, dice: Dice, rounds: int) -> Faces:
    """The attacker's loss in each of many like rounds."""
    of_type(round_, Round, "A round")
    ours, theirs = _deal(round_, of_type(dice, Dice, "The dice"), whole(rounds, "The rounds"))
    dice.skip(ours.size + theirs.size)
    return round_.attacker_losses(ours, theirs)


def _checked_limit(attack: Attack, dice: Dice, rounds: int | None) -> int:
    """The most rounds to roll, of an attack that can be rolled."""
    of_type(dice, Dice, "The dice")
    if ready_attack(attack).balanced:
        raise RiskError(
            "I throw only fair dice. Balanced Blitz is for questions about the odds.",
            str(replace(attack, balanced=False)),
        )
    if rounds is None:
        return attack.fighters + attack.defenders  # every round removes an army
    return whole(rounds, "The rounds")


def _throws_of(run: _Run) -> Iterator[Throw]:
    fighters, defenders = run.before
    ours = _shown(run.round.attacker, run.attack)
    theirs = _shown(run.round.defender, run.defence)
    pairs_lost = _by_round(run.round.pairs_lost(run.attack, run.defence))
    for attack, defence, lost in zip(ours, theirs, pairs_lost, strict=True):
        fighters -= sum(lost)
        defenders -= len(lost) - sum(lost)
        yield Throw(
            run.territory,
            attack.thrown,
            defence.thrown,
            defence.counted,
            lost,
            fighters,
            defenders,
            attack.counted,
            attack.eights,
            defence.eights,
        )


def _shown(side: SideDice, dice: Faces) -> Iterator[_Hand]:
    """One side's hand in each round. Of a d8 and a d6 that tie, the d8 comes first."""
    order = np.argsort(-dice, axis=0, kind="stable")
    thrown = np.take_along_axis(dice, order, axis=0)
    counted = side.counted(dice)
    return map(_Hand, _by_round(thrown), _by_round(counted), _by_round(order < side.eights))


def _by_round(by_die: ArrayLike) -> list[tuple[Any, ...]]:
    return [tuple(hand) for hand in np.transpose(by_die).tolist()]


def _deal(round_: Round, dice: Dice, rounds: int) -> tuple[Faces, Faces]:
    """The dice of the next rounds, left in the stream. In each, the attacker's come first."""
    faces = round_.attacker.faces(round_.attack_dice) + round_.defender.faces(round_.defence_dice)
    width = len(faces)
    by_die = dice.peek(rounds * width).reshape(rounds, width).T.copy()
    if 8 in faces:
        eights = np.equal(faces, 8)
        by_die[eights] = dice.peek_eights(rounds * width).reshape(rounds, width).T[eights]
    return by_die[: round_.attack_dice], by_die[round_.attack_dice :]


def _runs(attack: Attack, dice: Dice, limit: int) -> Iterator[_Run]:
    """Roll an attack, yielding each run of rounds that have the same number of dice.

    It scores many rounds ahead, and uses up only those before a side drops a die or stops.
    """
    fighters, rolled = attack.fighters, 0
    fewest_fighters, fewest_defenders = attack.stop.fewest
    for place, territory in enumerate(attack.path):
        full = attack.full_round(place)
        defenders = territory.armies
        while defenders:
            if rolled == limit or attack.stop.ends(full, fighters, defenders):
                return
            round_ = full.limited_to(fighters, defenders)
            spare_fighters = fighters - max(round_.attack_dice, fewest_fighters)
            spare_defenders = defenders - max(round_.defence_dice, fewest_defenders)
            ahead = min(max(64, min(fighters, defenders)), _MOST_ROUNDS_AT_ONCE, limit - rolled)
            ours, theirs = _deal(round_, dice, ahead)
            lost = round_.attacker_losses(ours, theirs).cumsum()
            killed = np.arange(1, ahead + 1) * round_.pairs - lost
            last = min(
                int(lost.searchsorted(spare_fighters, "right")),
                int(killed.searchsorted(spare_defenders, "right")),
                ahead - 1,
            )
            used = last + 1
            dice.skip(used * (round_.attack_dice + round_.defence_dice))
            rolled += used
            before = fighters, defenders
            after = fighters, defenders = fighters - int(lost[last]), defenders - int(killed[last])
            yield _Run(place, round_, ours[:, :used], theirs[:, :used], before, after)
        fighters -= 1  # one army holds the territory just taken
