"""How an attack can end, and chances side by side."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from bot.messages import Chart
from bot.views.charts.marks import bars, within
from bot.views.charts.style import ATTACKER, DEFENDER, INK, TYPE, Panel, chart, panels, percent_tick
from bot.views.formatting import USUALLY, matchup, percent, usual
from engine import Odds
from engine.odds.spread import Spread

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WORTH_A_PANEL = 0.005
_SHOWN = 0.999  # of each side's endings


class _Side(NamedTuple):
    name: str
    noun: str
    colour: str
    left: Spread
    chance: float


def outcomes(odds: Odds) -> Chart:
    """A panel for each side's wins, by what it has left. The usual endings are the solid ones."""
    attack = odds.attack
    won = "Worn down" if attack.stop.down_to else "Attacker wins"
    held = "Attacker stops" if attack.stop else "Defender holds"
    sides = [
        _Side(won, "army", ATTACKER, odds.survivors.shifted(attack.keep), odds.win),
        _Side(held, "defender", DEFENDER, odds.holdouts, 1 - odds.win),
    ]
    sides = [side for side in sides if side.chance >= _WORTH_A_PANEL]
    shown = [within(side.left, *side.left.middle(_SHOWN)) for side in sides]
    width = max(3, *(len(seen.chances) for seen in shown))  # alike, so that areas compare

    def panel(side: _Side, seen: Spread) -> Panel:
        def plot(axes: "Axes") -> None:
            bars(axes, seen, side.colour, alpha=0.4)
            bars(axes, within(side.left, *side.left.middle(USUALLY)), side.colour)
            start = seen.first - (width - len(seen.chances)) // 2 - 0.5
            start = max(start, 0 if width > 30 else 0.5)  # a long axis needs its 0 as a tick
            axes.set_xlim(start, start + width)
            share = _short(side.chance, attack.balanced)
            axes.set_title(f"{side.name}\n{share}", color=side.colour, size=TYPE, weight="bold")

        return Panel("armies left" if side.noun == "army" else "defenders left", plot)

    endings = (f"{side.name}: usually {usual(side.left, side.noun)} left." for side in sides)
    alt = f"The chance of each ending of {matchup(attack)}. {' '.join(endings)}"
    drawn = panels(alt, "", [panel(*pair) for pair in zip(sides, shown, strict=True)])
    return drawn._replace(repeats=all(len(seen.chances) == 1 for seen in shown))


def along_the_path(odds: Odds) -> Chart:
    """A bar for the chance of taking each territory of a path."""
    attack, places = odds.attack, range(1, len(odds.taken) + 1)
    said = [
        _short(taken, attack.balanced or attack.fighters < place)
        for place, taken in zip(places, odds.taken, strict=True)
    ]

    def plot(axes: "Axes") -> None:
        drawn = axes.bar(places, odds.taken, color=ATTACKER)
        if len(places) <= 6:
            axes.bar_label(drawn, said, color=INK, size=TYPE)
            axes.set_xticks(places)
        axes.set(xlim=(0.4, len(places) + 0.6), ylim=(0, 1.15), yticks=[0, 0.5, 1])
        axes.yaxis.set_major_formatter(percent_tick)

    alt = f"Chance of taking each territory of the path: {', '.join(said)}."
    return chart(alt, "Chance of taking each territory", "territory along the path", plot)


def compared(title: str, chances: Mapping[str, float], defenders: bool = False) -> Chart:
    """A bar for each of a few chances that the reply has already given."""
    said = list(map(percent, chances.values()))

    def plot(axes: "Axes") -> None:
        places = range(len(chances))
        drawn = axes.barh(places, list(chances.values()), color=DEFENDER if defenders else ATTACKER)
        axes.bar_label(drawn, said, color=INK, size=TYPE, padding=3)
        axes.set_yticks(places, list(chances))
        axes.set(xlim=(0, 1.45 * max(0.01, *chances.values())), xticks=[])
        axes.invert_yaxis()
        axes.grid(False)

    each = ", ".join(f"{name} {percent(chance)}" for name, chance in chances.items())
    return chart(f"{title}: {each}.", title, "", plot)._replace(repeats=True)


def _short(chance: float, exact: bool) -> str:
    """A chance as a whole percentage. Only with `exact` is it ever 0% or 100%."""
    if 0.005 < chance < 0.995 or (exact and chance in (0, 1)):
        return f"{chance:.0%}"
    return ">99%" if chance > 0.5 else "<1%"
