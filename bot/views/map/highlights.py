"""What a map draws attention to: the latest changes, or a route that advice suggests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bot.views.map.palette import look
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
    """What this turn has changed so far; or, until it changes something, what the last did.

    For a seat, it is all that the others have done since it last played, until it plays again.
    """
    turn, earlier = position.turn, position.recaps[-1:]
    counts = {name for name, was in turn.armies_before.items() if position.armies[name] != was}
    when = "this turn" if counts or turn.conquests else "last turn"
    if when == "this turn":
        earlier = ()
    if since is not None and (since != turn.seat or earlier):
        others = tuple(takewhile(lambda recap: recap.seat != since, reversed(position.recaps)))
        if len(others) > len(earlier):
            has_played = len(others) < len(position.recaps)
            earlier = others[::-1]
            when = f"since {look(since).name} played" if has_played else "since the deal"
    conquests = [*(each for recap in earlier for each in recap.conquests), *turn.conquests]
    return Changes(when, conquests, frozenset(counts).union(*(recap.armies for recap in earlier)))
