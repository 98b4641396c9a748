"""A game at one moment, and what can be read off it. Seats are numbered from 0, as they joined."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine.board.cards import FULL_HAND, Card, Deck, hidden
from engine.board.map import Continent, Map
from engine.board.missions import Mission
from engine.board.moves import Move
from engine.errors import RiskError
from engine.rules import CLASSIC, Attack, Rules, Territory
from engine.rules.checks import settle, whole

NEUTRAL = None  # the owner of armies that only defend
DAY = 24 * 60
MOST_ROUNDS = 999


@dataclass(frozen=True)
class Options:
    """What `/game start board` may choose."""

    fixed: bool = False  # a set's worth goes by its symbols
    adjacent: bool = False  # fortifying crosses one border
    rules: Rules = CLASSIC
    turn_minutes: int = DAY  # for whoever has a clock: the engine has none
    rounds: int | None = None  # the game ends when this round does
    missions: bool = False
    capitals: bool = False
    relaxed: bool = False  # a clock reminds, and skips nobody by itself
    advice: bool = True  # whether players may ask for plans and routes

    def __post_init__(self) -> None:
        if self.turn_minutes < 1:
            raise RiskError("A turn's limit is at least a minute.")
        if self.rounds is not None:
            settle(self, rounds=whole(self.rounds, "The round limit"))
            if not 1 <= self.rounds <= MOST_ROUNDS:
                raise RiskError(f"A round limit is from 1 to {MOST_ROUNDS}, such as `15 rounds`.")
        if self.missions and self.capitals:
            raise RiskError("A game has missions or capitals, not both.")

    def __str__(self) -> str:
        """The canonical line."""
        hours, minutes = divmod(self.turn_minutes, 60)
        limit = f"{self.turn_minutes}m" if minutes else f"{hours}h"
        words = {
            "board": True,
            "fixed": self.fixed,
            "adjacent": self.adjacent,
            str(self.rules): True,
            limit: True,
            f"{self.rounds} rounds": self.rounds,
            "missions": self.missions,
            "capitals": self.capitals,
            "relaxed": self.relaxed,
            "no advice": not self.advice,
        }
        return " ".join(word for word, chosen in words.items() if chosen)


class Phase(StrEnum):
    PLACE = "place"  # and trade; again after an elimination that brings six cards
    ATTACK = "attack"  # or end the turn, with or without fortifying
    OVER = "over"


class WonBy(StrEnum):
    CONQUEST = "conquest"  # the last seat in the game, however the others went
    ROUNDS = "rounds"
    MISSION = "mission"
    CAPITALS = "capitals"


@dataclass(frozen=True, slots=True)
class Victory:
    """The result of a game."""

    winner: int
    won_by: WonBy
    order: tuple[int, ...]  # every seat as it finished, the winner first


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
    continents: tuple[Continent, ...]  # held whole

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

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that are still in the game, in turn order."""
        return tuple(seat for seat in self.order if not self.seats[seat].out)

    @property
    def winner(self) -> int | None:
        if self.result:
            return self.result.winner
        return self.playing[0] if self.turn.phase is Phase.OVER else None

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

    def hand(self, seat: int) -> tuple[Card, ...]:
        return self.seats[seat].hand

    def territories(self, owner: int | None) -> tuple[str, ...]:
        return tuple(name for name, held_by in self.owners.items() if held_by == owner)

    def total_armies(self, owner: int | None) -> int:
        return sum(self.armies[name] for name in self.territories(owner))

    def enemies(self, territory: str) -> tuple[str, ...]:
        """Its neighbours that have another owner."""
        owner = self.owners[territory]
        return tuple(name for name in self.map.neighbours[territory] if self.owners[name] != owner)

    def reinforcements(self, seat: int) -> Reinforcements:
        """What that seat would get if its turn began now."""
        return reinforcements(self.map, self.owners, seat)

    def reachable(self, source: str) -> tuple[str, ...]:
        """Where armies from there may fortify."""
        owner = self.owners[source]
        reached, unvisited = {source}, [source]
        while unvisited:
            for name in self.map.neighbours[unvisited.pop()]:
                if self.owners[name] == owner and name not in reached:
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
            ahead = [
                name
                for name in self.map.neighbours[here]
                if self.owners[name] != self.owners[source] and name not in path
            ]
            if target not in ahead:
                if target in path[1:]:
                    cause = f"{target} is on the path twice."
                elif target in self.map.neighbours[here] or target == source:
                    cause = f"{target} is already yours."
                else:
                    cause = f"{here} doesn't border {target}."
                possible = f"From {here}: {', '.join(ahead)}." if ahead else ""
                raise RiskError(
                    f"{cause} {possible or f'There is nothing to attack from {here}.'}",
                    *(" ".join([*path, name]).lower() for name in ahead),
                )
            path.append(target)

    def seen_by(self, seat: int | None) -> "Position":
        """The position without the cards and missions that this seat (or an onlooker) can't see.

        Every mission is shown once the game is over.
        """

        def face_down(rival: Seat) -> Seat:
            if self.result:
                return replace(rival, hand=hidden(rival.hand))
            return replace(rival, hand=hidden(rival.hand), mission=None, dealt_mission=None)

        seats = tuple(
            each if number == seat else face_down(each) for number, each in enumerate(self.seats)
        )
        return replace(self, seats=seats, deck=self.deck.face_down(), previous=None)


def reinforcements(map_: Map, owners: Mapping[str, int | None], seat: int) -> Reinforcements:
    held = {name for name, owner in owners.items() if owner == seat}
    whole = tuple(each for each in map_.continents if held.issuperset(each.territories))
    return Reinforcements(len(held), whole)
