"""The `easy` player: a beginner's habits, with no looking ahead.

It trades at once, piles everything next to what it wants, and attacks whenever it has more.
"""

from engine.board import Invade, Move, Place, Position, attacks, trades
from engine.players.defending import bring_up, steps_to

_LARGE = 20  # a stack that attacks an even match, so that no game stands off


def beginner(seen: Position) -> Move:
    seat, armies = seen.turn.seat, seen.armies
    if possible := trades(seen):
        return possible[0]
    steps = steps_to(seen, _wanted(seen))
    if seen.turn.to_place:
        held = seen.territories(seat)
        spearhead = min(held, key=lambda name: (not seen.enemies(name), steps[name], -armies[name]))
        return Place(seat, ((spearhead, seen.turn.to_place),))

    def tempting(move: Invade) -> bool:
        ours, theirs = armies[move.source], armies[move.targets[0]]
        return ours > theirs + 1 or (ours >= _LARGE and ours > 0.8 * theirs)

    good = [move for move in attacks(seen) if tempting(move)]
    if good:
        return min(good, key=lambda move: (steps[move.targets[0]], armies[move.targets[0]]))
    return bring_up(seen)


def _wanted(seen: Position) -> list[str]:
    """Its first continent, and after that the weakest rival's land."""
    seat = seen.turn.seat
    if len(seen.playing) > 2 and not seen.reinforcements(seat).continents:
        lacking = (
            [name for name in continent.territories if seen.owners[name] != seat]
            for continent in seen.map.continents
        )
        return min(lacking, key=lambda names: sum(seen.armies[name] + 1 for name in names))
    rivals = [rival for rival in seen.playing if rival != seat]
    return list(seen.territories(min(rivals, key=seen.total_armies)))
