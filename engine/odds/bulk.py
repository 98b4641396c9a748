"""The walk with no borders: where a battle goes while both sides throw full dice.

Far from the start each cell is a Fourier sum, cut by Bernstein's inequality so that under 1e-16
is dropped. docs/maths.md, "Any size", derives the method and its error bound.
"""

from functools import lru_cache
from math import ceil, floor, isqrt, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from engine.odds.rounds import RoundTable
from engine.odds.spread import TAIL, Chances, Spread

Waves = NDArray[np.complex128]

NEAR = 128  # losses below this, which is every everyday battle, are looked up in a table
_ROUNDING = 2e-15  # a sum this small beside its terms is rounding error, and may be negative


def rim(table: RoundTable, spare: Spread, most: int) -> list[Spread]:
    """The visits to each of the k lines on which a side has j = 0 … k − 1 armies to spare.

    `table` is that side's, and `spare` is what it starts with beyond those who throw. Line j holds,
    for each enemy loss M up to `most`, Σ spare[L + j] · P(the losses are ever exactly L and M).
    """
    if spare.last < NEAR and most < NEAR:
        weights = spare.dense(spare.last + table.pairs)
        near = _near_visits(table.chances)[: spare.last + 1, : most + 1]
        return [Spread(0, weights[j : j + len(near)] @ near) for j in range(table.pairs)]
    return _far_rim(table, spare, most)


def visits(chances: tuple[float, ...], ours: int, theirs: int) -> Chances:
    """[L, M]: the chance that the losses are ever exactly L and M, for L < ours and M < theirs.

    `chances` are those of our loss in one round. They are multiplied out, round by round.
    """
    one_round, after = np.array(chances), np.ones(1)
    table = np.zeros(ours * theirs)
    stride = theirs - 1  # from one cell to the next with the same L + M
    for total in range(0, ours + stride, len(chances) - 1):
        least, most = max(0, total - stride), min(total, ours - 1)
        cells = slice(total + least * stride, total + most * stride + 1, stride or 1)
        table[cells] = after[least : most + 1]
        after = np.convolve(after[:ours], one_round)
    return table.reshape(ours, theirs)


@lru_cache(maxsize=32)
def _near_visits(chances: tuple[float, ...]) -> Chances:
    return visits(chances, NEAR, NEAR)


def _far_rim(table: RoundTable, spare: Spread, most: int) -> list[Spread]:
    k, mu = table.pairs, float(table.mean)
    nu = float(k - table.mean)

    # A cell lies (L·ν − M·μ)/k from the mean path. Keep the L and M that the walk can reach.
    high = most
    for _ in range(2):
        reach = _reach(table, (spare.last + high) / k)
        high = min(high, floor((spare.last * nu + k * reach) / mu))
    first = max(0, spare.first - k + 1)
    last = min(spare.last, floor((high * mu + k * reach) / nu))
    low = max(0, ceil((first * nu - k * reach) / mu))
    if low > high or first > last:
        return []

    # An odd number of angles, enough that no cell's alias is within reach. Half are conjugates.
    furthest = max(last * nu - low * mu, high * mu - first * nu) / k
    size = (min(ceil(furthest + reach), last + high) + 1) | 1
    angles = np.arange(size // 2 + 1, dtype=np.float64) * (2 * pi / size)
    logs = _log_characteristic(table, angles)
    alive = logs.real * ((first + low) // k) > -TAIL
    turns, logs = 1j * angles[alive], logs[alive]

    # Only cells with L + M a multiple of k are visited, so L = first + r + k·i pairs with the M
    # that start at `starts[r]`. Arrays are indexed [line, r, …].
    remainders = np.arange(k)
    starts = low + -(first + low + remainders) % k
    rounds = (first + remainders + starts) // k
    off_path = float(first - int(rounds[0]) * table.mean)  # in Fractions: large numbers cancel
    offsets = off_path + remainders - (rounds - rounds[0]) * mu
    terms = np.exp(rounds[:, None] * logs - offsets[:, None] * turns) * (2 / size)
    terms[:, 0] /= 2

    losses = np.arange(first, last + 1, k) + remainders[:, None]
    padded = spare.below(last + k).shifted(-first).dense(last - first + 2 * k)
    weights = padded[losses - first + remainders[:, None, None]] * (losses <= last)
    terms = terms * _weighted_sum(weights, logs - turns * nu)
    cells = _series(terms, logs + turns * mu, (high - low) // k + 1)
    by_loss = cells[:, starts.argsort()].transpose(0, 2, 1).reshape(k, -1)[:, : high - low + 1]
    noise = _ROUNDING * np.abs(terms).sum(axis=-1).max()
    return [Spread(low, line) for line in np.where(by_loss > noise, by_loss, 0)]


def _reach(table: RoundTable, rounds: float) -> float:
    """How far from its mean the loss can stray in that many rounds, but for a chance of e^-TAIL."""
    jump = table.pairs * TAIL / 3
    return jump + sqrt(jump**2 + 2 * TAIL * rounds * table.variance)


def _log_characteristic(table: RoundTable, angles: Chances) -> Waves:
    """log E[exp(iθ(loss − μ))], keeping its digits near θ = 0, where n multiplies any error."""
    phases = angles[:, None] * (np.arange(table.pairs + 1) - float(table.mean))
    real = -2 * np.sin(phases / 2) ** 2 @ table.chances  # the real part, less 1
    imaginary = np.sin(phases) @ table.chances
    square = (1 + real) ** 2 + imaginary**2
    logs = np.log(square + 1e-300)
    np.log1p(real * (2 + real) + imaginary**2, out=logs, where=square > 0.5)
    result: Waves = logs / 2 + 1j * np.arctan2(imaginary, 1 + real)
    return result


def _powers(step: Waves, count: int) -> tuple[Waves, Waves]:
    """exp(i·step) for i < count, as coarse[i // b] · fine[i % b]: 2√count rows, not count."""
    block = isqrt(count - 1) + 1
    fine = np.arange(block)[:, None] * step
    return np.exp(fine[: ceil(count / block)] * block), np.exp(fine)


def _weighted_sum(weights: Chances, step: Waves) -> Waves:
    """Σ weights[…, i] · exp(i·step), at each angle."""
    *lines, count = weights.shape
    coarse, fine = _powers(step, count)
    grid = np.zeros((*lines, len(coarse) * len(fine)))
    grid[..., :count] = weights
    pairs = grid.reshape(-1, len(fine)) @ fine.view(float)  # real weights: half the arithmetic
    blocks = pairs.view(complex).reshape(*lines, *coarse.shape)
    total: Waves = (blocks * coarse).sum(axis=-2)
    return total


def _series(terms: Waves, step: Waves, count: int) -> Chances:
    """The real part of Σ terms[…, angle] · exp(i·step) over the angles, for each i < count."""
    coarse, fine = _powers(step, count)
    scaled = (terms[..., None, :] * coarse).reshape(-1, len(step))
    blocks: Chances = scaled.view(float) @ fine.conj().view(float).T  # the real part alone
    return blocks.reshape(*terms.shape[:-1], -1)[..., :count]
