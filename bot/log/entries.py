"""What the log holds, and how an entry is rolled again from its seed."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256

from bot.messages import Place, Player
from engine import Attack, Dice, Result, fight, parse_attack
from engine.battle import Throw, throws
from engine.notation import parse_round


class Kind(StrEnum):
    """The values are in the database and in exports."""

    ATTACK = "attack"
    ROLL = "roll"
    BATTLE = "battle"  # opens a round-by-round battle, whose steps are the next three
    ROUND = "round"
    BLITZ = "blitz"
    RETREAT = "retreat"
    VOID = "void"

    @property
    def has_dice(self) -> bool:
        return self in (Kind.ATTACK, Kind.ROLL, Kind.ROUND, Kind.BLITZ)


@lru_cache(maxsize=256)
def _read(kind: Kind, line: str) -> Attack:
    return parse_round(line).as_attack() if kind is Kind.ROLL else parse_attack(line)


@dataclass(frozen=True)
class Entry:
    place: Place
    player: Player
    kind: Kind
    line: str = ""  # canonical, without the defender and the note
    defender: str = ""  # a player's key
    note: str = ""
    battle: int | None = None  # a step's opening entry
    follows: int | None = None  # the step before
    voids: int | None = None
    number: int = 0
    time: int = 0  # milliseconds since 1970
    game: int | None = None
    seed: bytes | None = field(default=None, repr=False)  # in a game, the game holds it
    nonce: int | None = None
    attacker_losses: int = 0
    defender_losses: int = 0
    voided_by: int | None = None

    @property
    def attack(self) -> Attack:
        """What stood on the board before this entry."""
        return _read(self.kind, self.line)

    @property
    def standing(self) -> Attack:
        """What stands on the board after this step of a battle."""
        return self.attack.after(self.attacker_losses, self.defender_losses)

    @property
    def won(self) -> bool:
        return self.defender_losses == self.attack.defenders

    @property
    def battle_goes_on(self) -> bool:
        open_ = self.kind in (Kind.BATTLE, Kind.ROUND)
        return open_ and not self.won and self.standing.fighters > 0

    @property
    def root(self) -> int:
        """The number that a void names: a battle is struck out whole."""
        return self.battle or self.number

    def seed_in(self, game: "Game | None") -> bytes | None:
        """What it is rolled from, given its game."""
        return game.seed if game else self.seed

    def fight(self, seed: bytes) -> Result:
        rounds = 1 if self.kind in (Kind.ROLL, Kind.ROUND) else None
        return fight(self.attack, Dice(seed, self.nonce or 0), rounds)

    def throws(self, seed: bytes, rounds: int) -> list[Throw]:
        return list(throws(self.attack, Dice(seed, self.nonce or 0), rounds))

    def agrees_with(self, result: Result) -> bool:
        logged = self.attacker_losses, self.defender_losses
        return logged == (result.attacker_losses, result.defender_losses)


@dataclass(frozen=True)
class Game:
    id: int
    name: str
    rules: str
    starter: Player
    seed: bytes = field(repr=False)
    started: int
    first: int  # the entries from `first` to `last` are the game's
    ended: int | None
    last: int | None

    @property
    def hash(self) -> str:
        return sha256(self.seed).hexdigest()

    @property
    def revealed_seed(self) -> str | None:
        """The only way in which a game's seed is ever written out."""
        return None if self.ended is None else self.seed.hex()
