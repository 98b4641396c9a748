"""An opponent for the benchmark, which ranks exact routes by a rule of thumb."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.board import Continent, Move, Position, rising_worth
from engine.plans.routes.borders import quiet_moves
from engine.plans.routes.field import Field, with_armies_in_hand
from engine.plans.routes.route import WORK, Route, Router
from engine.plans.routes.search import MOST_PROVEN, easiest
from engine.plans.routes.viewpoint import after_trading
from engine.players.counsel import Aim

MOST_PROSPECTS = 4
_TURNS = 2.5  # for which a gain in reinforcements is expected to last
_FIXED_SET = 8  # what a set usually brings with `fixed`
_A_RIVAL_LESS = 10  # in armies
_THE_GAME = 200
_SPENT = 0.85  # the share of a stack that a sweep is expected to use up
_A_HELPER = 2  # a stack that only softens a target throws too few dice, and is left bare


_WITHIN_REACH = {Aim.ELIMINATE: 0.4, Aim.TAKE: 0.4, Aim.BREAK: 0.3, Aim.CARD: 0.5, Aim.GROUND: 0.6}


@dataclass(frozen=True)
class Prospect:
    aim: Aim
    route: Route
    continent: Continent | None  # to take or break
    rival: int | None  # to eliminate, or whose continent is broken
    worth: float  # the armies that trying is expected to gain


@dataclass(frozen=True)
class Outlook:
    prospects: tuple[Prospect, ...]  # the best first
    moves: tuple[Move, ...]  # towards the best or, with none, to end the turn; none out of turn


class _Idea(NamedTuple):
    aim: Aim
    targets: tuple[str, ...]
    prize: float  # in armies
    continent: Continent | None = None
    rival: int | None = None


def outlook(position: Position, seat: int, work: int = WORK) -> Outlook:
    """What the seat could do this turn, or else on its next."""
    router = Router(position, seat)
    trades, traded = after_trading(router.position)
    richest = with_armies_in_hand(traded) if trades else router.judge.field
    ideas = [idea for idea in _ideas(router, richest) if richest.conceivable(idea.targets)]
    in_all = sum(len(idea.targets) for idea in ideas)
    routes: dict[tuple[str, ...], Route] = {}
    found: list[Prospect] = []
    for idea in ideas:
        if idea.aim is Aim.GROUND and any(each.route.targets == idea.targets for each in found):
            continue
        if idea.targets not in routes:
            routes[idea.targets] = router.route(idea.targets, work * len(idea.targets) // in_all)
        route = routes[idea.targets]
        worth = _worth(router.position, richest, route, idea.prize)
        if route.win >= _WITHIN_REACH[idea.aim] and (worth > 0 or idea.aim is Aim.CARD):
            found.append(Prospect(idea.aim, route, idea.continent, idea.rival, worth))

    found.sort(key=lambda prospect: -prospect.worth)
    cards = [each for each in found if each.aim is Aim.CARD]  # the safest is always worth knowing
    others = [each for each in found if each.aim is not Aim.CARD][: MOST_PROSPECTS - len(cards)]
    best = tuple(others + cards)
    if best:
        return Outlook(best, best[0].route.moves)
    return Outlook((), quiet_moves(router.position) if router.playable else ())


def _ideas(router: Router, richest: Field) -> Iterator[_Idea]:
    position, judge = router.position, router.judge
    seat = position.turn.seat
    rivals = [rival for rival in position.playing if rival != seat]
    card = (_FIXED_SET if position.options.fixed else rising_worth(position.sets_traded)) / 3
    first = 0 if position.turn.conquests else card  # any conquest earns it

    for rival in rivals:
        prize = _A_RIVAL_LESS + card * len(position.hand(rival)) if rivals[1:] else _THE_GAME
        yield _Idea(Aim.ELIMINATE, position.territories(rival), first + prize, rival=rival)
        for continent in position.reinforcements(rival).continents:
            if name := easiest(judge, continent.territories):
                prize = _TURNS * continent.bonus / len(rivals)
                yield _Idea(Aim.BREAK, (name,), first + prize, continent, rival)
    for continent in position.map.continents:
        if missing := tuple(
            name for name in continent.territories if name in judge.field.defenders
        ):
            yield _Idea(Aim.TAKE, missing, first + _TURNS * continent.bonus, continent)
    if not position.turn.conquests and (name := easiest(judge, judge.field.defenders)):
        yield _Idea(Aim.CARD, (name,), card)
    if not rivals[1:]:
        theirs = position.territories(rivals[0])
        if sweep := max(
            (_sweep(richest, stack, theirs) for stack in richest.stacks), key=len, default=()
        ):
            yield _Idea(Aim.GROUND, sweep, first, rival=rivals[0])
        elif position.turn.conquests and (name := easiest(judge, theirs)):
            yield _Idea(Aim.GROUND, (name,), first, rival=rivals[0])


def _sweep(field: Field, stack: str, theirs: Collection[str]) -> tuple[str, ...]:
    """The weakest territories that a stack can expect to take one after another."""
    path, left = [stack], _SPENT * field.most(stack)

    def ways_on(here: str) -> list[str]:
        return [name for name in field.neighbours[here] if name in theirs and name not in path]

    while ways_on(path[-1]) and len(path) <= MOST_PROVEN:
        name = min(ways_on(path[-1]), key=lambda name: field.toll(name) + 2 * (not ways_on(name)))
        if (left := left - field.toll(name)) < 0:
            break
        path.append(name)
    return tuple(path[1:])


def _worth(position: Position, field: Field, route: Route, prize: float) -> float:
    """The armies that trying a route is expected to gain.

    A rival's loss counts in full against one rival, and is shared among more.
    """
    share = 1 / (len(position.playing) - 1)
    gain = cost = 0.0
    for name in route.sources:
        harm = share * (position.owners[name] is not None)
        gain += (1 + harm) * _TURNS / 3
        cost += field.toll(name) - 1 - harm * field.defenders[name]
    helpers = len(route.odds.fronts[0].order) - 1 if route.odds else 0
    return route.win * (prize + gain) - cost - _A_HELPER * helpers
