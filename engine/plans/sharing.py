"""Sharing armies between two undertakings that must both succeed: forks and placing."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.odds.curves import Curve
from engine.odds.spread import Chances

_TIE = 1e-13  # chances closer than this share of themselves differ only by rounding
_SHARES_AT_ONCE = 64  # keeps the products in the processor's cache


def shared(first: Curve, second: Curve) -> Curve:
    """[n]: the most that first[m]·second[n − m] can be. Both curves have the same length."""
    size = len(first)
    curve = np.zeros(size)
    ours, theirs = _changing(first), _changing(second)
    # Where one curve has stopped changing, all that counts is the best of the other so far.
    for level, span, other in (first, ours, second), (second, theirs, first):
        products = level[-1] * np.maximum.accumulate(other[: size - span.stop])
        np.maximum(curve[span.stop :], products, out=curve[span.stop :])
    padded = np.concatenate([np.zeros(size - 1), second])
    delayed = sliding_window_view(padded, size)[::-1]  # [m, n] is second[n - m]
    for least in ours[::_SHARES_AT_ONCE]:
        shares = slice(least, min(least + _SHARES_AT_ONCE, ours.stop))
        totals = slice(least + theirs.start, shares.stop + theirs.stop)
        products = first[shares, None] * delayed[shares, totals]
        np.maximum(curve[totals], products.max(axis=0), out=curve[totals])
    return curve


def _changing(curve: Curve) -> range:
    """The stretch after a curve's opening zeros, and before it has come to its last value."""
    (different,) = (curve != curve[-1]).nonzero()
    return range((curve > 0).argmax(), different[-1] + 1 if len(different) else 0)


def best_share(first: Curve, second: Curve, armies: int, least: int = 0, ways: int = 2) -> int:
    """The m, from `least` up, that gives `shared(first, second)[armies]`.

    Where many do, there are armies to spare, and `first` gets one part in `ways` of them.
    """
    tied = best(first[least : armies + 1] * second[armies - least :: -1])
    return least + tied[(len(tied) - 1) // ways]


def best(chances: Chances) -> list[int]:
    """The places of the highest chance, rounding aside. Nothing ties with a certainty."""
    top = chances.max()
    (places,) = (chances >= (1 if top == 1 else top * (1 - _TIE))).nonzero()
    return [int(place) for place in places]
