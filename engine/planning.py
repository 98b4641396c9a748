"""How many armies it takes: to win, to hold, and by the rules of thumb."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, floor, log10, sqrt
from numbers import Real
from reprlib import repr as brief

from engine.errors import RiskError
from engine.odds import attack_odds
from engine.rounds import round_tables
from engine.rules import MAX_ARMIES, Attack, Defence, Round

AIMS = (0.5, 0.84, 0.975)  # the mean, and one and two standard deviations above it
_ROUNDING = 1e-13  # a chance this close to its target has met it


def armies_needed(defence: Defence, chance: float) -> int:
    """The fewest armies, counting those kept behind, that win with at least that chance."""
    (armies,) = stacks_needed(defence, [chance])
    if armies is None:
        raise RiskError(f"No stack within the limit of {defence.most_armies:,} armies will do.")
    return armies


def win_by_stack(defence: Defence) -> Callable[[int], float]:
    """The chance to win with so many armies. Each is worked out once."""
    return cache(lambda armies: attack_odds(defence.against(armies)).win)


def stacks_needed(
    defence: Defence, chances: Sequence[float], win: Callable[[int], float] | None = None
) -> list[int | None]:
    """`armies_needed` for several chances at once, with None where no stack will do.

    To use the search's work afterwards, pass in this defence's `win_by_stack`.
    """
    most = defence.most_armies
    if most <= defence.keep:
        return [None] * len(chances)
    largest = attack_odds(defence.against(most))
    win = win or win_by_stack(defence)
    handicap = 0  # what a stack loses by ending short of dice, learnt from the last answer

    def needed(chance: float) -> int | None:
        nonlocal handicap
        if largest.win < chance:
            return None
        # A stack needs about what the largest one spends.
        spent = most + 1 - largest.survivors.quantile(1 - chance / largest.win)
        armies = _least(lambda n: win(n) >= chance, spent + handicap, defence.keep + 1, most)
        handicap = armies - spent
        return armies

    return [needed(checked_chance(chance) - _ROUNDING) for chance in chances]


def defenders_needed(attack: Attack, chance: float) -> int | None:
    """The fewest defenders, in place of the battle's own, that hold with at least that chance."""
    most_wins = 1 - checked_chance(chance) + _ROUNDING

    def holds(defenders: int) -> bool:
        return attack_odds(defended_by(attack, defenders)).win <= most_wins

    if not holds(MAX_ARMIES):
        return None
    ours, theirs = round_tables(attack.rules.full_round(attack.path[0].terrain))
    return _least(holds, round(attack.fighters * theirs.mean / ours.mean), 1, MAX_ARMIES)


def defended_by(attack: Attack, defenders: int) -> Attack:
    return replace(attack, path=(replace(attack.path[0], armies=defenders),))


def checked_chance(chance: float, balanced: bool = False) -> float:
    """A chance that can be asked for. Only Balanced Blitz makes anything certain."""
    if isinstance(chance, bool) or not isinstance(chance, float | Real):
        raise RiskError(f"A chance must be a number from 0 to 1, not {brief(chance)}.")
    if balanced and chance == 1:
        return 1.0
    if not 1e-6 - _ROUNDING <= chance <= 1 - 1e-6 + _ROUNDING:
        raise RiskError("Dice promise nothing: give a chance from 0.0001% to 99.9999%.")
    return chance


def _least(enough: Callable[[int], bool], guess: int, low: int, high: int) -> int:
    """The least count that is enough, given that `high` is: gallop from the guess, then halve."""
    probe, stride = min(max(guess, low), high), 1
    while low < high:
        if not low <= probe < high:
            probe, stride = (low + high) // 2, high
        if enough(probe):
            high, probe = probe, probe - stride
        else:
            low, probe = probe + 1, probe + stride
        stride *= 2
    return low


@dataclass(frozen=True)
class RuleOfThumb:
    """Constants short enough to remember. See docs/maths.md, "The rules of thumb"."""

    ratio: float  # fighters spent on each defender
    classic_spread: float  # times √N, where N = ratio · defenders
    sharper_spread: float  # times √defenders

    def classic(self, defenders: int) -> list[int]:
        """The fighters that the rule which players quote asks for, at each of the AIMS."""
        n = self.ratio * defenders
        return [_round_up(n + z * self.classic_spread * sqrt(n)) for z in range(3)]

    def sharper(self, defenders: int) -> list[int]:
        n = self.ratio * defenders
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
