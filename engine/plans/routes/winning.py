"""The best way to win this turn, by a mission or by capitals."""

from dataclasses import replace

from engine.board import Position, capital_targets, mission_targets
from engine.plans.routes.counts import any_of
from engine.plans.routes.garrisons import Garrisons, best_garrisons
from engine.plans.routes.route import WORK, Route, Router

_SETS = 2  # of territories, whose routes are searched for a mission that any will do for


def way_to_win(position: Position, seat: int, work: int = WORK) -> Route | Garrisons:
    """The seat's best way found to its mission, or to the capitals, this turn or else its next.

    It is `proven` only if the route to every choice of continents or capitals is.
    """
    mission = position.seats[seat].mission
    if mission and mission.armies_each > 1:
        return best_garrisons(position, seat, mission.territories, work)
    choices = (capital_targets if position.capitals else mission_targets)(position, seat)
    router = Router(position, seat)
    if mission and mission.territories:
        return _any(router, choices[0].count, work)
    routes = [router.route(each.territories, work // len(choices)) for each in choices]
    best = max(routes, key=lambda route: route.win)
    return replace(best, proven=all(route.proven for route in routes))


def _any(router: Router, count: int, work: int) -> Route:
    """The route to any so many territories."""
    if not count:
        return router.route((), work)
    judge = router.richest()
    forests = any_of(judge, count, work // 2)[:_SETS]
    routes = [router.route(forest, work // (2 * _SETS)) for forest in forests]
    weakest = sorted(judge.field.defenders, key=judge.field.toll)[:count]
    no_way = Route(tuple(weakest), {}, None, False, (), router.position, router.playable)
    return replace(max(routes, key=lambda route: route.win, default=no_way), proven=False)
