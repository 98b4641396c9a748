"""A game at one moment, and what can be read off it. Seats are numbered from 0, as they joined."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine.board.cards import Card, Deck, hidden
from engine.board.map import Continent, Map
from engine.board.missions import Mission
from engine.board.moves import Move
from engine.board.options import Options
from engine.errors import RiskError
from engine.rules import Attack, Territory
from engine.rules.cards import FULL_HAND

NEUTRAL = None  # the owner of armies that only defend
_MOST_OFFERS = 6
_MOST_LISTED = 24  # names in an error, which must fit a message on any map


class Phase(StrEnum):
    PLACE = "place"  # and trade; again after an elimination that brings six cards
    ATTACK = "attack"  # or end the turn, with or without fortifying
    OVER = "over"


class WonBy(StrEnum):
    CONQUEST = "conquest"  # the last side in the game, however the others went
    ROUNDS = "rounds"
    MISSION = "mission"
    CAPITALS = "capitals"


@dataclass(frozen=True, slots=True)
class Victory:
    """The result of a game."""

    winner: int  # with teams, the first of the side that won
    won_by: WonBy
    order: tuple[int, ...]  # every seat as it finished, the winner first and partners together


@dataclass(frozen=True, slots=True)
class Exit:
    """A seat's going out of the game."""

    seat: int
    by: int | None  # who put it out; None if it resigned or was skipped once too often
    turn: int


