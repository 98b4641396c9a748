"""Defence: how likely each border is to fall, and where idle armies should go."""

from dataclasses import dataclass

from engine.board import Done, Fortify, Move, Phase, Place, Position, apply, fortifications
from engine.board.turns import check_playing
from engine.odds import attack_odds
from engine.plans.routes.viewpoint import after_trading
from engine.rules import Attack, Territory


@dataclass(frozen=True)
class Threat:
    territory: str
    source: str  # the rival's territory that could attack it with most
    coming: int  # that rival's reinforcements, all placed there; a trade is not counted
    falls: float


def threats(position: Position, seat: int) -> list[Threat]:
    """The threat to each of a seat's territories beside a rival, the likeliest to fall first."""
    check_playing(position, seat)
    turn, armies = position.turn, position.armies
    coming: dict[int | None, int] = {
        rival: turn.to_place if rival == turn.seat else position.reinforcements(rival).total
        for rival in position.playing
    }
    found = []
    for name in position.territories(seat):
        strength = {
            source: armies[source] + coming[position.owners[source]]
            for source in position.attackers(name)
            if position.owners[source] in coming
        }
        if strength:
            source = max(strength, key=strength.__getitem__)
            attack = Attack(strength[source], (Territory(armies[name]),), position.options.rules)
            falls = attack_odds(attack).win if attack.fighters else 0.0
            found.append(Threat(name, source, strength[source] - armies[source], falls))
    return sorted(found, key=lambda threat: -threat.falls)


def quiet_moves(position: Position) -> tuple[Move, ...]:
    """The moves of a seat with no attack worth making: place, or else fortify or finish."""
    seat = position.turn.seat
    need = _needs(position)
    if position.turn.phase is Phase.PLACE:
        trades = after_trading(position)[0] if position.must_trade else ()
        for trade in trades:
            position, _ = apply(position, trade)
        due = position.turn.to_place
        return (*trades, Place(seat, ((max(need, key=need.__getitem__), due),))) if due else ()

    def use(move: Fortify) -> float:
        return move.armies * (need.get(move.target, 0) - need[move.source])

    # Armies that face a rival stay where they are.
    idle = [move for move in fortifications(position) if need[move.source] < 1]
    return (max((move for move in idle if use(move) > 0), key=use, default=Done(seat)),)


def _needs(position: Position) -> dict[str, float]:
    """How much use armies are on each territory: 1 or more beside a rival, and less farther off.

    Most of all they guard a whole continent, and next they join a large stack.
    """
    seat, map_ = position.turn.seat, position.map
    whole = position.reinforcements(seat).continents
    need = {}
    for threat in threats(position, seat):
        name = threat.territory
        guarded = {map_.continent_of[each] for each in (name, *map_.neighbours[name])}
        bonus = sum(continent.bonus for continent in whole if continent in guarded)
        need[name] = 1 + bonus * threat.falls + position.armies[name] / position.total_armies(seat)
    enemies = [each for each in position.playing if not position.friends(seat, each)]
    rivals = [name for name, owner in position.owners.items() if owner in enemies]
    distance = dict.fromkeys(rivals, 0)
    for here in rivals:
        for name in map_.neighbours[here]:
            if name not in distance:
                distance[name] = distance[here] + 1
                rivals.append(name)
    far = len(map_.territories)
    return {
        name: need.get(name, 1 / distance.get(name, far)) for name in position.territories(seat)
    }
