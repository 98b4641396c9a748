"""Events as the flat columns that the database and exports share, and the way back."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, assert_never

from bot.log.events import (
    Dealt,
    Defenders,
    Drew,
    Event,
    Fought,
    Invaded,
    Moved,
    Opened,
    Retreated,
    Roll,
    SeatChanged,
    Stepped,
    Threw,
    Tossed,
    Voided,
    defending,
    read_change,
    seats_dealt,
)
from bot.messages import Player
from engine import RiskError


class Kind(StrEnum):
    """An event's stored name. These are released, so they never change."""

    FOUGHT = "attack"
    THREW = "roll"
    OPENED = "battle"
    STEPPED = "round"
    BLITZED = "blitz"
    RETREATED = "retreat"
    TOSSED = "dice"
    DREW = "draw"
    VOIDED = "void"
    DEALT = "deal"
    MOVED = "move"
    INVADED = "invade"
    SEAT_CHANGED = "seat"


class Columns(NamedTuple):
    """A column that an event has no use for keeps its default."""

    kind: str
    line: str = ""
    defender: str = ""  # of the whole attack
    battle: int | None = None
    follows: int | None = None
    voids: int | None = None
    seed: bytes | None = None
    nonce: int | None = None
    attacker_losses: int = 0
    defender_losses: int = 0
    defenders: tuple[str, ...] = ()  # of each territory, where no one player defends them all
    faces: tuple[int, ...] = ()  # of plain dice, or of a draw
    move: str = ""  # on the bot's own board
    paid: str = ""  # by a trade there


def columns_of(event: Event) -> Columns:
    match event:
        case Dealt(line, _, roll):
            return Columns(Kind.DEALT, line, nonce=roll.nonce, move=event.move_line)
        case Moved(move, follows, paid):
            return Columns(Kind.MOVED, follows=follows, move=move, paid=paid)
        case SeatChanged(follows=follows):
            return Columns(Kind.SEAT_CHANGED, follows=follows, move=event.move_line)
        case Invaded(line, defenders, roll, move, follows):
            columns = _against(Kind.INVADED, line, defenders)
            return _with_roll(columns._replace(follows=follows, move=move), roll)
        case Fought(line, defenders, roll):
            return _with_roll(_against(Kind.FOUGHT, line, defenders), roll)
        case Threw(line, defenders, roll):
            return _with_roll(_against(Kind.THREW, line, defenders), roll)
        case Opened(line, defenders):
            return _against(Kind.OPENED, line, defenders)
        case Stepped(line, defenders, battle, follows, blitz, roll):
            columns = _against(Kind.BLITZED if blitz else Kind.STEPPED, line, defenders)
            return _with_roll(columns._replace(battle=battle, follows=follows), roll)
        case Retreated(line, defenders, battle, follows):
            columns = _against(Kind.RETREATED, line, defenders)
            return columns._replace(battle=battle, follows=follows)
        case Tossed(line, roll, faces) | Drew(line, roll, faces):
            kind = Kind.TOSSED if isinstance(event, Tossed) else Kind.DREW
            return Columns(kind, line, seed=roll.seed, nonce=roll.nonce, faces=faces)
        case Voided(number):
            return Columns(Kind.VOIDED, voids=number)
        case _:
            assert_never(event)


def _against(kind: Kind, line: str, defenders: Defenders) -> Columns:
    keys = tuple(player.key for player in defenders)
    return Columns(kind, line, keys[0]) if len(keys) == 1 else Columns(kind, line, defenders=keys)


def _with_roll(columns: Columns, roll: Roll) -> Columns:
    return columns._replace(
        seed=roll.seed,
        nonce=roll.nonce,
        attacker_losses=roll.attacker_losses,
        defender_losses=roll.defender_losses,
    )


def event_of(columns: Columns, player: Callable[[str], Player] = Player) -> Event:
    """`player` says whom a stored defender means."""
    kind, line = Kind(columns.kind), columns.line
    defenders = defending(map(player, columns.defenders or [columns.defender]))
    battle, follows = columns.battle or 0, columns.follows or 0
    roll = Roll(columns.seed, columns.nonce or 0, columns.attacker_losses, columns.defender_losses)
    match kind:
        case Kind.FOUGHT:
            return Fought(line, defenders, roll)
        case Kind.THREW:
            return Threw(line, defenders, roll)
        case Kind.OPENED:
            return Opened(line, defenders)
        case Kind.STEPPED | Kind.BLITZED:
            return Stepped(line, defenders, battle, follows, kind is Kind.BLITZED, roll)
        case Kind.RETREATED:
            return Retreated(line, defenders, battle, follows)
        case Kind.TOSSED:
            return Tossed(line, roll, columns.faces)
        case Kind.DREW:
            return Drew(line, roll, columns.faces)
        case Kind.VOIDED:
            return Voided(columns.voids or 0)
        case Kind.DEALT:
            return Dealt(line, seats_dealt(columns.move), Roll(nonce=roll.nonce))
        case Kind.MOVED:
            return Moved(columns.move, follows, columns.paid)
        case Kind.SEAT_CHANGED:
            if changed := read_change(columns.move):
                return SeatChanged(*changed, follows)
            raise RiskError("it changes a seat, but does not say how.")
        case Kind.INVADED:
            return Invaded(line, defenders, roll, columns.move, follows)
        case _:
            assert_never(kind)
