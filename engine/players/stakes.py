"""What a seat stands to lose, and how to guard it: for `/plan defend`, and for the stand-in."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import log, prod
from typing import NamedTuple

from engine.board import Continent, Done, Move, Phase, Place, Position, fortifications, trades
from engine.odds import attack_odds
from engine.plans.routes import Threat, threats
from engine.plans.routes.viewpoint import after_trading, in_turn
from engine.players.advice import turn_plans
from engine.players.dangers import keep_chances, out_chance
from engine.rules import Attack, Territory

IN_DANGER = 0.1  # the least chance of being put out that comes before all else
_SAFE = 0.9  # a stake whose borders all hold with this chance leaves armies for the next
_AS_SAFE = 0.03  # the estimate can't tell chances this close apart
_LOTS = 20  # armies are placed in at most so many lots


class Stake(NamedTuple):
    """A capital, a continent, or else just the territories on its borders."""

    borders: tuple[Threat, ...]  # the likeliest to fall first
    capital: str = ""
    continent: Continent | None = None
    keeps: float | None = None  # an estimate that the continent lasts to the seat's next turn

    @property
    def is_named(self) -> bool:
        return bool(self.capital or self.continent)


@dataclass(frozen=True)
class Guard:
    out: float  # an estimate of the chance of being put out before the seat's next turn
    stakes: tuple[Stake, ...]  # the greatest first
    moves: tuple[
        Move, ...
    ]  # trades and a placing, or else a fortification. Out of turn, the next's
    out_after: float  # once they are made
    falls_after: Mapping[str, float]  # for each border that they change


def guard(position: Position, seat: int, only: Collection[str] = ()) -> Guard:
    """The borders of the seat's side, or `only` those that are or that shield these territories."""
    found = threats(position, seat)
    if only:
        shields = {each.territory for each in _borders(position, seat, only, found)}
        found = [each for each in found if each.territory in shields]
    stakes, out = tuple(_stakes(position, seat, found)), out_chance(position, seat)
    seen = in_turn(position, seat)
    at_risk = out >= IN_DANGER and not only
    trading, ready = after_trading(seen) if seen.must_trade or at_risk else ((), seen)
    if not stakes:
        return Guard(out, (), (), out, {})
    if ready.turn.phase is not Phase.PLACE:
        moves, changes = _fortifying(ready, stakes)
    elif at_risk:
        moves, changes = _last_stand(position, ready)
    elif only or stakes[0].is_named:
        moves, changes = _placing(ready, stakes)
    else:
        moves, changes = _as_hard_would(ready)
    armies = {name: count + changes.get(name, 0) for name, count in ready.armies.items()}
    falls = {
        each.territory: _falls(position, each, armies[each.territory])
        for each in found
        if each.territory in changes
    }
    after = out_chance(replace(position, armies=armies), seat)
    return Guard(out, stakes, (*trading, *moves), after, falls)


def stand_in(seen: Position) -> Move:
    """The next move for a player who is away. It trades only if it must, and never attacks."""
    if seen.must_trade:
        return trades(seen)[0]
    seat = seen.turn.seat
    stakes = tuple(_stakes(seen, seat, threats(seen, seat)))
    if seen.turn.phase is not Phase.PLACE:
        moves, _ = _fortifying(seen, stakes)
    elif stakes and stakes[0].is_named:
        moves, _ = _placing(seen, stakes)
    else:
        moves, _ = _last_stand(seen, seen)
    return moves[0] if moves else Done(seat)


