"""What a search needs to know of a position: who can fight, and what stands in their way."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from engine.board import Map, Position
from engine.rules import Rules

Path = tuple[str, ...]


@dataclass(frozen=True)
class Field:
    """The stacks, the defenders and the spare armies of one seat's turn.

    Spare armies are those still to place, or those who may either move in or stay behind.
    """

    map: Map
    rules: Rules
    defenders: Mapping[str, int]  # on every territory that is not our side's
    stacks: Mapping[str, int]  # the fighters on each of ours that could attack, most first
    spare: int
    receivers: Collection[str]  # the stacks that may be given spare armies
    garrison: int = 1  # the armies that must stay in each territory taken

    @property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        return self.map.neighbours

    def most(self, stack: str) -> int:
        """Its fighters, if it is given all that it may be."""
        return self.stacks[stack] + self.spare * (stack in self.receivers)

    def toll(self, territory: str) -> float:
        """Roughly the armies that taking it uses up, with the one that stays."""
        dearer = self.rules.defence_dice >= self.rules.attack_dice
        return 0.6 + self.defenders[territory] * (1.6 if dearer else 0.85)

    def conceivable(self, targets: Collection[str]) -> bool:
        """Whether the stacks beside the targets and the largest other are worth a search."""
        beside = {name for target in targets for name in self.map.approaches[target]}
        near = sum(fighters for name, fighters in self.stacks.items() if name in beside)
        far = max((each for name, each in self.stacks.items() if name not in beside), default=0)
        return near + far + self.spare >= 0.8 * sum(map(self.toll, targets))

    def paths(
        self, starts: Mapping[str, float], through: Collection[str], backwards: bool = False
    ) -> Iterator[tuple[float, Path]]:
        """The cheapest path to each of `through`, nearest first. Each start has its own cost.

        `backwards`, each path is one that could be fought from its end to its start.
        """
        onwards = self.map.approaches if backwards else self.neighbours
        queue: list[tuple[float, Path]] = [(cost, (name,)) for name, cost in starts.items()]
        heapify(queue)
        reached = set(starts)
        while queue:
            cost, path = heappop(queue)
            if len(path) > 1:
                yield cost, path
            for name in onwards[path[-1]]:
                if name in through and name not in reached:
                    reached.add(name)
                    heappush(queue, (cost + self.toll(name), (*path, name)))


def as_they_stand(position: Position) -> Field:
    """The field of the seat to move, with nothing placed.

    After a conquest, the number that moves in is still to be chosen.
    """
    advance = position.turn.advance
    if advance is None:
        return _field(position, position.armies, 0, ())
    armies = {**position.armies, advance.source: 1, advance.target: advance.least}
    return _field(position, armies, advance.most - advance.least, (advance.source, advance.target))


def with_armies_in_hand(position: Position) -> Field:
    held = position.territories(position.turn.seat)
    return _field(position, position.armies, position.turn.to_place, held)


def _field(
    position: Position, armies: Mapping[str, int], spare: int, receivers: Collection[str]
) -> Field:
    seat = position.turn.seat
    receivers = frozenset(receivers if spare else ())
    able = [
        name
        for name in position.territories(seat)
        if position.enemies(name) and (armies[name] > 1 or name in receivers)
    ]
    stacks = {name: armies[name] - 1 for name in sorted(able, key=lambda name: -armies[name])}
    rules = position.options.rules
    return Field(position.map, rules, defenders_in(position), stacks, spare, receivers)


def defenders_in(position: Position) -> dict[str, int]:
    """The armies on each territory that the seat to move may attack."""
    friendly = set(position.friendly_land(position.turn.seat))
    return {name: armies for name, armies in position.armies.items() if name not in friendly}
