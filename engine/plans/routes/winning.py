"""The best way to win this turn, by a mission or by capitals."""

from dataclasses import replace

from engine.board import Position, Targets, capital_targets, mission_targets
from engine.plans.routes.counts import any_of
from engine.plans.routes.garrisons import Garrisons, best_garrisons
from engine.plans.routes.route import WORK, Route, Router

_CHOICES = 3  # of continents or capitals, the cheapest, whose routes are searched
_SETS = 2  # of territories, whose routes are searched for a mission that any will do for


def way_to_win(position: Position, seat: int, work: int = WORK) -> Route | Garrisons:
    """The seat's best way found to its mission, or to the capitals, this turn or else its next.

    It is `proven` only if the route to every choice of continents or capitals is.
    """
    mission = position.seats[seat].mission
    if mission and mission.armies_each > 1:
        return best_garrisons(position, seat, mission.territories, work)
    router = Router(position, seat)
    if mission and mission.territories:
        return _any(router, _choices(position, seat)[0].count, work)
    field, choices = router.richest().field, _choices(position, seat)
    cheapest = sorted(choices, key=lambda each: field.cost(each.territories))
    likely = [each for each in cheapest if field.conceivable(each.territories)]
    tried = (likely or cheapest)[:_CHOICES]
    routes = [router.route(each.territories, work // len(tried)) for each in tried]
    best = max(routes, key=lambda route: route.win)
    return replace(best, proven=len(tried) == len(choices) and all(each.proven for each in routes))


def might_win(router: Router, position: Position) -> bool:
    """Whether the seat to move has a mission or capitals, and the armies for a search to pay."""
    seat = position.turn.seat
    if not (position.capitals or position.seats[seat].mission):
        return False
    field = router.richest().field
    return any(
        field.conceivable(each.territories)
        if each.count == len(each.territories)
        else sum(field.stacks.values()) + field.spare >= 2 * each.count - 1
        for each in _choices(position, seat)
    )


def _choices(position: Position, seat: int) -> tuple[Targets, ...]:
    return (capital_targets if position.capitals else mission_targets)(position, seat)


def _any(router: Router, count: int, work: int) -> Route:
    """The route to any so many territories."""
    if not count:
        return router.route((), work)
    judge = router.richest()
    forests = any_of(judge, count, work // 2)[:_SETS]
    routes = [router.route(forest, work // (2 * _SETS)) for forest in forests]
    weakest = sorted(judge.field.defenders, key=judge.field.tolls.__getitem__)[:count]
    no_way = Route(tuple(weakest), {}, None, False, (), router.position, router.playable)
    return replace(max(routes, key=lambda route: route.win, default=no_way), proven=False)