def _stakes(position: Position, seat: int, found: Sequence[Threat]) -> Iterator[Stake]:
    """Capitals, its own first; continents, by the armies at risk; and the other borders."""
    held = (name for name in position.capitals if position.friends(seat, position.owners[name]))
    capitals = [
        Stake(_borders(position, seat, [name], found), capital=name)
        for name in sorted(held, key=lambda name: name != position.capitals[seat])
    ]
    keeps = keep_chances(position, seat)
    whole = [each for each in position.map.continents if each.name in keeps]
    continents = [
        Stake(_borders(position, seat, each.territories, found), "", each, keeps[each.name])
        for each in sorted(whole, key=lambda each: each.bonus * (keeps[each.name] - 1))
    ]
    named = [stake for stake in [*capitals, *continents] if stake.borders]
    yield from named
    if rest := tuple(each for each in found if all(each not in one.borders for one in named)):
        yield Stake(rest)


def _borders(
    position: Position, seat: int, lands: Collection[str], found: Sequence[Threat]
) -> tuple[Threat, ...]:
    """The threats to these territories, and to the outposts before those that face no rival."""
    faced = {each.territory for each in found}
    behind = [name for name in position.friendly_land(seat) if name in lands and name not in faced]
    near = {*lands, *(other for name in behind for other in position.map.approaches[name])}
    return tuple(each for each in found if each.territory in near)


def _falls(position: Position, threat: Threat, armies: int) -> float:
    force = position.armies[threat.source] + threat.coming
    attack = Attack(force, (Territory(armies),), position.options.rules)
    return attack_odds(attack).win if attack.fighters else 0.0


# Moves, and what they add to each territory.
Preparation = tuple[tuple[Move, ...], Mapping[str, int]]


def _place(ready: Position, shares: Mapping[str, int]) -> Preparation:
    return ((Place(ready.turn.seat, tuple(shares.items())),) if shares else ()), shares


def _placing(ready: Position, stakes: Sequence[Stake]) -> Preparation:
    """Each lot goes to the greatest stake that is not yet safe, where it helps that most."""
    shares: Counter[str] = Counter()
    worth_guarding = [stake for stake in stakes if stake.is_named] or stakes

    @cache
    def holds_with(threat: Threat, more: int) -> float:
        return max(1 - _falls(ready, threat, ready.armies[threat.territory] + more), 1e-12)

    def holds(threat: Threat, more: int = 0) -> float:
        return holds_with(threat, shares[threat.territory] + more)

    def safety(stake: Stake) -> float:
        return min(_SAFE, prod(map(holds, stake.borders)))

    left, size = ready.turn.to_place, 1 + ready.turn.to_place // _LOTS
    while lot := min(size, left):
        stake = next((each for each in worth_guarding if safety(each) < _SAFE), worth_guarding[0])
        gains = {each: log(holds(each, lot) / holds(each)) for each in stake.borders}
        shares[max(gains, key=gains.__getitem__).territory] += lot
        left -= lot
    return _place(ready, shares)


def _last_stand(position: Position, ready: Position) -> Preparation:
    """All on the largest of the stacks where that makes being put out least likely."""
    seat, due = ready.turn.seat, ready.turn.to_place

    def danger(name: str) -> float:
        armies = {**ready.armies, name: ready.armies[name] + due}
        return out_chance(replace(position, armies=armies), seat)

    dangers = {name: danger(name) for name in ready.territories(seat)}
    safest = (name for name in dangers if dangers[name] <= min(dangers.values()) + _AS_SAFE)
    return _place(ready, {max(safest, key=ready.armies.__getitem__): due} if due else {})


def _as_hard_would(ready: Position) -> Preparation:
    """With nothing to guard but ground, where the plan that attacks nothing places."""
    (plan,) = turn_plans(ready, most=1)
    placings = (move.armies for move in plan.preparation if isinstance(move, Place))
    return plan.preparation, dict(next(placings, ()))


def _fortifying(ready: Position, stakes: Sequence[Stake]) -> Preparation:
    """The largest stack behind the lines, to the weakest border of the greatest stake."""
    idle = [move for move in fortifications(ready) if not ready.attackers(move.source)]
    for stake in stakes:
        for threat in stake.borders:
            if move := next((each for each in idle if each.target == threat.territory), None):
                return (move,), {move.target: move.armies, move.source: -move.armies}
    return (), {}
