"""The charts. Each function is quick, and returns alt text and a way to draw later."""

from bot.views.charts.plots import (
    along_the_path,
    convergence,
    courses,
    curve,
    outcomes,
    running_luck,
    spread,
)

__all__ = [
    "along_the_path",
    "convergence",
    "courses",
    "curve",
    "outcomes",
    "running_luck",
    "spread",
]
