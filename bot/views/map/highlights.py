"""What a map draws attention to: the latest changes, or a route that advice suggests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.board import Conquest, Position


@dataclass(frozen=True)
class Overlay:
    """Arrows, each from a territory to a neighbour, and the armies to place first."""

    arrows: Sequence[tuple[str, str]] = ()
    placing: Mapping[str, int] = field(default_factory=dict)

    @property
    def territories(self) -> set[str]:
        return {*self.placing, *(name for arrow in self.arrows for name in arrow)}


@dataclass(frozen=True)
class Changes:
    when: str = ""
    conquests: Sequence[Conquest] = ()
    counts: frozenset[str] = frozenset()  # the territories whose count is not what it was

    @property
    def taken(self) -> list[str]:
        return [conquest.territory for conquest in self.conquests]


def latest_changes(position: Position, since: int | None = None) -> Changes:
    """What this turn has changed so far; or, until it changes something, what the last did."""
    turn, last = position.turn, position.last_turn
    counts = {name for name, was in turn.armies_before.items() if position.armies[name] != was}
    if counts or turn.conquests:
        return Changes("this turn", turn.conquests, frozenset(counts))
    return Changes("last turn", last.conquests, frozenset(last.armies)) if last else Changes()
