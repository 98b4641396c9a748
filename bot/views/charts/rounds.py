"""Many rounds: their exact spread, and a simulation's running mean."""

from math import pi, sqrt
from typing import TYPE_CHECKING

import numpy as np

from bot.messages import Chart
from bot.views.charts.marks import bars, within
from bot.views.charts.style import ATTACKER, FAINT, INK, chart, legend
from bot.views.formatting import about, between, counted
from engine.odds.spread import Spread
from engine.rules import Faces

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def spread(losses: Spread, mean: float, sigma: float, rounds: int) -> Chart:
    """The exact chance of each loss over many rounds, under its normal curve."""

    def plot(axes: "Axes") -> None:
        seen = within(losses, *losses.middle(0.9999))
        bars(axes, seen, ATTACKER, label="exact")
        across = np.linspace(seen.first - 0.5, seen.last + 0.5, 200)
        normal = np.exp(-(((across - mean) / sigma) ** 2) / 2) / (sigma * sqrt(2 * pi))
        axes.plot(across, normal, color=INK, lw=2, label="normal curve")
        legend(axes, 2)

    title = f"After {counted(rounds, 'round')}"
    alt = (
        f"{title}, the exact chance of each loss to the attacker, under a normal curve with mean "
        f"{about(mean)}. 95% lie in {between(*losses.middle(0.95))}."
    )
    return chart(alt, title, "armies lost by the attacker", plot)


def convergence(losses: Faces, exact: float, sigma: float) -> Chart:
    """A simulation's running mean loss, as it settles on the exact one."""

    def plot(axes: "Axes") -> None:
        rounds = np.unique(np.geomspace(10, len(losses), 300).round().astype(int))
        band = 2 * sigma / np.sqrt(rounds)
        axes.fill_between(
            rounds, exact - band, exact + band, color=FAINT, alpha=0.2, lw=0, label="usual range"
        )
        axes.axhline(exact, color=INK, ls="--", label="exact")
        axes.plot(
            rounds,
            losses.cumsum(dtype=np.int32)[rounds - 1] / rounds,
            color=ATTACKER,
            lw=2,
            label="rolled",
        )
        axes.set(xscale="log", xlim=(10, len(losses)))
        axes.minorticks_off()
        axes.xaxis.set_major_formatter(
            lambda n, _: f"{n / 1e6:g}M" if n >= 1e6 else f"{n / 1e3:g}k" if n >= 1e3 else f"{n:g}"
        )
        legend(axes, 3)

    alt = (
        f"The attacker's mean loss settles on the exact {exact:.3f} as {len(losses):,} rounds are "
        "thrown."
    )
    return chart(alt, "Attacker's mean loss a round", "rounds thrown", plot)
