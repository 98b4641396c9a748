"""What can happen in a channel. Each event has only its own fields.

A `line` is canonical, with no defender or note in it, and only `engine.stored` reads it.
A `defender` is a player's key, or "" if nobody was named.
"""

from dataclasses import dataclass, field
from functools import cached_property

from engine import Attack, stored
from engine.rules import Round


@dataclass(frozen=True)
class Roll:
    """Where an event's dice came from, and what they cost each side."""

    seed: bytes | None = field(default=None, repr=False)  # in a game, the game holds it
    nonce: int = 0
    attacker_losses: int = 0
    defender_losses: int = 0


@dataclass(frozen=True)
class _OnTheBoard:
    line: str
    defender: str

    @cached_property
    def attack(self) -> Attack:
        """What stood on the board before the event."""
        return stored.read_attack(self.line)


@dataclass(frozen=True)
class Fought(_OnTheBoard):
    """An attack, rolled to its end."""

    roll: Roll


@dataclass(frozen=True)
class Opened(_OnTheBoard):
    """The start of a round-by-round battle."""


@dataclass(frozen=True)
class Stepped(_OnTheBoard):
    """One round of a battle, or all the rest of it."""

    battle: int  # the entry that opened it
    follows: int  # the entry before, in this battle
    blitz: bool
    roll: Roll

    @property
    def standing(self) -> Attack:
        """What stands on the board afterwards."""
        return self.attack.after(self.roll.attacker_losses, self.roll.defender_losses)


@dataclass(frozen=True)
class Retreated(_OnTheBoard):
    battle: int
    follows: int


@dataclass(frozen=True)
class Threw:
    """One round of exactly these dice, with no armies behind them."""

    line: str
    defender: str
    roll: Roll

    @cached_property
    def round(self) -> Round:
        return stored.read_round(self.line)

    @property
    def attack(self) -> Attack:
        return self.round.as_attack()


@dataclass(frozen=True)
class Voided:
    number: int  # the entry struck out; for a battle, its opening


Rolled = Fought | Stepped | Threw
Event = Rolled | Opened | Retreated | Voided


def standing_after(event: Event) -> Attack | None:
    """The battle that this event leaves to be fought, if any."""
    match event:
        case Opened():
            return event.attack
        case Stepped(blitz=False) if not event.standing.finished:
            return event.standing
    return None
