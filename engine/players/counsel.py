"""What `/plan` advises: the `hard` player's plans, each as a route with its exact chance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.board import Continent, Move, Position, Symbol, Trade
from engine.board.turns import with_seat
from engine.plans.routes import Garrisons, Route, way_to_win
from engine.plans.routes.forests import Forest
from engine.plans.routes.route import WORK, Router
from engine.plans.routes.search import MOST_PROVEN
from engine.plans.routes.viewpoint import in_turn
from engine.plans.routes.winning import might_win
from engine.players.advice import TurnPlan, plan_to_take, turn_plans
from engine.players.beginner import rivals_of
from engine.rules.cards import FULL_HAND

WITHIN_REACH = 0.25  # the least chance of another thing to try
_LIKELY = 0.5  # a sweep is shown as far as it has this chance; a win that has it, alone
_WINS = 0.999
_ON_THE_SIDE = WORK // 4  # for a route that was not asked for


class Aim(StrEnum):
    """What kind of gain a prospect is."""

    ELIMINATE = "eliminate"
    TAKE = "take"  # a continent
    BREAK = "break"  # a rival's continent
    CAPITAL = "capital"
    CARD = "card"
    GROUND = "ground"  # more territories


@dataclass(frozen=True)
class Prospect:
    """The first thing that a plan is after, and the way to it."""

    aim: Aim
    route: Route
    continent: Continent | None = None  # to take or break
    rival: int | None = None  # to put out, or whose continent or capital it is


@dataclass(frozen=True)
class Counsel:
    """The advice for one seat, for this turn or else its next."""

    seen: Position  # as the seat sees it, on that turn
    router: Router
    plans: tuple[TurnPlan, ...]  # the best first
    prospect: Prospect | None  # of the best plan, unless that attacks nothing
    finish: Route | Garrisons | None  # the way to a mission or the capitals, if one is near

    @property
    def quiet(self) -> TurnPlan:
        return _quiet(self.plans)

    @property
    def goes_for_the_win(self) -> bool:
        """Whether `finish` is the thing to do, in place of the best plan's prospect."""
        best, chance = self.plans[0], self.finish.win if self.finish else 0
        as_planned = best.win_after > _WINS and chance > best.success / 2
        return as_planned or chance > best.win_overall

    @property
    def moves(self) -> tuple[Move, ...]:
        """What to do now, up to the first attack or the end of the turn. None out of turn."""
        if self.finish and self.goes_for_the_win and self.finish.moves:
            return self.finish.moves
        if self.prospect:
            return self.prospect.route.moves
        return self.quiet.moves if self.router.playable else ()

    def others(self) -> list[Prospect]:
        """What the other plans are after, each by the route that asking for it by name gives."""
        if self.finish and self.goes_for_the_win and self.finish.win >= _LIKELY:
            return []
        listed = [self.prospect] if self.prospect and not self.goes_for_the_win else []
        first = len(listed)
        for plan in self.plans:
            if plan.steps:
                aim, targets, continent, rival = _idea(plan, self.seen)
                if all(_differs(prospect, aim, continent, rival) for prospect in listed):
                    route = self.router.route(targets, _ON_THE_SIDE)
                    listed.append(Prospect(aim, route, continent, rival))
        return [prospect for prospect in listed[first:] if prospect.route.win >= WITHIN_REACH]


class Verdict(NamedTuple):
    """A route of the player's own choosing, beside what else they could do."""

    plan: TurnPlan | None  # for its targets, after its preparation. None for a long shot
    quiet: TurnPlan
    best: TurnPlan


def counsel(position: Position, seat: int) -> Counsel:
    """It rests on what the seat can see. Give it `seen_by(None)` for what an onlooker could say."""
    router, seen = Router(position, seat), in_turn(position, seat)
    plans = turn_plans(seen)
    finish = way_to_win(position, seat, _ON_THE_SIDE) if might_win(router, seen) else None
    prospect = _prospect(plans[0], router, seen) if plans[0].steps else None
    return Counsel(seen, router, plans, prospect, finish)


def verdict(position: Position, seat: int, route: Route) -> Verdict:
    seen = in_turn(position, seat)
    plans, own = turn_plans(seen), seen.seats[seat]
    face_down = tuple(card for card in own.hand if card.symbol is Symbol.HIDDEN)
    own = replace(own, hand=route.ready.hand(seat) + face_down)
    ready = replace(route.ready, seats=with_seat(route.ready.seats, seat, own))
    return Verdict(plan_to_take(ready, route.targets), _quiet(plans), plans[0])


def _quiet(plans: tuple[TurnPlan, ...]) -> TurnPlan:
    return next(plan for plan in plans if not plan.steps)


def _differs(prospect: Prospect, aim: Aim, continent: Continent | None, rival: int | None) -> bool:
    if {prospect.aim, aim} <= {Aim.CARD, Aim.GROUND}:
        return False
    return (prospect.aim, prospect.continent, prospect.rival) != (aim, continent, rival)


class _Idea(NamedTuple):
    aim: Aim
    targets: tuple[str, ...]
    continent: Continent | None = None
    rival: int | None = None


def _prospect(plan: TurnPlan, router: Router, seen: Position) -> Prospect:
    aim, targets, continent, rival = _idea(plan, seen)
    forest = _before_more_cards(plan, seen)
    route = router.following(plan.preparation, forest, targets)
    if aim is Aim.ELIMINATE and len(rivals_of(seen)) == 1:  # it wins, so only its chance matters
        route = max(route, router.route(targets, _ON_THE_SIDE), key=lambda each: each.win)
    while aim is Aim.GROUND and route.win < _LIKELY and route.targets[1:]:
        route = router.following(plan.preparation, forest, route.targets[:-1])
    return Prospect(aim, route, continent, rival)


def _idea(plan: TurnPlan, position: Position) -> _Idea:
    """The greatest of a plan's gains."""
    taken = tuple(_before_more_cards(plan, position))
    for_a_card = position.options.cards and not (taken[1:] or position.turn.conquests)
    small = Aim.CARD if for_a_card else Aim.GROUND
    return next(_gains(plan, position, taken), _Idea(small, taken[:MOST_PROVEN]))


def _gains(plan: TurnPlan, position: Position, taken: tuple[str, ...]) -> Iterator[_Idea]:
    owners, held = position.owners, position.friendly_land(position.turn.seat)
    for rival in plan.eliminates:
        if set(theirs := position.territories(rival)) <= set(taken):
            yield _Idea(Aim.ELIMINATE, theirs, rival=rival)
    for name in taken:
        if name in position.capitals:
            yield _Idea(Aim.CAPITAL, (name,), rival=position.capitals.index(name))
    for continent in map(position.map.continent, plan.takes):
        missing = tuple(name for name in continent.territories if name not in held)
        if set(missing) <= set(taken):
            yield _Idea(Aim.TAKE, missing, continent)
    for name in taken:
        if (continent := position.map.continent_of[name]).name in plan.breaks:
            yield _Idea(Aim.BREAK, (name,), continent, owners[name])


def _before_more_cards(plan: TurnPlan, position: Position) -> Forest:
    """A plan's steps until an elimination forces a trade. Those after it count on the trade."""
    traded = sum(len(move.cards) for move in plan.preparation if isinstance(move, Trade))
    cards = len(position.hand(position.turn.seat)) - traded
    forest: Forest = {}
    for source, target in plan.steps:
        forest[target] = source
        loser = position.owners[target]
        if loser is not None and forest.keys() >= set(position.territories(loser)):
            cards += len(position.hand(loser))
            if cards > FULL_HAND:
                break
    return forest
