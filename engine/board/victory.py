"""Who has won, and what a seat still needs in order to win."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

from engine.board.missions import Mission
from engine.board.position import Position, Victory, WonBy
from engine.errors import RiskError

_RIVAL_CAPITALS = {2: 1, 3: 2, 4: 2, 5: 3, 6: 3}  # by the seats dealt


@dataclass(frozen=True, slots=True)
class Headway:
    """How far along a seat is, in territories. It is there once `held` reaches `needed`."""

    held: int
    needed: int

    @property
    def missing(self) -> int:
        return max(0, self.needed - self.held)


@dataclass(frozen=True, slots=True)
class Targets:
    """One way to finish: take any `count` of these territories, which is often all of them."""

    territories: tuple[str, ...]
    count: int


def victory(position: Position, mover: int | None, turn_ends: bool) -> Victory | None:
    """The result, if the move that led to this position has ended the game.

    `mover` is the seat whose own move it was, or None for a skip or a resignation.
    """
    for won_by, way in _WAYS_TO_WIN.items():
        winner = way(position, mover, turn_ends)
        if winner is not None:
            order = sorted(ranking(position), key=lambda seat: not position.friends(seat, winner))
            return Victory(order[0], won_by, tuple(order))
    return None


def _last_one_in(position: Position, mover: int | None, turn_ends: bool) -> int | None:
    first, *others = position.playing
    return first if all(position.friends(first, other) for other in others) else None


def _mission_done(position: Position, mover: int | None, turn_ends: bool) -> int | None:
    if mover is None or position.seats[mover].mission is None:
        return None
    return None if mission_headway(position, mover).missing else mover


def _capitals_held(position: Position, mover: int | None, turn_ends: bool) -> int | None:
    if mover is None or not position.capitals:
        return None
    return None if capital_headway(position, mover).missing else mover


def _ahead_at_the_limit(position: Position, mover: int | None, turn_ends: bool) -> int | None:
    if turn_ends and position.round == position.options.rounds and position.last_of_round:
        return ranking(position)[0]
    return None


# Each gives a winner or None. Where one move wins in two ways, the earlier names the victory.
_WAYS_TO_WIN: dict[WonBy, Callable[[Position, int | None, bool], int | None]] = {
    WonBy.CONQUEST: _last_one_in,
    WonBy.MISSION: _mission_done,
    WonBy.CAPITALS: _capitals_held,
    WonBy.ROUNDS: _ahead_at_the_limit,
}


def ranking(position: Position) -> tuple[int, ...]:
    """Every seat, as a round limit would place it now.

    Most armies leads, then most territories, then the earlier in the order of play. Those who are
    out follow, the latest to go first. Sides are placed in that way by their sums, and then the
    seats within each.
    """
    went = {each.seat: place for place, each in enumerate(position.exits)}

    def standing(*seats: int) -> tuple[int, int, int]:
        land = [name for seat in seats for name in position.territories(seat)]
        last_out = 0 if land else max(went.get(seat, 0) for seat in seats)
        return sum(position.armies[name] for name in land), len(land), last_out

    sides = dict.fromkeys(map(position.side, position.order))
    ranked: list[int] = []
    for side in sorted(sides, key=lambda side: standing(*side), reverse=True):
        ranked += sorted(filter(side.__contains__, position.order), key=standing, reverse=True)
    return tuple(ranked)


def mission_headway(position: Position, seat: int) -> Headway:
    """How far along a seat's mission is.

    Continents count by their territories, with the nearest third where there is a choice.
    For a seat to put out, `held` is 0 and `needed` is what that seat has left.
    """
    mission = _mission_of(position, seat)
    held = position.territories(seat)
    if mission.territories:
        manned = sum(position.armies[name] >= mission.armies_each for name in held)
        return Headway(manned, mission.territories)
    choices = _mission_lands(position, mission)
    each = (Headway(len(lands.intersection(held)), len(lands)) for lands in choices)
    return min(each, key=lambda headway: headway.missing)


def mission_targets(position: Position, seat: int) -> tuple[Targets, ...]:
    """Each way in which a seat can finish its mission, the fewest conquests first.

    A mission with `armies_each` also needs those armies spread, even when nothing is left to take.
    """
    mission = _mission_of(position, seat)
    if mission.territories:
        others = tuple(name for name, owner in position.owners.items() if owner != seat)
        held = len(position.owners) - len(others)
        return (Targets(others, max(0, mission.territories - held)),)
    return _still_to_take(position, seat, _mission_lands(position, mission))


def capitals_needed(seats: int) -> int:
    """How many of the other capitals win, with one's own, among so many seats with no teams."""
    return _RIVAL_CAPITALS[seats]


def capital_headway(position: Position, seat: int) -> Headway:
    """How many capitals a seat's side holds that count towards winning, its own among them."""
    own, others, needed = _capitals_of(position, seat)
    taken = sum(position.friends(seat, position.owners[name]) for name in others)
    return Headway(position.friends(seat, position.owners[own]) + min(taken, needed), 1 + needed)


def capital_targets(position: Position, seat: int) -> tuple[Targets, ...]:
    """Each set of capitals that would win for a seat, the fewest conquests first."""
    own, others, needed = _capitals_of(position, seat)
    choices = combinations(others, needed)
    return _still_to_take(position, seat, ({own, *chosen} for chosen in choices))


def _mission_of(position: Position, seat: int) -> Mission:
    mission = position.seats[seat].mission
    if mission is None:
        secret = position.options.missions
        raise RiskError("That mission is secret." if secret else "This game has no missions.")
    return mission


def _capitals_of(position: Position, seat: int) -> tuple[str, list[str], int]:
    """A seat's own capital, the others, and how many of those it needs. A team needs them all."""
    if not position.capitals:
        raise RiskError("This game has no capitals.")
    own = position.capitals[seat]
    others = [name for name in position.capitals if name != own]
    needed = len(others) if position.options.teams else capitals_needed(len(position.seats))
    return own, others, needed


def _mission_lands(position: Position, mission: Mission) -> list[set[str]]:
    """Each set of territories that completes a mission of continents, or of putting a seat out."""
    if mission.put_out is not None:
        return [set(position.territories(mission.put_out))]
    named = [position.map.continent(name) for name in mission.continents]
    others = [each for each in position.map.continents if each.name not in mission.continents]
    return [
        {name for continent in (*named, *chosen) for name in continent.territories}
        for chosen in combinations(others, mission.other_continents)
    ]


def _still_to_take(
    position: Position, seat: int, choices: Iterable[set[str]]
) -> tuple[Targets, ...]:
    """What a side lacks of each choice, leaving out any that is another with more to take."""
    held = position.friendly_land(seat)
    lacking = [lands.difference(held) for lands in choices]
    least = dict.fromkeys(
        tuple(name for name in position.map.territories if name in lands)
        for lands in lacking
        if not any(other < lands for other in lacking)
    )

    def effort(names: tuple[str, ...]) -> tuple[int, int]:
        return len(names), sum(position.armies[name] for name in names)

    return tuple(Targets(names, len(names)) for names in sorted(least, key=effort))
