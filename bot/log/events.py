"""What can happen in a channel. Each event has only its own fields.

A `line` is canonical, with no defender or note in it, and only `engine.stored` reads it.
`defenders` is empty if nobody was named, one player if they defend the whole attack, and else one
for each territory, with NOBODY where none was named.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache

from bot.log.votes import Vote, read_vote
from bot.messages import Player
from engine import Attack, RiskError, stored
from engine.board import Exchange, Invade, Move, read_move
from engine.rules import Draw, PlainDice, Round

NOBODY = Player("")
Defenders = tuple[Player, ...]

# An event is copied as it gets its dice and its losses, and each copy asks for its attack.
_read_attack = lru_cache(maxsize=32)(stored.read_attack)


def defending(by_territory: Iterable[Player]) -> Defenders:
    """Each territory's defender, in the shortest form."""
    players = tuple(by_territory)
    if len({player.key for player in players}) > 1:
        return players
    return tuple(player for player in players[:1] if player.key)


@dataclass(frozen=True)
class Roll:
    """Where an event's dice came from, and what they cost each side."""

    seed: bytes | None = field(default=None, repr=False)  # in a game, the game holds it
    nonce: int = 0
    attacker_losses: int = 0
    defender_losses: int = 0


@dataclass(frozen=True)
class _Against:
    line: str
    defenders: Defenders

    @property
    def named(self) -> list[Player]:
        """Everybody who defends, once each, in the path's order."""
        return [player for player in dict.fromkeys(self.defenders) if player.key]

    def defender_at(self, territory: int) -> Player:
        if len(self.defenders) > 1:
            return self.defenders[territory]
        return self.defenders[0] if self.defenders else NOBODY


@dataclass(frozen=True)
class _WithArmies(_Against):
    @cached_property
    def attack(self) -> Attack:
        """What stood on the board before the event."""
        return _read_attack(self.line)


@dataclass(frozen=True)
class Fought(_Against):
    """An attack, rolled to its end or for as many rounds as its line allows."""

    roll: Roll

    @cached_property
    def attack(self) -> Attack:
        return _read_attack(stored.split_rounds(self.line)[0])

    @property
    def most_rounds(self) -> int | None:
        """None: it is fought to its end."""
        return stored.split_rounds(self.line)[1]

    @property
    def goes_on(self) -> bool:
        """Its rounds ran out before the battle was over."""
        losses = self.roll.attacker_losses, self.roll.defender_losses
        return self.most_rounds is not None and not self.attack.after(*losses).finished


@dataclass(frozen=True)
class Opened(_WithArmies):
    """The start of a round-by-round battle."""


@dataclass(frozen=True)
class Stepped(_WithArmies):
    """One round of a battle, or all the rest of it."""

    battle: int  # the entry that opened it
    follows: int  # the entry before, in this battle
    blitz: bool
    roll: Roll

    @property
    def most_rounds(self) -> int | None:
        return None if self.blitz else 1

    @property
    def standing(self) -> Attack:
        """What stands on the board afterwards."""
        return self.attack.after(self.roll.attacker_losses, self.roll.defender_losses)


@dataclass(frozen=True)
class Retreated(_WithArmies):
    battle: int
    follows: int


@dataclass(frozen=True)
class Threw(_Against):
    """One round, or several, of exactly these dice, with no armies behind them."""

    roll: Roll

    @cached_property
    def round(self) -> Round:
        return stored.read_round(stored.split_rounds(self.line)[0])

    @property
    def most_rounds(self) -> int:
        return stored.split_rounds(self.line)[1] or 1

    @property
    def attack(self) -> Attack:
        return self.round.as_attack(self.most_rounds)


@dataclass(frozen=True)
class Tossed:
    """Plain dice, which fight nobody: `3d6`, or `1d20+2`."""

    line: str
    roll: Roll
    faces: tuple[int, ...] = ()  # in the order thrown

    @cached_property
    def dice(self) -> PlainDice:
        return stored.read_plain_dice(self.line)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.dice.plus


