"""The `easy` player: a beginner's habits, with no looking ahead.

It trades at once, piles everything next to what it wants, and attacks whenever it has more.
"""

from collections.abc import Collection

from engine.board import (
    Done,
    Fortify,
    Invade,
    Move,
    Place,
    Position,
    attacks,
    capital_headway,
    capital_targets,
    fortifications,
    mission_targets,
    trades,
)

_LARGE = 20  # a stack that attacks an even match
_GARRISON = 7  # on its capital, and one more each round
_PATIENCE = 20  # rounds, after which it charges, so that no game stands off


def beginner(seen: Position) -> Move:
    seat, armies = seen.turn.seat, seen.armies
    if possible := trades(seen):
        return possible[0]
    steps = steps_to(seen, _wanted(seen))
    home = _capital_to_guard(seen)
    if seen.turn.to_place and home and armies[home] < _GARRISON + seen.round:
        return Place(seat, ((home, seen.turn.to_place),))
    if seen.turn.to_place:
        held, mission = seen.territories(seat), seen.seats[seat].mission
        if mission and len(held) >= mission.territories > 0:
            bare = [name for name in held if armies[name] < mission.armies_each]
            if bare:
                return Place(seat, tuple((name, 1) for name in bare[: seen.turn.to_place]))
        spearhead = min(held, key=lambda name: (not seen.enemies(name), steps[name], -armies[name]))
        return Place(seat, ((spearhead, seen.turn.to_place),))

    if seen.round > _PATIENCE and not seen.options.rounds and (charge := _charge(seen)):
        return charge

    def tempting(move: Invade) -> bool:
        ours, theirs = armies[move.source], armies[move.targets[0]]
        return ours > theirs + 1 or (ours >= _LARGE and ours > 0.8 * theirs)

    good = [move for move in attacks(seen) if tempting(move) and move.source != home]
    if good and seen.round != seen.options.rounds:  # in the last round, armies are the score
        return min(good, key=lambda move: (steps[move.targets[0]], armies[move.targets[0]]))
    march = bring_up(seen)
    return Done(seat) if isinstance(march, Fortify) and march.source == home else march


def _capital_to_guard(seen: Position) -> str | None:
    """Its own capital, unless one more would win, or so many stand there that they should march."""
    seat = seen.turn.seat
    if not seen.capitals or capital_headway(seen, seat).missing <= 1:
        return None
    home = seen.capitals[seat]
    return home if seen.owners[home] == seat and seen.armies[home] < 2 * _LARGE else None


def _charge(seen: Position) -> Invade | Fortify | None:
    """Throw its largest stack at the weakest rival's largest, whatever the odds."""
    seat, size = seen.turn.seat, seen.armies.__getitem__
    stack, target = max(seen.territories(seat), key=size), max(prey_of(seen), key=size)
    if min(size(stack), size(target)) < _LARGE:
        return None
    steps = steps_to(seen, [target])
    ahead = min(seen.enemies(stack), key=steps.__getitem__, default=stack)
    if steps[ahead] < steps[stack]:
        return Invade(seat, stack, (ahead,))
    ahead = min(seen.reachable(stack), key=steps.__getitem__, default=stack)
    return Fortify(seat, stack, ahead, size(stack) - 1) if steps[ahead] < steps[stack] else None


def prey_of(seen: Position) -> tuple[str, ...]:
    """The weakest rival's land."""
    return seen.territories(min(rivals_of(seen), key=seen.total_armies))


def _wanted(seen: Position) -> list[str]:
    """What the game's goal asks. Or else its first continent, and then the weakest rival's land."""
    seat = seen.turn.seat
    if seen.capitals:
        return list(capital_targets(seen, seat)[0].territories)
    if seen.seats[seat].mission:
        return list(mission_targets(seen, seat)[0].territories)
    if len(rivals_of(seen)) > 1 and not seen.reinforcements(seat).continents:
        held = set(seen.friendly_land(seat))
        lacking = (
            [name for name in continent.territories if name not in held]
            for continent in seen.map.continents
        )
        return min(
            filter(None, lacking), key=lambda names: sum(seen.armies[name] + 1 for name in names)
        )
    return list(prey_of(seen))


def bring_up(seen: Position) -> Fortify | Done:
    """End the turn by moving the largest idle stack towards the rivals, to join another."""
    rivals = [name for rival in rivals_of(seen) for name in seen.territories(rival)]
    steps = steps_to(seen, rivals)

    def use(move: Fortify) -> tuple[int, int, int]:
        return move.armies, -steps[move.target], seen.armies[move.target]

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
