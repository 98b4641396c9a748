"""Ways to draw a distribution, which several charts share."""

from typing import TYPE_CHECKING

import numpy as np

from bot.views.charts.style import percent_tick
from engine.odds.spread import Spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def bars(axes: "Axes", spread: Spread, colour: str, alpha: float = 1, label: str = "") -> None:
    """A bar for each value; where they are too many to tell apart, their outline."""
    if len(spread.chances) > 200:
        step = len(spread.chances) // 200
        ends = np.r_[0 : len(spread.chances) : step, -1]
        axes.fill_between(
            spread.values[ends], spread.chances[ends], color=colour, alpha=alpha, lw=0, label=label
        )
    elif spread:
        edges = np.arange(spread.first, spread.last + 2) - 0.5
        axes.stairs(spread.chances, edges, fill=True, color=colour, alpha=alpha, lw=0, label=label)
    axes.yaxis.set_major_formatter(percent_tick)


def within(spread: Spread, low: int, high: int) -> Spread:
    return spread.at_least(low).below(high + 1)
