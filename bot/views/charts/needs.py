"""How a chance rises with the armies."""

from collections.abc import Callable, Mapping
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np

from bot.messages import Chart
from bot.views.charts.style import ATTACKER, CARD, DEFENDER, INK, chart, legend, percent_tick
from bot.views.formatting import aim

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def curve(
    stack: str,
    verb: str,
    answers: Mapping[float, int],
    span: range,
    chance_with: Callable[[int], float],
) -> Chart:
    """The chance against the size of the stack, around the answers."""
    highest = {size: chance for chance, size in answers.items()}  # of aims that cost the same
    marks = {size: "certain" if one == 1 else aim(one) for size, one in highest.items()}

    def plot(axes: "Axes") -> None:
        least, most = min(answers.values()), max(answers.values())
        width = max(most - least, round(3 * sqrt(most)))
        low, high = max(span.start, least - width), min(span.stop - 1, most + width // 2)
        sizes = sorted(
            {*np.linspace(low, high, 21).round().astype(int).tolist(), *answers.values()}
        )
        chances = {size: chance_with(size) for size in sizes}
        colour = ATTACKER if verb == "win" else DEFENDER
        axes.plot(sizes, list(chances.values()), color=colour, lw=2.5)
        for (size, name), marker in zip(marks.items(), "osD^*", strict=False):
            label, points = f"{name}: {size:,}", 13 if marker == "*" else 8
            axes.plot(size, chances[size], marker, color=INK, mec=CARD, ms=points, label=label)
        axes.set(ylim=(0, 1.07), yticks=[0, 0.5, 1])
        axes.yaxis.set_major_formatter(percent_tick)
        legend(axes, 3 if len(marks) > 4 and most < 1000 else 2)

    marked = ", ".join(f"{size:,} for {name}" for size, name in marks.items())
    return chart(
        f"The chance to {verb} rises with the {stack}: {marked}.", f"Chance to {verb}", stack, plot
    )
