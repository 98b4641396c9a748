"""How many armies it takes: to win, to hold, and by the rules of thumb."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, floor, log10, sqrt
from numbers import Real
from reprlib import repr as brief
from statistics import NormalDist

import numpy as np

from engine.errors import RiskError
from engine.odds.attack import attack_odds
from engine.odds.balanced import fair_chance
from engine.odds.curves import Curve, campaign_curve
from engine.odds.rounds import round_tables
from engine.rules import MAX_ARMIES, Attack, Defence, Round
from engine.rules.checks import of_type, whole
from engine.rules.ready import ready_attack, ready_defence

AIMS = (0.5, 0.84, 0.975)  # the mean, and one and two standard deviations above it
_ROUNDING = 1e-13  # a chance this close to its target has met it, unless the target is certainty
_SWEPT_FOR_ONE_SEARCH = 200  # defenders; a sweep over so many takes as long as a territory's search

ChanceWith = Callable[[int], float]  # by the number of armies


def armies_needed(defence: Defence, chance: float) -> int:
    """The fewest armies, counting those kept behind, that win with at least that chance."""
    (armies,) = stacks_needed(defence, [chance])
    if armies is None:
        raise RiskError(f"No stack within the limit of {defence.most_armies:,} armies will do.")
    return armies


def win_by_stack(defence: Defence) -> ChanceWith:
    """The chance to win with so many armies: 0 if they may not attack. Each is worked out once."""
    ready_defence(defence)
    curve = cache(lambda: campaign_curve(defence))

    @cache
    def win(armies: int) -> float:
        attack = defence.against(armies)
        if attack.finished:
            return 0.0
        if _has_curve(defence) and armies <= defence.most_armies:
            return float(curve()[attack.fighters])
        return attack_odds(attack).win

    return win


def stacks_needed(
    defence: Defence, chances: Sequence[float], win: ChanceWith | None = None
) -> list[int | None]:
    """`armies_needed` for several chances at once, with None where no stack will do.

    To use the search's work afterwards, pass in this defence's `win_by_stack`.
    """
    targets = _targets(chances, ready_defence(defence).balanced)
    win = win or win_by_stack(defence)
    most = defence.most_armies
    stacks = range(defence.keep + 1, most + 1)
    if defence.against(most).finished:
        return [None] * len(targets)
    if _has_curve(defence):
        if defence.balanced:  # its curve need not rise at every step
            return [next((n for n in stacks if win(n) >= target), None) for target in targets]
        return _search(win, targets, lambda _: stacks.start, stacks)
    largest = attack_odds(replace(defence, balanced=False).against(most))

    def guess(target: float) -> int:
        """Estimate the stack for a chance: it needs about what the largest one spends."""
        fair = fair_chance(target) if defence.balanced else target
        if largest.win < fair:
            return most
        spent = most + 1 - largest.survivors.quantile(1 - fair / largest.win)
        return spent + defence.stop.retreat

    return _search(win, targets, guess, stacks)


def first_to_reach(curve: Curve, chance: float, balanced: bool) -> int | None:
    """The least count at which a curve has that chance, if it ever does."""
    enough = curve >= _targets([chance], balanced)[0]
    return int(enough.argmax()) if enough.any() else None


def hold_by_defenders(attack: Attack) -> ChanceWith:
    """The chance to hold with so many defenders. Each is worked out once."""
    _ready_to_hold(attack)

    @cache
    def hold(defenders: int) -> float:
        battle = defended_by(attack, defenders)
        if battle.finished:  # nothing is left to hold, or the tournament rule forbids the attack
            return float(defenders > attack.stop.down_to)
        return 1 - attack_odds(battle).win

    return hold


def garrisons_needed(
    attack: Attack, chances: Sequence[float], hold: ChanceWith | None = None
) -> list[int | None]:
    """For each chance, the fewest defenders that hold with it, or None if no number will do.

    To use the search's work afterwards, pass in this attack's `hold_by_defenders`.
    """
    _ready_to_hold(attack)
    targets = _targets(chances, attack.balanced)
    ours, theirs = round_tables(attack.full_round())
    rounds = (attack.fighters + 1 - attack.stop.fewest[0]) / float(ours.mean)
    kills = NormalDist(rounds * theirs.mean, ours.pairs * sqrt(rounds * ours.variance) / ours.mean)

    def guess(target: float) -> int:
        """One more than the attacker kills before running out, by the normal curve."""
        fair = fair_chance(target) if attack.balanced else target
        return ceil(kills.inv_cdf(fair)) + attack.stop.down_to

    garrisons = range(attack.stop.down_to + 1, MAX_ARMIES + 1)
    return _search(hold or hold_by_defenders(attack), targets, guess, garrisons)


def defended_by(attack: Attack, defenders: int) -> Attack:
    first = of_type(attack, Attack, "An attack").path[0]
    return replace(attack, path=(replace(first, armies=defenders),))


def checked_chance(chance: float, balanced: bool = False) -> float:
    """Refuse a chance that can't be asked for. Only Balanced Blitz makes anything certain."""
    if isinstance(chance, bool) or not isinstance(chance, float | Real):
        raise RiskError(f"A chance must be a number from 0 to 1, not {brief(chance)}.")
    if balanced and chance == 1:
        return 1.0
    if not 1e-6 - _ROUNDING <= chance <= 1 - 1e-6 + _ROUNDING:
        if balanced:
            raise RiskError("Please give a chance from 0.0001% to 99.9999%, or 100%.")
        raise RiskError("Dice promise nothing: give a chance from 0.0001% to 99.9999%.")
    return chance


