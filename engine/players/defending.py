"""The turn of a player who is away: it defends, and never attacks."""

from collections import Counter
from collections.abc import Collection

from engine.board import Done, Fortify, Move, Phase, Place, Position, fortifications, trades

_LOTS = 20  # armies are placed in at most so many lots


def stand_in(seen: Position) -> Move:
    """The next move, from any point in a turn. It trades only if it must."""
    seat = seen.turn.seat
    if seen.must_trade:
        return trades(seen)[0]
    if seen.turn.phase is Phase.PLACE:
        return Place(seat, _placing(seen))
    return bring_up(seen)


def bring_up(seen: Position) -> Fortify | Done:
    """End the turn by moving the largest idle stack towards the border that needs it most."""
    rivals = [name for rival in rivals_of(seen) for name in seen.territories(rival)]
    steps, need = steps_to(seen, rivals), _needs(seen)

    def use(move: Fortify) -> tuple[int, int, float]:
        return move.armies, -steps[move.target], need.get(move.target, 0) / seen.armies[move.target]

    useful = [move for move in fortifications(seen) if steps[move.target] < steps[move.source]]
    return max(useful, key=use) if useful else Done(seen.turn.seat)


def rivals_of(seen: Position) -> list[int]:
    """The seats still in the game that are against the seat to move."""
    return [seat for seat in seen.playing if not seen.friends(seen.turn.seat, seat)]


def steps_to(seen: Position, wanted: Collection[str]) -> dict[str, int]:
    """How many borders lie between each territory and the nearest of these."""
    steps, queue = dict.fromkeys(wanted, 0), list(wanted)
    for here in queue:
        for name in seen.map.approaches[here]:
            if name not in steps:
                steps[name] = steps[here] + 1
                queue.append(name)
    return {name: steps.get(name, len(seen.owners)) for name in seen.owners}


def _placing(seen: Position) -> tuple[tuple[str, int], ...]:
    """Each lot goes where the need is greatest for the armies that are there."""
    need = _needs(seen) or {seen.territories(seen.turn.seat)[0]: 1.0}
    shares: Counter[str] = Counter()
    left, lot = seen.turn.to_place, 1 + seen.turn.to_place // _LOTS
    while left:
        name = max(need, key=lambda name: need[name] / (seen.armies[name] + shares[name]))
        shares[name] += min(lot, left)
        left -= min(lot, left)
    return tuple(shares.items())


def _needs(seen: Position) -> dict[str, float]:
    """The territories worth defending, each with the force against it times what is at stake.

    They are those that guard a whole continent or, with none, the largest stack at the front.
    """
    seat, map_ = seen.turn.seat, seen.map
    whole = [
        each for partner in seen.side(seat) for each in seen.reinforcements(partner).continents
    ]
    coming: dict[int | None, int] = {each: seen.reinforcements(each).total for each in seen.playing}
    forces, guards = {}, {}
    for name in seen.friendly_land(seat):
        rivals = [each for each in seen.attackers(name) if seen.owners[each] in coming]
        if rivals:
            forces[name] = max(seen.armies[each] + coming[seen.owners[each]] for each in rivals)
            near = {map_.continent_of[each] for each in (name, *map_.neighbours[name])}
            if stake := sum(continent.bonus for continent in whole if continent in near):
                inside = map_.continent_of[name] in whole
                guards[name] = forces[name] * stake * (1.0 if inside else 0.5)
    own = [name for name in forces if seen.owners[name] == seat]
    if guards or not own:
        return guards
    return {max(own, key=seen.armies.__getitem__): 1.0}
