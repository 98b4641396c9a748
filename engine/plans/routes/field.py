"""What a search needs to know of a position: who can fight, and what stands in their way."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from engine.board import Position
from engine.plans.routes.battles import battles_of
from engine.plans.routes.terrain import Terrain
from engine.rules import Rules

Path = tuple[str, ...]


@dataclass(frozen=True)
class Field(Terrain[str]):
    """The terrain of one seat's turn, in the whole armies that exact odds need."""

    stacks: Mapping[str, int]  # the most fighters first
    rules: Rules
    defenders: Mapping[str, int]  # on every territory that is not our side's
    garrison: int  # the armies that must stay in each territory taken

    def most(self, stack: str) -> int:
        return int(super().most(stack))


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
    return field_of(position, stacks, spare, receivers)


def field_of(
    position: Position,
    stacks: Mapping[str, int],
    spare: int,
    receivers: Collection[str],
    garrison: int = 1,
) -> Field:
    """The field of the seat to move, if these are its fighters."""
    map_, rules = position.map, position.options.rules
    friendly = set(position.friendly_land(position.turn.seat))
    defenders = {name: armies for name, armies in position.armies.items() if name not in friendly}
    tolls = {name: battles_of(rules).toll(armies) for name, armies in defenders.items()}
    return Field(
        map_.neighbours,
        map_.approaches,
        tolls,
        stacks,
        spare,
        receivers,
        rules,
        defenders,
        garrison,
    )
