"""Advice on a board: routes, what is within reach, and weak borders. See docs/plans.md."""

from engine.plans.routes.borders import Threat, threats
from engine.plans.routes.prospects import Aim, Outlook, Prospect, outlook
from engine.plans.routes.route import Route, best_route

__all__ = ["Aim", "Outlook", "Prospect", "Route", "Threat", "best_route", "outlook", "threats"]
