"""Balanced Blitz: fair odds, with the extremes cut off and the middle sharpened.

docs/maths.md, "Balanced Blitz", gives the four steps, where they come from and what is unsure.
"""

from typing import overload

import numpy as np

from engine.errors import RiskError
from engine.odds.every_stack import ATTACKER, FairWins, fair_battles
from engine.odds.spread import NOTHING, Chances, Spread
from engine.rules import MAX_DICE, Round

_WIN_CUTOFF = 0.05
_WIN_POWER = 1.3
_TAIL_CUTOFF = 0.1
_OUTCOME_POWER = 1.8
_SURELY_CUT = 0.09  # of the fair chance: step 2 scales the wins up by less than a tenth

_LARGEST_TABLE = 3_000  # a side; the tables grow with its square


@overload
def balanced_chance(fair: float) -> float: ...
@overload
def balanced_chance(fair: Chances) -> Chances: ...
def balanced_chance(fair: float | Chances) -> float | Chances:
    """The chance to win, from that with fair dice: exactly 1 from 84.43%, and 0 up to 15.57%."""
    chance = _after_cut(_leaning(np.asarray(fair, np.float64)))
    return chance if chance.ndim else float(chance)


def fair_chance(balanced: float) -> float:
    """The fair chance that gives this balanced one. For 0 and 1, it is where they set in."""
    leaning = _TAIL_CUTOFF + balanced * (1 - 2 * _TAIL_CUTOFF)
    return float(1 / (1 + (1 / leaning - 1) ** (1 / _WIN_POWER)))


def balanced_wins(wins: Chances) -> Chances:
    """One side's wins, best first along the last axis, from the same with fair dice."""
    leaning = _leaning(wins.sum(axis=-1, keepdims=True))
    return _reshaped(wins, leaning, _after_cut(leaning))


def balanced_endings(wins: Chances, defeats: Chances) -> tuple[Chances, Chances]:
    """The attacker's wins and defeats, each best first along the last axis."""
    leaning = _leaning(wins.sum(axis=-1, keepdims=True))
    win = _after_cut(leaning)
    # The steps are symmetric, so the defeats are treated as the defender's wins.
    worst_first = _reshaped(defeats[..., ::-1], 1 - leaning, 1 - win)
    return _reshaped(wins, leaning, win), worst_first[..., ::-1]


def balanced_band(fair: FairWins, wins: Chances) -> tuple[range, Chances]:
    """The losses with which any start can win, and its chance of each as [start, n].

    `wins` is each start's fair chance. The tails are cut off anyway, so each is put in one lump.
    """
    (hopeful,) = np.nonzero(balanced_chance(wins))
    if not len(hopeful):
        return range(1), np.zeros((len(wins), 1))
    first, usual = int(hopeful[0]), fair.usual_losses(_SURELY_CUT, 1 - _WIN_CUTOFF / 2)
    losses = range(max(0, min(usual.start, first - MAX_DICE)), usual.stop)
    # From here on, more armies change nothing but rounding.
    steady = max(int((wins >= wins.max() - 1e-14).argmax()), losses.stop + MAX_DICE)
    end = min(steady + 1, len(wins))
    middle = fair.by_loss(range(first, end), losses)
    best = np.full(len(middle), fair.with_loss_under(losses.start))
    worst = np.maximum(wins[first:end] - best - middle.sum(axis=1), 0)
    band = np.zeros((len(wins), len(losses)))
    band[first:end] = balanced_wins(np.column_stack([best, middle, worst]))[:, 1:-1]
    band[end:] = band[end - 1]
    return losses, band


def balanced_battle(full: Round, fighters: Spread, defenders: int) -> tuple[Spread, Spread]:
    """The fighters left in wins and the defenders left in defeats, for a mixture of stacks.

    Each size of stack is balanced by itself, and only then are they mixed.
    """
    if not fighters:
        return NOTHING, NOTHING
    if max(defenders, fighters.last) > _LARGEST_TABLE:
        raise RiskError(
            f"Beyond {_LARGEST_TABLE:,} armies a side, Balanced Blitz is for a single battle."
        )
    fair, defeats = fair_battles(full, ATTACKER, defenders, fighters.last)
    wins = fair.by_loss(range(fighters.first, fighters.last + 1))
    wins, defeats = balanced_endings(wins, defeats[fighters.first :])
    starts, lost = np.nonzero(wins)
    won = np.bincount(fighters.first + starts - lost, fighters.chances[starts] * wins[starts, lost])
    survivors = Spread(0, np.asarray(won, np.float64))
    return survivors.stripped(), Spread(0, fighters.chances @ defeats).stripped()


def never_rounded_up(win: Chances, lose: Chances) -> Chances:
    """Chances to win that are 1 exactly where no way to lose is left, whatever the rounding."""
    return np.where(lose == 0, 1.0, np.minimum(win, np.nextafter(1, 0)))


def _leaning(fair: Chances) -> Chances:
    """Tilt a fair chance towards the favourite, which is step 1."""
    ours = fair**_WIN_POWER * (fair > _WIN_CUTOFF)
    theirs = abs(1 - fair) ** _WIN_POWER * (fair < 1 - _WIN_CUTOFF)  # rounding may pass 1
    return ours / (ours + theirs)


def _after_cut(leaning: Chances) -> Chances:
    """What step 3 leaves of the wins."""
    return _clamped((leaning - _TAIL_CUTOFF) / (1 - 2 * _TAIL_CUTOFF), 0, 1)


def _reshaped(extreme_first: Chances, leaning: Chances, total: Chances) -> Chances:
    """Cut the tails of one side's wins and sharpen the rest, which is steps 2 to 4."""
    if not total.any():
        return np.zeros_like(extreme_first)
    running = _scaled(extreme_first, leaning)
    running.cumsum(axis=-1, out=running)
    running.clip(_TAIL_CUTOFF, 1 - _TAIL_CUTOFF, out=running)
    kept = running.copy()
    kept[..., :1] -= _TAIL_CUTOFF
    kept[..., 1:] -= running[..., :-1]
    return _scaled(np.power(kept, _OUTCOME_POWER, out=kept, where=kept > 0), total)


def _scaled(chances: Chances, total: Chances) -> Chances:
    """Each row brought to its total. A row of nothing stays so."""
    now = chances.sum(axis=-1, keepdims=True)
    scaled: Chances = chances * (total / np.maximum(now, 1e-300))
    return scaled


def _clamped(values: Chances, low: float, high: float) -> Chances:
    """`np.clip`, without its overhead, which tells on the few values of an everyday battle."""
    return np.minimum(np.maximum(values, low), high)