def _targets(chances: Sequence[float], balanced: bool) -> list[float]:
    if not isinstance(chances, Sequence | np.ndarray):
        raise RiskError(f"The chances must be a list of numbers, not {brief(chances)}.")
    checked = (checked_chance(chance, balanced) for chance in chances)
    return [1.0 if chance == 1 else chance - _ROUNDING for chance in checked]


def _ready_to_hold(attack: Attack) -> None:
    """Refuse a stack that could not attack any number of defenders."""
    weakest = defended_by(attack, of_type(attack, Attack, "An attack").stop.down_to + 1)
    ready_attack(weakest)


def _has_curve(defence: Defence) -> bool:
    """Is one curve for every stack quicker than a search among them?"""
    if len(defence.path) == 1:
        return False
    last = defence.path[-defence.rules.attack_dice :]  # the rest cost a curve next to nothing
    swept = sum(territory.armies for territory in last)
    return defence.balanced or swept <= _SWEPT_FOR_ONE_SEARCH * len(defence.path)


def _search(
    chance_with: ChanceWith, targets: list[float], guess: Callable[[float], int], counts: range
) -> list[int | None]:
    """The least count for each target. Each guess is corrected by how far off the last one was."""
    found: list[int | None] = []
    miss = 0
    for target in targets:
        guessed = guess(target)
        count = _least(chance_with, target, guessed + miss, counts)
        if count is not None:
            miss = count - guessed
        found.append(count)
    return found


def _least(chance_with: ChanceWith, target: float, guess: int, counts: range) -> int | None:
    """The least count that meets the target: gallop from the guess, then halve."""
    low, high = counts.start, counts.stop  # `high` is enough, or is beyond the range
    probe, stride = min(max(guess, low), high - 1), 1
    while low < high:
        if not low <= probe < high:
            probe, stride = (low + high) // 2, high
        if chance_with(probe) >= target:
            high, probe = probe, probe - stride
        else:
            low, probe = probe + 1, probe + stride
        stride *= 2
    return low if low in counts else None


@dataclass(frozen=True)
class RuleOfThumb:
    """A rule for the armies needed, with constants short enough to remember.

    See docs/maths.md, "The rules of thumb".
    """

    ratio: float  # fighters spent on each defender
    classic_spread: float  # times √N, where N = ratio · defenders
    sharper_spread: float  # times √defenders

    def classic(self, defenders: int) -> list[int]:
        """The fighters that the rule which players quote asks for, at each of the AIMS."""
        n = self.ratio * whole(defenders, "The defenders")
        return [_round_up(n + z * self.classic_spread * sqrt(n)) for z in range(3)]

    def sharper(self, defenders: int) -> list[int]:
        n = self.ratio * whole(defenders, "The defenders")
        spread = self.sharper_spread * sqrt(defenders)
        return [_round_up(n + z * spread + max(1, z)) for z in range(3)]


def rule_of_thumb(full: Round) -> RuleOfThumb:
    ours, theirs = round_tables(full)
    k, sigma, kills = full.pairs, sqrt(ours.variance), float(theirs.mean)
    ratio, spread = float(ours.mean) / kills, k * sigma / kills**1.5
    scale = 10 ** (1 - floor(log10(spread)))  # two figures, rounded towards safety
    return RuleOfThumb(
        ratio=round(ratio, max(2, 1 - floor(log10(ratio)))),
        classic_spread=round(2 * sigma / sqrt(k), 2),
        sharper_spread=round(ceil(spread * scale) / scale, 6),
    )


def _round_up(fighters: float) -> int:
    return ceil(round(fighters, 6))  # 0.85 × 100 must not become 85.000…01, then 86
