"""The charts. Each function is quick, and returns alt text and a way to draw later."""

from bot.views.charts.battles import along_the_path, compared, outcomes
from bot.views.charts.laws import courses
from bot.views.charts.luck import running_luck
from bot.views.charts.needs import curve
from bot.views.charts.rounds import convergence, spread

__all__ = [
    "along_the_path",
    "compared",
    "convergence",
    "courses",
    "curve",
    "outcomes",
    "running_luck",
    "spread",
]
