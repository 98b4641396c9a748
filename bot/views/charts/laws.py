"""A battle's course under Lanchester's laws."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from bot.messages import Chart
from bot.views.charts.style import ATTACKER, DASHES, DEFENDER, INK, chart, legend
from engine import Attack
from engine.lanchester import Law

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def courses(laws: Mapping[str, Law], attack: Attack) -> Chart:
    """Both sides' armies over time, under each law.

    The laws run on different clocks, so time is a share of each one's battle.
    """

    def plot(axes: "Axes") -> None:
        for (name, law), dash in zip(laws.items(), DASHES, strict=False):
            times, ours, theirs = law.course(attack.fighters, attack.defenders)
            axes.plot(times / times[-1], ours + attack.keep, dash, color=ATTACKER, lw=2)
            axes.plot(times / times[-1], theirs, dash, color=DEFENDER, lw=2)
            axes.plot([], [], dash, color=INK, label=name)
        for name, colour in ("attacker", ATTACKER), ("defender", DEFENDER):
            axes.fill_between([], [], color=colour, label=name)
        axes.set(
            xlim=(0, 1), ylim=(0, None), xticks=[0, 0.5, 1], xticklabels=["start", "halfway", "end"]
        )
        legend(axes, 3)

    alt = (
        f"{attack.armies:,} armies against {attack.defenders:,} dwindle over time under: "
        f"{', '.join(laws)}."
    )
    return chart(alt, "Armies over time, by law", "", plot)
