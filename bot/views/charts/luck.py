"""Each player's luck, roll by roll."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bot.messages import Chart
from bot.views.charts.style import DASHES, FAINT, PLAYERS, chart, drawable, legend
from bot.views.formatting import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def running_luck(first: int, players: Sequence[tuple[str, Mapping[int, float]]]) -> Chart:
    """A line for each player's luck so far, by roll number from `first`."""

    def plot(axes: "Axes") -> None:
        numbers = [first - 1, *sorted({number for _, course in players for number in course})]
        axes.axhline(0, color=FAINT, lw=1)
        for place, ((name, course), colour) in enumerate(zip(players, PLAYERS, strict=False)):
            label = f"…{name[-4:]}" if name.isdecimal() else drawable(name, f"player {place + 1}")
            luck = [course.get(number, 0) for number in numbers]
            axes.plot(numbers, luck, ls=DASHES[place % 4], color=colour, lw=2, label=label)
        legend(axes, 3)

    return chart(
        f"The running luck, in armies, of {counted(len(players), 'player')}. "
        "The reply lists their totals.",
        "Running luck, in armies",
        "roll number",
        plot,
    )