@dataclass(frozen=True, slots=True)
class Reinforcements:
    """The armies that a turn starts with, and why."""

    territories: int  # how many are held
    continents: tuple[Continent, ...]  # held whole, or with partners and paid to this seat

    @property
    def for_territories(self) -> int:
        return max(3, self.territories // 3)

    @property
    def total(self) -> int:
        return self.for_territories + sum(continent.bonus for continent in self.continents)


@dataclass(frozen=True, slots=True)
class Conquest:
    source: str
    territory: str
    seat: int
    loser: int | None


@dataclass(frozen=True, slots=True)
class Losses:
    """What a seat has lost in defence since its last turn ended."""

    armies: int = 0
    territories: tuple[Conquest, ...] = ()


@dataclass(frozen=True, slots=True)
class Seat:
    hand: tuple[Card, ...] = field(default=(), repr=False)
    out: bool = False
    skips: int = 0  # running
    losses: Losses = Losses()
    # Both are None in a game without missions, and to whoever may not see them.
    mission: Mission | None = field(default=None, repr=False)  # as it stands now
    dealt_mission: Mission | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Advance:
    """The latest conquest, while the number that moved in can still be changed."""

    source: str
    target: str
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Turn:
    """One seat's go. Every go has its own number, from 1."""

    number: int
    seat: int
    reinforcements: Reinforcements
    to_place: int
    armies_before: Mapping[str, int] = field(repr=False)  # the board as the turn began
    phase: Phase = Phase.PLACE
    attacked: bool = False
    bonus_taken: bool = False
    conquests: tuple[Conquest, ...] = ()
    advance: Advance | None = None


@dataclass(frozen=True, slots=True)
class Recap:
    """What a finished turn changed."""

    number: int
    seat: int
    conquests: tuple[Conquest, ...]
    armies: Mapping[str, int]  # the rise or fall in each count that changed


@dataclass(frozen=True, slots=True)
class Undoable:
    """A move that can be taken back, and the position that it was made in."""

    position: "Position"
    move: Move
    depth: int = 1  # how many moves can be taken back, from this one


@dataclass(frozen=True, slots=True)
class Position:
    """The whole state of a game between two moves.

    `owners` and `armies` go by territory, in the map's order, and are never written to.
    """

    map: Map
    options: Options
    owners: Mapping[str, int | None]
    armies: Mapping[str, int]
    seats: tuple[Seat, ...]
    order: tuple[int, ...]  # the seats, first to play first
    turn: Turn
    deck: Deck
    sets_traded: int = 0
    last_turn: Recap | None = None
    # What an undo goes back to. The chain never reaches past a throw or the turn's start.
    previous: Undoable | None = field(default=None, repr=False, compare=False)
    round: int = 1
    capitals: tuple[str, ...] = ()  # by the seat that each was dealt to
    exits: tuple[Exit, ...] = ()  # the first to go first
    result: Victory | None = None
    earlier_turns: tuple[Recap, ...] = field(default=(), repr=False)  # those before `last_turn`

    @property
    def recaps(self) -> tuple[Recap, ...]:
        """The latest finished turns, oldest first: as many as there are seats."""
        return (*self.earlier_turns, self.last_turn) if self.last_turn else ()

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that are still in the game, in turn order."""
        return tuple(seat for seat in self.order if not self.seats[seat].out)

    @property
    def winner(self) -> int | None:
        """The seat that has won, or None while the game runs. With teams, see `winners`."""
        if self.result:
            return self.result.winner
        return self.playing[0] if self.turn.phase is Phase.OVER else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat that has won, a partner who is out included."""
        return () if self.winner is None else self.side(self.winner)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side, by their numbers. There are none in a game without teams."""
        seats = range(len(self.seats)) if self.options.teams else ()
        return tuple(dict.fromkeys(map(self.side, seats)))

    @property
    def last_of_round(self) -> bool:
        """Whether the round ends when this turn does."""
        later = self.order[self.order.index(self.turn.seat) + 1 :]
        return all(self.seats[seat].out for seat in later)

    @property
    def must_trade(self) -> bool:
        """Whether the seat to move must trade before anything else."""
        return self.turn.phase is Phase.PLACE and len(self.hand(self.turn.seat)) >= FULL_HAND

    @property
    def may_trade(self) -> bool:
        """Whether the seat to move may trade now, if it holds a set."""
        return self.must_trade or (self.turn.phase is Phase.PLACE and not self.turn.attacked)

    def friends(self, one: int | None, other: int | None) -> bool:
        """Whether two owners are the same, or partners. All others are enemies."""
        if one == other:
            return True
        if one is None or other is None or not self.options.teams:
            return False
        return self.options.side_of(one) == self.options.side_of(other)

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners, in or out, by their numbers."""
        return tuple(each for each in range(len(self.seats)) if self.friends(seat, each))

    def friendly_land(self, seat: int) -> tuple[str, ...]:
        """The territories of a seat and its partners."""
        side = self.side(seat)
        return tuple(name for name, owner in self.owners.items() if owner in side)

    def hand(self, seat: int) -> tuple[Card, ...]:
        return self.seats[seat].hand

    def territories(self, owner: int | None) -> tuple[str, ...]:
        return tuple(name for name, held_by in self.owners.items() if held_by == owner)

    def total_armies(self, owner: int | None) -> int:
        return sum(self.armies[name] for name in self.territories(owner))

    def enemies(self, territory: str) -> tuple[str, ...]:
        """The territories that it can attack."""
        return self._hostile(territory, self.map.neighbours[territory])

    def attackers(self, territory: str) -> tuple[str, ...]:
        """The enemy territories that lead to it. Only one-way borders make these differ."""
        return self._hostile(territory, self.map.approaches[territory])

    def _hostile(self, territory: str, others: Sequence[str]) -> tuple[str, ...]:
        owner = self.owners[territory]
        return tuple(name for name in others if not self.friends(owner, self.owners[name]))

    def reinforcements(self, seat: int) -> Reinforcements:
        """What that seat would get if its turn began now."""
        side = [each for each in self.order if self.friends(seat, each)]
        return reinforcements(self.map, self.owners, seat, side)

    def holder(self, continent: Continent) -> int | None:
        """The seat that a continent pays, or None unless one side holds all of it."""
        first, *others = {self.owners[name] for name in continent.territories}
        if first is None or not all(self.friends(first, other) for other in others):
            return None
        return next(s for s in self.side(first) if continent in self.reinforcements(s).continents)

    def reachable(self, source: str) -> tuple[str, ...]:
        """Where armies from there may fortify, into and through partners' land too."""
        owner = self.owners[source]
        reached, unvisited = {source}, [source]
        while unvisited:
            for name in self.map.neighbours[unvisited.pop()]:
                if name not in reached and self.friends(owner, self.owners[name]):
                    reached.add(name)
                    if not self.options.adjacent:
                        unvisited.append(name)
        return tuple(name for name in self.map.territories if name in reached and name != source)

    def attack(self, source: str, *targets: str) -> Attack:
        """The attack along that path as the armies stand, whoever's turn it is."""
        self.check_path(source, *targets)
        if self.armies[source] == 1:
            raise RiskError(f"{source} has 1 army, which can't attack: one stays behind.")
        path = tuple(Territory(self.armies[name]) for name in targets)
        return Attack(self.armies[source], path, self.options.rules)

    def check_path(self, source: str, *targets: str) -> None:
        """Refuse a path unless each target borders the one before, and is still an enemy's."""
        self.map.check_has(source, *targets)
        if not targets:
            raise RiskError(f"Name a territory to attack from {source}.")
        path = [source]
        for target in targets:
            here = path[-1]
            hostile = self._hostile(source, self.map.neighbours[here])
            ahead = [name for name in hostile if name not in path]
            if target not in ahead:
                cause = self._why_not_next(path, target)
                possible = f"From {here}: {some_of(ahead)}." if ahead else ""
                raise RiskError(
                    f"{cause} {possible or f'There is nothing to attack from {here}.'}",
                    *(" ".join([*path, name]).lower() for name in ahead[:_MOST_OFFERS]),
                )
            path.append(target)

    def _why_not_next(self, path: Sequence[str], target: str) -> str:
        source, here = path[0], path[-1]
        if target in path[1:]:
            return f"{target} is on the path twice."
        if target in self.map.neighbours[here] or target == source:
            if self.owners[target] == self.owners[source]:
                return f"{target} is already yours."
            return f"{target} is your partner's, and partners can't attack each other."
        if target in self.map.approaches[here]:
            return f"That border is one-way, from {target} to {here}."
        return f"{here} doesn't border {target}."

    def seen_by(self, seat: int | None) -> "Position":
        """The position without the cards and missions that this seat (or an onlooker) can't see.

        Partners see each other's cards. Every mission is shown once the game is over.
        """

        def face_down(rival: Seat) -> Seat:
            if self.result:
                return replace(rival, hand=hidden(rival.hand))
            return replace(rival, hand=hidden(rival.hand), mission=None, dealt_mission=None)

        seats = tuple(
            each if self.friends(number, seat) else face_down(each)
            for number, each in enumerate(self.seats)
        )
        return replace(self, seats=seats, deck=self.deck.face_down(), previous=None)


def reinforcements(
    map_: Map, owners: Mapping[str, int | None], seat: int, side: Sequence[int]
) -> Reinforcements:
    """What a seat is due. `side` is it and its partners, in the order of play.

    A continent that the side holds whole pays whoever has most of it, or on a tie the earlier.
    """
    paid = []
    for continent in map_.continents:
        holders = [owners[name] for name in continent.territories]
        if set(holders).issubset(side) and max(side, key=holders.count) == seat:
            paid.append(continent)
    return Reinforcements(list(owners.values()).count(seat), tuple(paid))


def some_of(names: Sequence[str]) -> str:
    """Territories for an error to list: all of them, or the first and how many more."""
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
