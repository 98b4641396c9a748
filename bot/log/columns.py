"""Events as the flat columns that the database and exports share, and the way back."""

from enum import StrEnum
from typing import NamedTuple, assert_never

from bot.log.events import Event, Fought, Opened, Retreated, Roll, Stepped, Threw, Voided


class Kind(StrEnum):
    """An event's stored name. These are released, so they never change."""

    FOUGHT = "attack"
    THREW = "roll"
    OPENED = "battle"
    STEPPED = "round"
    BLITZED = "blitz"
    RETREATED = "retreat"
    VOIDED = "void"


class Columns(NamedTuple):
    """A column that an event has no use for keeps its default."""

    kind: str
    line: str = ""
    defender: str = ""
    battle: int | None = None
    follows: int | None = None
    voids: int | None = None
    seed: bytes | None = None
    nonce: int | None = None
    attacker_losses: int = 0
    defender_losses: int = 0


def columns_of(event: Event) -> Columns:
    match event:
        case Fought(line, defender, roll):
            return _with_roll(Columns(Kind.FOUGHT, line, defender), roll)
        case Threw(line, defender, roll):
            return _with_roll(Columns(Kind.THREW, line, defender), roll)
        case Opened(line, defender):
            return Columns(Kind.OPENED, line, defender)
        case Stepped(line, defender, battle, follows, blitz, roll):
            kind = Kind.BLITZED if blitz else Kind.STEPPED
            return _with_roll(Columns(kind, line, defender, battle, follows), roll)
        case Retreated(line, defender, battle, follows):
            return Columns(Kind.RETREATED, line, defender, battle, follows)
        case Voided(number):
            return Columns(Kind.VOIDED, voids=number)
        case _:
            assert_never(event)


def _with_roll(columns: Columns, roll: Roll) -> Columns:
    return columns._replace(
        seed=roll.seed,
        nonce=roll.nonce,
        attacker_losses=roll.attacker_losses,
        defender_losses=roll.defender_losses,
    )


def event_of(columns: Columns) -> Event:
    kind, line, defender = Kind(columns.kind), columns.line, columns.defender
    battle, follows = columns.battle or 0, columns.follows or 0
    roll = Roll(columns.seed, columns.nonce or 0, columns.attacker_losses, columns.defender_losses)
    match kind:
        case Kind.FOUGHT:
            return Fought(line, defender, roll)
        case Kind.THREW:
            return Threw(line, defender, roll)
        case Kind.OPENED:
            return Opened(line, defender)
        case Kind.STEPPED | Kind.BLITZED:
            return Stepped(line, defender, battle, follows, kind is Kind.BLITZED, roll)
        case Kind.RETREATED:
            return Retreated(line, defender, battle, follows)
        case Kind.VOIDED:
            return Voided(columns.voids or 0)
        case _:
            assert_never(kind)
