"""What can happen in a channel. Each event has only its own fields.

A `line` is canonical, with no defender or note in it, and only `engine.stored` reads it.
`defenders` is empty if nobody was named, one player if they defend the whole attack, and else one
for each territory, with NOBODY where none was named.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from bot.messages import Player
from engine import Attack, stored
from engine.rules import PlainDice, Round

NOBODY = Player("")
Defenders = tuple[Player, ...]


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
class _OnTheBoard(_Against):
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
class Threw(_Against):
    """One round of exactly these dice, with no armies behind them."""

    roll: Roll

    @cached_property
    def round(self) -> Round:
        return stored.read_round(self.line)

    @property
    def attack(self) -> Attack:
        return self.round.as_attack()


@dataclass(frozen=True)
class Tossed:
    """Plain dice, which fight nobody: `3d6`."""

    line: str
    roll: Roll
    faces: tuple[int, ...] = ()  # in the order thrown

    @cached_property
    def dice(self) -> PlainDice:
        return stored.read_plain_dice(self.line)


@dataclass(frozen=True)
class Voided:
    number: int  # the entry struck out; for a battle, its opening


Rolled = Fought | Stepped | Threw
Seeded = Rolled | Tossed  # whatever throws dice
Defended = Rolled | Opened | Retreated
Event = Defended | Tossed | Voided


def standing_after(event: Event) -> Attack | None:
    """The battle that this event leaves to be fought, if any."""
    match event:
        case Opened():
            return event.attack
        case Stepped(blitz=False) if not event.standing.finished:
            return event.standing
    return None
