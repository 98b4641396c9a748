"""What a move did. Nothing in an outcome is secret, so all of it may be shown."""

from dataclasses import dataclass

from engine.battle import Result
from engine.board.cards import Card
from engine.board.moves import Move
from engine.board.position import Conquest, Turn
from engine.rules import Attack


@dataclass(frozen=True)
class Fight:
    """An attack as it was rolled.

    `fight(attack, dice, rounds)` gives `result` again, and `throws` shows its dice.
    """

    attack: Attack
    rounds: int | None
    result: Result
    source: str
    targets: tuple[str, ...]  # those of `attack.path`; `result.battles` may end sooner
    defenders: tuple[int | None, ...]  # who held each target


@dataclass(frozen=True)
class Elimination:
    seat: int
    cards: int  # how many the attacker took


@dataclass(frozen=True)
class Exchange:
    """A set of cards, and what it brings."""

    cards: tuple[Card, ...]
    armies: int  # to place
    bonus_on: str | None  # the territory that gets two more


@dataclass(frozen=True)
class Outcome:
    fight: Fight | None = None
    conquests: tuple[Conquest, ...] = ()
    eliminations: tuple[Elimination, ...] = ()
    exchange: Exchange | None = None
    undone: Move | None = None
    drew_card: bool = False  # it is now the last of the hand
    left: int | None = None  # a seat that resigned, or was skipped once too often
    started: Turn | None = None  # the next turn, if this move ended one
    winner: int | None = None  # as `Position.winner`
