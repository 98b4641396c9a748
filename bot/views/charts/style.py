"""One visual language: an opaque dark card, large type, and the Okabe–Ito colours.

The card reads the same on Discord's dark and light themes, and the colours stay apart under the
common kinds of colour blindness. Blue is always the attacker, and orange the defender.
"""

import gc
import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.messages import Chart
from bot.views.formatting import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ATTACKER, DEFENDER = "#56B4E9", "#E69F00"
PLAYERS = (ATTACKER, DEFENDER, "#009E73", "#F0E442", "#CC79A7", "#FFFFFF")
CARD, INK, FAINT, GRID = "#1E1F22", "#F2F3F5", "#B5BAC1", "#3F4147"
DASHES = ("-", "--", ":", "-.")
TYPE = 12  # points on a 4-inch card: about 11 pixels on a phone
_AXIS_CHARACTERS = 36  # of that type, across the card


class Panel(NamedTuple):
    across: str
    plot: Callable[["Axes"], None]


def chart(alt: str, title: str, across: str, plot: Callable[["Axes"], None]) -> Chart:
    return panels(alt, title, [Panel(across, plot)])


def panels(alt: str, title: str, side_by_side: Sequence[Panel]) -> Chart:
    """A chart of several panels side by side, which share one upright scale."""

    def draw() -> bytes:
        from matplotlib.figure import Figure  # slow and large, so not before it is needed

        figure = Figure(figsize=(4, 2.8), dpi=200, facecolor=CARD, layout="constrained")
        if title:
            figure.suptitle(title, color=INK, size=TYPE + 1, weight="bold", x=0.03, ha="left")
        (row,) = figure.subplots(
            1, len(side_by_side), sharey=True, squeeze=False, gridspec_kw={"wspace": 0.12}
        )
        for axes, panel in zip(row, side_by_side, strict=True):
            _fill(axes, panel, len(row))
        png = io.BytesIO()
        figure.savefig(png, format="png", metadata={"Software": None})
        figure.clear()
        gc.collect()  # a figure is full of cycles, and holds megabytes
        return png.getvalue()

    return Chart(alt[:1024], draw)


def _fill(axes: "Axes", panel: Panel, of: int) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.set(facecolor=CARD, axisbelow=True)
    axes.set_xlabel(panel.across, color=FAINT, size=TYPE)
    axes.tick_params(colors=FAINT, labelsize=TYPE, length=0, which="both")
    axes.spines[:].set_visible(False)
    axes.grid(axis="y", color=GRID)
    ticks = MaxNLocator(6 if of == 1 else 5, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
    axes.xaxis.set_major_locator(ticks)
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(tick)
    axes.yaxis.set_major_formatter(tick)
    panel.plot(axes)
    if axes.get_xscale() == "linear":
        room = _AXIS_CHARACTERS // of // (len(tick(round(max(map(abs, axes.get_xlim()))))) + 2)
        if room < 5:
            axes.locator_params("x", nbins=max(2, room), steps=[1, 2, 3, 4, 5, 10])


def tick(value: float, _: object = None) -> str:
    return number(value, 4).rstrip("0").rstrip(".")


def percent_tick(value: float, _: object = None) -> str:
    return f"{tick(100 * value)}%"


def legend(axes: "Axes", columns: int) -> None:
    """Draw the legend below the plot, where it hides nothing."""
    key = axes.figure.legend(
        *axes.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        labelcolor=INK,
        fontsize=TYPE - 1,
        handlelength=1.5,
        handletextpad=0.4,
        columnspacing=0.9,
        borderpad=0,
    )
    for text in key.get_texts():
        text.set_parse_math(False)  # a player's name is not a formula


def drawable(name: str, otherwise: str) -> str:
    """As much of a player's name as the font and the legend can hold."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    letters = get_font(findfont(FontProperties())).get_charmap()
    kept = "".join(char for char in name if ord(char) in letters).strip(" _")
    return otherwise if not kept else kept if len(kept) <= 9 else f"{kept[:8]}…"
