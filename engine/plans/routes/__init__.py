"""Routes on a board: to territories, to the goal, and a rival's. See docs/advice.md."""

from engine.plans.routes.borders import Threat, threats
from engine.plans.routes.garrisons import Garrisons
from engine.plans.routes.route import Route, best_route
from engine.plans.routes.winning import way_to_win

__all__ = [
    "Garrisons",
    "Route",
    "Threat",
    "best_route",
    "threats",
    "way_to_win",
]
