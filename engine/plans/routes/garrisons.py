"""A way to hold so many territories with two armies on each, by the end of one turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod

from engine.board import Fortify, Invade, Move, MoveIn, Phase, Place, Position, apply
from engine.plans.routes.counts import any_of
from engine.plans.routes.field import Field, Path, field_of
from engine.plans.routes.forests import Forest
from engine.plans.routes.judging import ForestScorer
from engine.plans.routes.viewpoint import after_trading, own_turn

GARRISON = 2
_DONORS = 2  # the stacks that are tried as the one to fortify from


@dataclass(frozen=True)
class Garrisons:
    """Each stack attacks along one path, and two armies stay out of every battle."""

    win: float  # exact for this plan; 0 if none was found
    ready: Position  # once the preparation is made
    preparation: tuple[Move, ...] = ()
    paths: tuple[Path, ...] = ()  # each from its stack
    fortify: Fortify | None = None  # it mans the last territory
    playable: bool = True  # false if it is another's turn

    @property
    def proven(self) -> bool:
        """Only a plan that throws no dice is known to be the best."""
        return bool(self.win) and not self.paths

    def keep(self, stack: str) -> int:
        return GARRISON + bool(self.fortify and self.fortify.source == stack)

    @property
    def moves(self) -> tuple[Move, ...]:
        """What to do now, up to the first attack. After that, ask again."""
        if not self.playable:
            return ()
        if not self.paths:
            return (*self.preparation, *filter(None, [self.fortify]))
        stack, target, *_ = self.paths[0]
        attack = Invade(self.ready.turn.seat, stack, (target,), self.keep(stack))
        return (*self.preparation, attack)


def best_garrisons(position: Position, seat: int, count: int, work: int) -> Garrisons:
    """The best way found to have two armies on each of `count` territories."""
    start = own_turn(position, seat)
    openings = list(_openings(start))
    found = (plan for opening in openings for plan in _plans(opening, count, work // len(openings)))
    best = max(found, key=lambda plan: plan.win, default=Garrisons(0.0, start))
    return replace(best, playable=position.turn.seat == seat)


def _openings(position: Position) -> Iterator[Garrisons]:
    """Every set traded; or, after a conquest, with two, three or one left behind."""
    advance = position.turn.advance
    if position.turn.phase is Phase.PLACE or not advance:
        trades, traded = after_trading(position)
        yield Garrisons(0.0, traded, trades)
        return
    for armies in dict.fromkeys(max(advance.least, advance.most - more) for more in (1, 2, 0)):
        if armies == position.armies[advance.target]:
            yield Garrisons(0.0, position)
        else:
            move = MoveIn(position.turn.seat, armies)
            yield Garrisons(0.0, apply(position, move)[0], (move,))


def _plans(opening: Garrisons, count: int, work: int) -> Iterator[Garrisons]:
    """An army placed on a bare territory is sure, so that comes first. Conquests do the rest."""
    position, seat = opening.ready, opening.ready.turn.seat
    held = position.territories(seat)
    bare = [name for name in held if position.armies[name] < GARRISON]
    bare.sort(key=lambda name: len(position.reachable(name)))  # the others could be fortified
    lacking = max(0, count - len(held) + len(bare))
    manned = dict.fromkeys(bare[: min(lacking, position.turn.to_place)], 1)
    lacking -= len(manned)
    if not lacking:
        yield replace(_placed(opening, manned), win=1.0)
        return
    fortifications = _fortifications(position, bare[len(manned) :])
    for fortify in [*fortifications, None]:
        plan = replace(opening, fortify=fortify)
        if conquests := lacking - bool(fortify):
            judge = ForestScorer(_field(plan, manned))
            for forest in any_of(judge, conquests, work // (1 + _DONORS), forks=False)[:1]:
                yield _attacking(plan, manned, judge, forest)
        else:
            yield replace(_placed(plan, manned), win=1.0)


def _fortifications(position: Position, bare: list[str]) -> list[Fortify]:
    """One army to a bare territory, from the stacks that would miss it least."""
    seat, armies = position.turn.seat, position.armies
    donors = [name for name in position.territories(seat) if armies[name] > GARRISON]
    donors.sort(key=lambda name: (bool(position.enemies(name)), armies[name]))
    return [
        Fortify(seat, source, targets[0], 1)
        for source in donors
        if (targets := [name for name in position.reachable(source) if name in bare])
    ][:_DONORS]


def _field(plan: Garrisons, manned: Mapping[str, int]) -> Field:
    position, seat = plan.ready, plan.ready.turn.seat
    spare = position.turn.to_place - len(manned)
    fighters = {
        name: position.armies[name] + manned.get(name, 0) - plan.keep(name)
        for name in position.territories(seat)
        if position.enemies(name)
    }
    able = sorted(
        (name for name in fighters if fighters[name] + spare > 0), key=fighters.__getitem__
    )
    stacks = {name: fighters[name] for name in reversed(able)}
    receivers = frozenset(stacks if spare else ())
    return field_of(position, stacks, spare, receivers, GARRISON)


def _attacking(
    plan: Garrisons, manned: Mapping[str, int], judge: ForestScorer, way: Forest
) -> Garrisons:
    """The riskiest path goes first, so that a failure costs least."""
    shares, onward = judge.shares(way), {source: name for name, source in way.items()}
    chances = {
        stack: float(judge.curve(shape)[judge.field.stacks[stack] + shares.get(stack, 0)])
        for stack, shape in judge.shapes(way).items()
    }

    def path(name: str) -> Path:
        return (name, *path(onward[name])) if name in onward else (name,)

    placing = {name: manned.get(name, 0) + shares.get(name, 0) for name in [*manned, *shares]}
    paths = tuple(map(path, sorted(chances, key=chances.__getitem__)))
    return replace(_placed(plan, placing), win=prod(chances.values()), paths=paths)


def _placed(plan: Garrisons, placing: Mapping[str, int]) -> Garrisons:
    if not placing:
        return plan
    move = Place(plan.ready.turn.seat, tuple(placing.items()))
    return replace(plan, ready=apply(plan.ready, move)[0], preparation=(*plan.preparation, move))
