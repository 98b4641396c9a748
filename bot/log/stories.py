"""What mattered in a turn, gathered as its moves are played. All of it is public."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.log.events import Change
from engine.board import Conquest, Move, Outcome, Position, Trade, Turn


class Broken(NamedTuple):
    continent: str
    holder: int  # whom it paid


@dataclass(frozen=True, slots=True)
class Story:
    turn: int
    seat: int
    after_entry: int  # the entry that began the turn
    conquests: tuple[Conquest, ...] = ()
    repulsed: tuple[str, ...] = ()  # territories that were attacked and have held
    won: tuple[str, ...] = ()  # continents, for the seat's side
    broken: tuple[Broken, ...] = ()
    sets: tuple[int, ...] = ()  # what each paid
    absence: Change | None = None  # why the stand-in finished it
    ending: Move | None = None  # the move that ended it, or the game

    @classmethod
    def of(cls, turn: Turn, after_entry: int) -> "Story":
        return cls(turn.number, turn.seat, after_entry)

    def after(self, move: Move, outcome: Outcome, before: Position, after: Position) -> "Story":
        story = self
        if outcome.exchange:
            story = replace(story, sets=(*self.sets, outcome.exchange.armies))
        if isinstance(outcome.undone, Trade):
            story = replace(story, sets=self.sets[:-1])
        if outcome.fight:
            story = story._after_attack(outcome.fight.targets, outcome.conquests, before, after)
        if outcome.started or outcome.winner is not None:
            story = replace(story, ending=move)
        return story

    def _after_attack(
        self,
        targets: tuple[str, ...],
        conquests: tuple[Conquest, ...],
        before: Position,
        after: Position,
    ) -> "Story":
        attacked = dict.fromkeys((*self.repulsed, *targets[: len(conquests) + 1]))
        won, broken = self.won, self.broken
        for continent in dict.fromkeys(after.map.continent_of[c.territory] for c in conquests):
            if (holder := before.holder(continent)) is not None:
                broken += (Broken(continent.name, holder),)
            if after.holder(continent) is not None:
                won += (continent.name,)
        return replace(
            self,
            conquests=self.conquests + conquests,
            repulsed=tuple(name for name in attacked if after.owners[name] != self.seat),
            won=won,
            broken=broken,
        )


class Notice(NamedTuple):
    """Something that a seat's player is to be told by name: their time ran out, or they are out."""

    entry: int
    seat: int
    absence: Change | None = None  # None: they were put out
    misses: int = 0


def notices_of(entry: int, outcome: Outcome) -> list[Notice]:
    return [Notice(entry, beaten.seat) for beaten in outcome.eliminations]
