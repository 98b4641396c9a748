"""A game's way to win, in the terms of a batch of boards: players and territories by number."""

from dataclasses import dataclass, replace
from itertools import combinations

from engine.board import Mission, Position, capital_headway, fallback_mission, missions_for
from engine.players.layout import Layout

Lands = tuple[int, ...]


@dataclass(frozen=True)
class WinCondition:
    """The default is world conquest. A mission's `put_out` is a player here, not a seat."""

    turns_left: tuple[int, ...] = ()  # by player, under a round limit; this turn counts
    capitals: Lands = ()  # the players' own, and then those of the seats that are out
    capitals_needed: int = 0  # besides a player's own
    pack: tuple[Mission, ...] = ()  # what any player's mission may be
    known: tuple[int, Mission] | None = None  # the player who is looking, and its mission

    @property
    def garrison(self) -> int:
        """The armies that the player who is looking wants on each territory."""
        return self.known[1].armies_each if self.known else 1

    def winning_lands(self, player: int, layout: Layout) -> list[Lands]:
        """Each set of territories that would win for the player who is looking."""
        if self.capitals:
            others = self.capitals[:player] + self.capitals[player + 1 :]
            choices = combinations(others, self.capitals_needed)
            return [(self.capitals[player], *chosen) for chosen in choices]
        return continents_for(self.known[1], layout) if self.known else []


def goal_of(
    position: Position, layout: Layout, seats: tuple[int, ...], ending: bool, viewer: int | None
) -> WinCondition:
    """The goal as `viewer` knows it, for these players, in this turn or else as it ends."""
    goal, order = WinCondition(), position.order
    if limit := position.options.rounds:
        gone = order[: order.index(position.turn.seat) + ending]
        left = tuple(limit - position.round + (seat not in gone) for seat in seats)
        goal = replace(goal, turns_left=left)
    if position.capitals:
        every = (*seats, *(seat for seat in order if seat not in seats))
        capitals = tuple(layout.numbers[position.capitals[seat]] for seat in every)
        needed = capital_headway(position, seats[0]).needed - 1
        return replace(goal, capitals=capitals, capitals_needed=needed)

    def by_player(mission: Mission) -> Mission:
        if mission.put_out is None:
            return mission
        target = mission.put_out
        return (
            Mission(put_out=seats.index(target))
            if target in seats
            else fallback_mission(position.map)
        )

    if position.options.missions:
        pack = tuple(map(by_player, missions_for(len(order), position.map)))
        goal = replace(goal, pack=pack)
        if viewer in seats and (mission := position.seats[viewer].mission):
            goal = replace(goal, known=(seats.index(viewer), by_player(mission)))
    return goal


def continents_for(mission: Mission, layout: Layout) -> list[Lands]:
    """Each set of territories that completes a mission of continents. Other missions have none."""
    if not mission.continents:
        return []
    lands = dict(zip(layout.continent_names, layout.continents, strict=True))
    named = sum((lands.pop(name) for name in mission.continents), ())
    return [sum(more, named) for more in combinations(lands.values(), mission.other_continents)]
