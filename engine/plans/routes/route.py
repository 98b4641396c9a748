"""The best way to take some territories on a board: its chance, its plan and its first moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from engine.board import Exchange, Invade, Move, MoveIn, Phase, Place, Position, Trade, apply
from engine.plans.advice import PlanOdds, plan_odds
from engine.plans.routes.field import as_they_stand, with_armies_in_hand
from engine.plans.routes.forests import Forest, branches, pruned
from engine.plans.routes.judging import ForestScorer
from engine.plans.routes.search import BestForest, search
from engine.plans.routes.viewpoint import after_trading, own_turn
from engine.plans.values import MAX_STACKS, Front, Plan, Stack, Target
from engine.rules import Territory

WORK = 250_000  # for one question, in the judge's units
_WORTH_IT = 1.01  # cards, or a second stack, are spent only to multiply the chance by more


@dataclass(frozen=True, eq=False)
class Route:
    targets: tuple[str, ...]  # those asked for that are not yet held
    sources: Mapping[str, str]  # each territory to take, and the one that it is attacked from
    odds: PlanOdds | None  # labelled with territories; None if there is nothing to do, or no way
    proven: bool  # no sharing of the targets among the stacks beside them, as trees, is better
    preparation: tuple[MoveIn | Trade | Place, ...]  # the moves before the first attack
    ready: Position  # once they are made
    playable: bool  # false if it is another's turn, or there are armies to place that it leaves out
    exchanges: tuple[Exchange, ...] = ()  # what each of its trades brings
    other_win: float | None = None  # without its trade, or with the one that it passes up

    @property
    def win(self) -> float:
        return self.odds.win if self.odds else float(not self.targets)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """What to do now, up to the first attack. After that, ask again."""
        if not (self.odds and self.playable):
            return ()
        first = self.odds.fronts[0]
        attack = Invade(self.ready.turn.seat, first.order[0].label, (first.first_target.label,))
        return (*self.preparation, attack)


def best_route(
    position: Position, seat: int, targets: Iterable[str], in_hand: bool = True, work: int = WORK
) -> Route:
    """The seat's best way to hold all of `targets` by the end of this turn, or else of its next.

    With `in_hand` it trades and places too, and without it the stacks fight as they stand.
    """
    wanted = tuple(targets)
    position.map.check_has(*wanted)
    return Router(position, seat, in_hand).route(wanted, work)


class Router:
    """One seat's routes in one position. Their searches have their curves in common."""

    def __init__(self, position: Position, seat: int, in_hand: bool = True) -> None:
        self.position = own_turn(position, seat)
        due = self.position.turn.phase is Phase.PLACE
        self._placing = due and in_hand
        self.playable = position.turn.seat == seat and (in_hand or not due)
        self._standing = ForestScorer(as_they_stand(self.position))
        self.judge = (
            ForestScorer(with_armies_in_hand(self.position)) if self._placing else self._standing
        )

    def route(self, wanted: Iterable[str], work: int) -> Route:
        position, judge, wanted = self.position, self.judge, set(wanted)
        targets = tuple(name for name in judge.field.defenders if name in wanted)
        nothing = Route(targets, {}, None, True, (), position, self.playable)
        if not targets:
            return nothing
        if not self._placing:
            return _moving_in(nothing, judge, search(judge, targets, work))
        if position.turn.advance:  # an elimination has brought cards, and trading fixes the move
            work //= 2
            moved = _moving_in(nothing, self._standing, search(self._standing, targets, work))
            return _trading(moved, ForestScorer(with_armies_in_hand(moved.ready)), work)
        return _trading(nothing, judge, work)

    def following(
        self, preparation: Iterable[Move], forest: Forest, wanted: Iterable[str]
    ) -> Route:
        """Somebody else's way to `wanted`, with its exact chance. Other branches are left out."""
        targets = tuple(wanted)
        start = Route(targets, {}, None, False, (), self.position, self.playable)
        moves = (move for move in preparation if isinstance(move, MoveIn | Trade | Place))
        route, forest = _prepared(start, *moves), pruned(forest, targets)
        return replace(route, sources=forest, odds=_odds(route.ready, forest))

    def richest(self) -> ForestScorer:
        """The judge for when every set that may be has been traded."""
        trades, traded = after_trading(self.position)
        return ForestScorer(with_armies_in_hand(traded)) if trades else self.judge


