"""A distribution over whole numbers that holds only the stretch where its chance lies."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]

# Tails are cut where what is left is under e^-TAIL, about 4e-18.
TAIL = 40


@dataclass(frozen=True, eq=False, slots=True)
class Spread:
    """Chances over whole numbers: `chances[i]` is that of `first + i`. They need not sum to 1."""

    first: int
    chances: Chances

    @staticmethod
    def point(value: int, chance: float = 1.0) -> "Spread":
        return Spread(value, np.array([chance]))

    def __bool__(self) -> bool:
        return len(self.chances) > 0

    def __add__(self, other: "Spread") -> "Spread":
        if not self or not other:
            return self or other
        first = min(self.first, other.first)
        chances = np.zeros(max(self.last, other.last) - first + 1)
        chances[self.first - first : self.last - first + 1] = self.chances
        chances[other.first - first : other.last - first + 1] += other.chances
        return Spread(first, chances)

    @property
    def last(self) -> int:
        return self.first + len(self.chances) - 1

    @property
    def values(self) -> NDArray[np.int64]:
        return np.arange(self.first, self.last + 1)

    @property
    def total(self) -> float:
        return float(self.chances.sum())

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances) / self.total

    def quantile(self, share: float) -> int:
        """The least value at or below which that share of the total lies."""
        running = self.chances.cumsum()
        return self.first + int(running.searchsorted(share * running[-1]))

    def middle(self, share: float) -> tuple[int, int]:
        """The range that holds at least that share, with equal tails left out."""
        return self.quantile((1 - share) / 2), self.quantile((1 + share) / 2)

    def shifted(self, by: int, scale: float = 1.0) -> "Spread":
        return Spread(self.first + by, self.chances * scale)

    def taken_from(self, whole: int) -> "Spread":
        """The distribution of `whole - value`: losses to survivors, and back."""
        return Spread(whole - self.last, self.chances[::-1])

    def at_least(self, low: int) -> "Spread":
        return self if low <= self.first else Spread(low, self.chances[low - self.first :])

    def below(self, high: int) -> "Spread":
        return Spread(self.first, self.chances[: max(0, high - self.first)])

    def plus(self, other: "Spread") -> "Spread":
        """The distribution of the sum of two independent values."""
        if not self or not other:
            return NOTHING
        return Spread(self.first + other.first, np.convolve(self.chances, other.chances))

    def trimmed(self) -> "Spread":
        """The same spread, without the ends that hold under 1e-16 each."""
        low = int(self.chances.cumsum().searchsorted(1e-16))
        high = len(self.chances) - int(self.chances[::-1].cumsum().searchsorted(1e-16))
        return Spread(self.first + low, self.chances[low:high])

    def stripped(self) -> "Spread":
        """The same spread, without the ends that hold exactly nothing."""
        (held,) = self.chances.nonzero()
        if not len(held):
            return NOTHING
        return Spread(self.first + int(held[0]), self.chances[held[0] : held[-1] + 1])

    def dense(self, most: int) -> Chances:
        """The chances of 0 to `most`, as one array."""
        chances = np.zeros(most + 1)
        chances[self.first : self.last + 1] = self.chances
        return chances


NOTHING = Spread(0, np.zeros(0))