@dataclass(frozen=True)
class Drew:
    """A shuffle or a pick: `shuffle 3`. The items are players' text, so its entry has them."""

    line: str
    roll: Roll
    faces: tuple[int, ...] = ()  # the items' places in their list, from 1, in the order drawn

    @cached_property
    def draw(self) -> Draw:
        return stored.read_draw(self.line)


@dataclass(frozen=True)
class Voided:
    number: int  # the entry struck out; for a battle, its opening


@dataclass(frozen=True)
class Dealt:
    """The beginning of a game on the bot's own board. Its `line` is the game's options."""

    line: str
    seats: int
    roll: Roll  # only its nonce

    @property
    def move_line(self) -> str:
        return f"deal {self.seats} seats"


def seats_dealt(move_line: str) -> int:
    if found := re.fullmatch("deal ([1-9]) seats", move_line):
        return int(found[1])
    raise RiskError("it is a deal, but does not say for how many seats.")


@dataclass(frozen=True)
class Moved:
    """A move on that board which throws no dice. It names a seat, and never a player."""

    move_line: str
    follows: int  # the move before, or the deal
    paid: str = ""  # by a trade, as `payment` writes it

    @cached_property
    def move(self) -> Move:
        return read_move(self.move_line)


def payment(exchange: Exchange | None) -> str:
    """What a set paid, as the log keeps it: `8`, or `8 and 2 on Siam`."""
    if exchange is None:
        return ""
    return (
        f"{exchange.armies} and 2 on {exchange.bonus_on}"
        if exchange.bonus_on
        else f"{exchange.armies}"
    )


class Change(StrEnum):
    """What can happen to a seat's player, off the board. The words are released."""

    MISSED = "missed"  # time ran out with no move made, so the stand-in plays the turn
    OVERRAN = "overran"  # time ran out in mid-turn, so the stand-in ends it
    OFFERED = "offered"
    PROMISED = "promised"  # offered to one person, whom the entry's note names
    KEPT = "kept"  # the offer is withdrawn
    LEFT = "left"  # to a computer
    TAKEN = "taken"  # by the entry's player


@dataclass(frozen=True)
class SeatChanged:
    """It takes its place among the moves, so that the database decides which came first."""

    seat: int
    change: Change | Vote
    follows: int

    @property
    def move_line(self) -> str:
        return f"seat {self.seat} {self.change}"


_CHANGES = {change.value: change for change in Change}


def read_change(move_line: str) -> tuple[int, Change | Vote] | None:
    """The seat, and what happened to it or how it voted, unless the line is a move."""
    found = re.fullmatch("seat ([0-9]) (.+)", move_line)
    change = found and (_CHANGES.get(found[2]) or read_vote(found[2]))
    return (int(found[1]), change) if found and change else None


@dataclass(frozen=True)
class Invaded(Fought):
    """An attack that is also a move on that board. Its `line` has the armies that stood there."""

    move_line: str
    follows: int

    @cached_property
    def move(self) -> Invade:
        move = read_move(self.move_line)
        if not isinstance(move, Invade):
            raise RiskError("it throws dice for a move that has none.")
        return move

    @property
    def most_rounds(self) -> int | None:
        return self.move.rounds


BoardEvent = Dealt | Moved | Invaded | SeatChanged
Rolled = Fought | Stepped | Threw
Unopposed = Tossed | Drew
Seeded = Rolled | Unopposed  # whatever throws dice
Defended = Rolled | Opened | Retreated
Event = Defended | Unopposed | Voided | Dealt | Moved | SeatChanged


def standing_after(event: Event) -> Attack | None:
    """The battle that this event leaves to be fought, if any."""
    match event:
        case Opened():
            return event.attack
        case Stepped(blitz=False) if not event.standing.finished:
            return event.standing
    return None
