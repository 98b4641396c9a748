"""What the log holds: numbered entries, and the games that they fall in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from time import time_ns
from typing import NamedTuple

from bot.log.events import Event, Retreated, Stepped
from bot.log.results import ResultRecord
from bot.log.seals import UNSEALED, Sealed
from bot.messages import Channel, Player
from engine import Rules, stored
from engine.board import CLASSIC_MAP, Map, Options, read_map, read_options

MINUTE = 60_000
HOUR = 60 * MINUTE
WEEK = 7 * 24 * HOUR
NEVER = 2**62


def now() -> int:
    """Milliseconds since 1970, which is how the log tells the time."""
    return time_ns() // 1_000_000


@dataclass(frozen=True)
class Entry:
    place: Channel
    number: int  # in its place, from 1; 0 until it is appended
    time: int
    player: Player
    note: str
    event: Event
    game: int | None = None
    voided_by: int | None = None
    sealed: Sealed = UNSEALED
    beneficiary: Player | None = None  # on whose behalf `player` rolled
    nth: int | None = None  # of a turn's orders, from 1

    @property
    def actor(self) -> Player:
        """Whose dice they are."""
        return self.beneficiary or self.player

    @property
    def root(self) -> int:
        """The number that a void names: a battle is struck out whole."""
        return self.event.battle if isinstance(self.event, Stepped | Retreated) else self.number


class ChosenMap(NamedTuple):
    """The map that a game is to be played on."""

    map: Map = CLASSIC_MAP
    random: bool = False  # it was made for that game

    @property
    def text(self) -> str:
        """As a game stores it. The classic map needs no copy, since it never changes."""
        return "" if self.map == CLASSIC_MAP else str(self.map)


@dataclass(frozen=True)
class Game:
    id: int
    place: Channel
    name: str
    rules_line: str
    starter: Player
    seed: bytes = field(repr=False)
    started: int
    first: int  # its entries are from `first` to `last`, among any rolls beside its board
    ended: int | None
    last: int | None
    # The rest is for the bot's own board. The migrations explain each.
    lobby: bool = False
    clocked: bool = False
    due: int | None = None
    version: int = 0
    told_to: int = 0  # the latest entry that the channel has been told of
    clock_started: int = 0  # when the turn's time runs from. Its column is `told`
    reminded: bool = False
    reminders: int = 0
    looked: int = 0
    paused: int | None = None
    paused_by: str = ""
    pause_limit: int = 0
    pauses: Mapping[str, int] = field(default_factory=dict)
    muted: bool = False
    run_message: int | None = None
    run_after: int | None = None
    result: ResultRecord | None = field(default=None, repr=False)
    map_text: str = field(default="", repr=False)
    random_map: bool = False

    @property
    def map(self) -> Map:
        return map_in(self.map_text)

    @cached_property
    def options(self) -> Options | None:
        """None, unless the bot keeps the board."""
        return options_in(self.rules_line)

    @property
    def rules(self) -> Rules:
        options = self.options
        return options.rules if options else stored.read_rules(self.rules_line)

    @property
    def pause_ends(self) -> int:
        """When a clock that is paused starts again by itself."""
        return (self.paused or 0) + self.pause_limit

    @property
    def hash(self) -> str:
        return sha256(self.seed).hexdigest()

    @property
    def revealed_seed(self) -> str | None:
        """The only way in which a game's seed is ever written out."""
        return None if self.ended is None else self.seed.hex()


def map_in(map_text: str) -> Map:
    return read_map(map_text) if map_text else CLASSIC_MAP


def options_in(rules_line: str) -> Options | None:
    return read_options(rules_line) if rules_line.startswith("board") else None