def _moving_in(start: Route, judge: ForestScorer, found: BestForest) -> Route:
    advance, shares = start.ready.turn.advance, judge.shares(found.forest)
    if advance and shares:
        armies = advance.least + shares.get(advance.target, 0)
        if armies != start.ready.armies[advance.target]:
            start = _prepared(start, MoveIn(start.ready.turn.seat, armies))
    return _attacking(start, found)


def _trading(start: Route, judge: ForestScorer, work: int) -> Route:
    """The better of keeping the cards and trading them, where there is a choice."""
    position = start.ready
    if not after_trading(position)[0]:
        return _placing(start, judge, search(judge, start.targets, work, [dict(start.sources)]))
    kept = search(judge, start.targets, work // 2, [dict(start.sources)])
    trades, after = after_trading(position, bonus_for=set(kept.forest.values()))
    if position.must_trade:  # one set at a time, since a second may be a choice
        start = replace(_prepared(start, trades[0]), sources=kept.forest)
        return _trading(start, ForestScorer(with_armies_in_hand(start.ready)), work // 2)
    richer = ForestScorer(with_armies_in_hand(after))
    found = search(richer, start.targets, work // 2, [kept.forest])
    traded = _placing(_prepared(start, *trades), richer, found)
    untraded = _placing(start, judge, kept)
    if traded.win > untraded.win * _WORTH_IT:
        return replace(traded, other_win=untraded.win)
    return replace(untraded, other_win=traded.win)


def _placing(start: Route, judge: ForestScorer, found: BestForest) -> Route:
    if shares := judge.shares(found.forest):
        start = _prepared(start, Place(start.ready.turn.seat, tuple(shares.items())))
    return _attacking(start, found)


def _prepared(route: Route, *moves: MoveIn | Trade | Place) -> Route:
    ready, exchanges = route.ready, route.exchanges
    for move in moves:
        ready, outcome = apply(ready, move)
        exchanges += (outcome.exchange,) if outcome.exchange else ()
    return replace(route, preparation=route.preparation + moves, ready=ready, exchanges=exchanges)


def _attacking(start: Route, found: BestForest) -> Route:
    """The forest as a plan. Its riskiest front goes first, so that a failure costs least."""
    if not found.forest:
        return replace(start, sources={}, odds=None, proven=found.proven)
    odds = _odds(start.ready, found.forest)
    ranked = sorted(odds.fronts, key=lambda each: (each.win, each.order[0].label))
    odds = PlanOdds(Plan(tuple(each.front for each in ranked), odds.plan.rules), tuple(ranked))
    route = replace(start, sources=found.forest, odds=odds, proven=found.proven)
    return _with_help(route) if len(route.targets) == 1 else route


def _odds(position: Position, forest: Forest) -> PlanOdds:
    """A front for each tree, in the forest's order."""
    beyond, armies = branches(forest), position.armies

    def targets(source: str) -> tuple[Target, ...]:
        names = sorted(beyond.get(source, ()))
        return tuple(Target(Territory(armies[name]), targets(name), label=name) for name in names)

    stacks = (name for name in beyond if name not in forest)
    fronts = (Front((Stack(armies[name], label=name),), targets(name)) for name in stacks)
    return plan_odds(Plan(tuple(fronts), position.options.rules))


def _with_help(alone: Route) -> Route:
    """The route to one territory, with every stack beside it joining in if that is better."""
    position, (target,) = alone.ready, alone.targets
    stacks = [
        Stack(position.armies[name], label=name)
        for name in position.map.approaches[target]
        if position.owners[name] == position.turn.seat and position.armies[name] > 1
    ]
    if len(stacks) < 2 or alone.win * _WORTH_IT >= 1:
        return alone
    largest = sorted(stacks, key=lambda stack: -stack.armies)[:MAX_STACKS]
    front = Front(tuple(largest), (Target(Territory(position.armies[target]), label=target),))
    odds = plan_odds(Plan((front,), position.options.rules))
    if odds.win <= alone.win * _WORTH_IT:
        return alone
    return replace(alone, sources={target: odds.fronts[0].order[0].label}, odds=odds)
