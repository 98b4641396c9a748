"""What each chart shows."""

from collections.abc import Callable, Mapping, Sequence
from math import pi, sqrt
from typing import TYPE_CHECKING

import numpy as np

from bot.messages import Chart
from bot.views.charts.style import (
    ATTACKER,
    CARD,
    DEFENDER,
    FAINT,
    INK,
    PLAYERS,
    TYPE,
    chart,
    drawable,
    legend,
    percent_tick,
    tick,
)
from bot.views.formatting import about, aim, between, chance_of_taking, counted, matchup, percent
from engine import Odds
from engine.lanchester import Law
from engine.rules import Faces
from engine.spread import Spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DASHES = ("-", "--", ":", "-.")


def _bars(axes: "Axes", spread: Spread, colour: str, alpha: float = 1, label: str = "") -> None:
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


def _within(spread: Spread, low: int, high: int) -> Spread:
    return spread.at_least(low).below(high + 1)


def outcomes(odds: Odds) -> Chart:
    """Every ending on one axis: from the most defenders left to the most attackers left."""
    keep = odds.attack.keep
    endings = odds.holdouts.taken_from(0) + odds.survivors.shifted(keep)
    likely, shown = endings.middle(0.9), endings.middle(0.9995)

    def plot(axes: "Axes") -> None:
        sides = [
            ("defender holds", DEFENDER, endings.below(0)),
            ("attacker wins", ATTACKER, endings.at_least(keep + 1)),
        ]
        for name, colour, side in sides:
            if seen := _within(side, *shown):
                _bars(axes, seen, colour, alpha=0.4)
                _bars(axes, _within(side, *likely), colour)
                axes.fill_between([], [], color=colour, label=name)
        top = axes.get_ylim()[1]
        axes.plot([likely[0] - 0.5, likely[1] + 0.5], [top * 1.02] * 2, color=INK, marker="|")
        axes.text(
            sum(likely) / 2,
            top * 1.05,
            "likely (90%)",
            color=INK,
            size=TYPE,
            ha="center",
            va="bottom",
        )
        axes.set_ylim(0, top * 1.22)
        axes.xaxis.set_major_formatter(lambda value, _: tick(abs(value)))
        legend(axes, 2)

    ends = [
        counted(end, "army") + " attacking" if end > 0 else counted(-end, "defender")
        for end in likely
    ]
    alt = (
        f"Chance of each ending of {matchup(odds.attack)}: {percent(odds.win)} to win. "
        f"Nine in ten end between {ends[0]} and {ends[1]} left."
    )
    return chart(alt, "How the battle can end", "armies left to the winner", plot)


def along_the_path(odds: Odds) -> Chart:
    places = range(1, len(odds.taken) + 1)
    said = [
        chance_of_taking(odds.attack, place, chance)
        for place, chance in zip(places, odds.taken, strict=True)
    ]

    def plot(axes: "Axes") -> None:
        bars = axes.bar(places, odds.taken, color=ATTACKER)
        if len(places) <= 6:
            short = [
                ">99%" if c > 0.995 else "<1%" if c < 0.005 and s != "0%" else f"{c:.0%}"
                for c, s in zip(odds.taken, said, strict=True)
            ]
            axes.bar_label(bars, short, color=INK, size=TYPE)
            axes.set_xticks(places)
        axes.set(xlim=(0.4, len(places) + 0.6), ylim=(0, 1.15), yticks=[0, 0.5, 1])
        axes.yaxis.set_major_formatter(percent_tick)

    alt = f"Chance of taking each territory of the path: {', '.join(said)}."
    return chart(alt, "Chance of taking each territory", "territory along the path", plot)


def curve(
    stack: str,
    verb: str,
    answers: Mapping[float, int],
    span: range,
    chance_with: Callable[[int], float],
) -> Chart:
    """The chance against the size of the stack, around the answers."""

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
        for (chance, size), marker in zip(answers.items(), "osD^", strict=False):
            axes.plot(
                size,
                chances[size],
                marker,
                color=INK,
                mec=CARD,
                ms=8,
                label=f"{aim(chance)}: {size:,}",
            )
        axes.set(ylim=(0, 1.07), yticks=[0, 0.5, 1])
        axes.yaxis.set_major_formatter(percent_tick)
        legend(axes, 2)

    marked = ", ".join(f"{size:,} for {aim(chance)}" for chance, size in answers.items())
    return chart(
        f"The chance to {verb} rises with the {stack}: {marked}.", f"Chance to {verb}", stack, plot
    )


def spread(losses: Spread, mean: float, sigma: float, rounds: int) -> Chart:
    def plot(axes: "Axes") -> None:
        seen = _within(losses, *losses.middle(0.9999))
        _bars(axes, seen, ATTACKER, label="exact")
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


def courses(laws: Mapping[str, Law], fighters: int, defenders: int) -> Chart:
    """The laws run on different clocks, so time is a share of each one's battle."""

    def plot(axes: "Axes") -> None:
        for (name, law), dash in zip(laws.items(), _DASHES, strict=False):
            times, ours, theirs = law.course(fighters, defenders)
            axes.plot(times / times[-1], ours, dash, color=ATTACKER, lw=2)
            axes.plot(times / times[-1], theirs, dash, color=DEFENDER, lw=2)
            axes.plot([], [], dash, color=INK, label=name)
        for name, colour in ("attacker", ATTACKER), ("defender", DEFENDER):
            axes.fill_between([], [], color=colour, label=name)
        axes.set(
            xlim=(0, 1), ylim=(0, None), xticks=[0, 0.5, 1], xticklabels=["start", "halfway", "end"]
        )
        legend(axes, 3)

    alt = (
        f"{fighters:,} fighters and {defenders:,} defenders dwindle over time under: "
        f"{', '.join(laws)}."
    )
    return chart(alt, "Armies over time, by law", "", plot)


def running_luck(first: int, players: Sequence[tuple[str, Mapping[int, float]]]) -> Chart:
    def plot(axes: "Axes") -> None:
        numbers = [first - 1, *sorted({number for _, course in players for number in course})]
        axes.axhline(0, color=FAINT, lw=1)
        for place, ((name, course), colour) in enumerate(zip(players, PLAYERS, strict=False)):
            label = f"…{name[-4:]}" if name.isdecimal() else drawable(name, f"player {place + 1}")
            luck = [course.get(number, 0) for number in numbers]
            axes.plot(numbers, luck, ls=_DASHES[place % 4], color=colour, lw=2, label=label)
        legend(axes, 3)

    return chart(
        f"The running luck, in armies, of {counted(len(players), 'player')}. "
        "The reply lists their totals.",
        "Running luck, in armies",
        "roll number",
        plot,
    )
