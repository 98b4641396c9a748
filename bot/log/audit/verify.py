"""Checking an export offline: seeds against their hashes, every outcome, and the numbering."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from operator import index
from pathlib import Path

from bot.log.audit.reading import Record, read_export
from bot.log.columns import Columns, columns_of, event_of
from bot.log.entries import Entry
from bot.log.events import Retreated, Rolled, Stepped, standing_after
from bot.log.replay import agrees, result_of
from bot.messages import Place, Player
from engine import RiskError

_AS_WRITTEN = ("kind", "line", "battle", "follows", "voids", "attacker_losses", "defender_losses")


class Fault(Exception):
    """The first thing in an export that does not hold."""


@dataclass
class Tally:
    """What an export that holds was found to contain."""

    part: int = 1
    parts: int = 1
    entries: int = 0
    games: list[Record] = field(default_factory=list)
    rolls: Counter[str | None] = field(default_factory=Counter)  # by their game's hash


def verify_file(path: Path) -> Tally:
    export = read_export(path)
    with _checking("The export"):
        tally, channels = Tally(int(export["part"]), int(export["parts"])), export["channels"]
        _require(channels, "has no entries")
        for place, channel in enumerate(channels, 1):
            # Only a part's first and last channels can reach into another part.
            starts = tally.part == 1 or place > 1
            ends = tally.part == tally.parts or place < len(channels)
            _ChannelCheck(channel, tally, ends, several=len(channels) > 1).run(starts)
    return tally


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RiskError(f"it {otherwise}.")


@contextmanager
def _checking(what: str) -> Iterator[None]:
    try:
        yield
    except RiskError as error:
        raise Fault(f"{what} does not hold: {error.cause}") from None
    except KeyError as error:
        raise Fault(f"{what} does not hold: it lacks {error}.") from None
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise Fault(f"{what} does not hold: one of its values is malformed.") from None


class _ChannelCheck:
    """One channel's entries, in order, each against what came before it."""

    def __init__(self, channel: Record, tally: Tally, ends: bool, several: bool) -> None:
        self.channel, self.tally = channel, tally
        self.ends = ends  # no later part holds more of this channel
        self.where = f" of channel {int(channel['id'])}" if several else ""
        self.first, self.last = int(channel["first"]), int(channel["last"])
        self.open_battles: dict[int, Entry] = {}  # by the number of their latest step
        self.nonces: set[tuple[str, int | None]] = set()
        self.voids = {r.get("voids"): r.get("number") for r in channel["entries"]}

    def run(self, starts: bool) -> None:
        first, last = 1 if starts else self.first, self.last
        taken_to: float = 0
        for game in self.channel["games"]:
            with _checking(f"Game {int(game['id'])}{self.where}"):
                self._check_game(game)
                end = inf if game["last"] is None else index(game["last"])
                _require(taken_to < index(game["first"]) <= end, "overlaps another, or is empty")
                taken_to = end
                last = max(last, game["last"] or 0) if self.ends else last
        records = iter(self.channel["entries"])
        for number in range(first, last + 1):
            with _checking(f"Entry #{number}{self.where}"):
                record: Record = next(records, {})
                _require(record.get("number") == number, "is missing from the numbering")
                self._check_entry(record)
            self.tally.entries += 1
        _require(next(records, None) is None, f"has entries beyond its last, #{last}")

    def _check_game(self, game: Record) -> None:
        game["hash"] = game["hash"].lower()
        _require(
            all(game["hash"] != other["hash"] for other in self.tally.games),
            "has another game's hash",
        )
        if game["seed"] is None:
            _require(game["ended"] is None and game["last"] is None, "has ended, but has no seed")
        else:
            digest = sha256(bytes.fromhex(game["seed"])).hexdigest()
            _require(digest == game["hash"], "has a seed that does not match its hash")
        self.tally.games.append({"name": "", **game})

    def _check_entry(self, record: Record) -> None:
        nonce = None if record["nonce"] is None else int(record["nonce"])
        columns = Columns(nonce=nonce, **{name: record[name] for name in _AS_WRITTEN})
        event = event_of(columns)
        entry = Entry(Place(0, 0), record["number"], 0, Player(""), "", event)
        games = self.channel["games"]
        game = next((g for g in games if g["first"] <= entry.number <= (g["last"] or inf)), None)
        _require(record["game"] == (game and game["id"]), "is not in the game that was running")
        void = record["voided_by"]
        in_a_later_part = not self.ends and (void or 0) > self.last
        _require(
            void == self.voids.get(entry.root) or in_a_later_part, "disagrees with the log's voids"
        )
        if isinstance(event, Stepped | Retreated):
            self._check_step(event)
        if isinstance(event, Rolled):
            self._check_dice(event, game, record["seed"])
        else:
            no_losses = columns.attacker_losses == columns.defender_losses == 0
            _require(no_losses, "has losses but no dice")
        _require(columns_of(event) == columns, "has a value that its kind never has")
        if standing_after(event):
            self.open_battles[entry.number] = entry

    def _check_step(self, step: Stepped | Retreated) -> None:
        if 0 < step.follows < self.first:
            return  # the step before is in another part
        before = self.open_battles.pop(step.follows, None)
        _require(
            before and (before.root, standing_after(before.event)) == (step.battle, step.attack),
            "does not go on from where its battle stood",
        )

    def _check_dice(self, event: Rolled, game: Record | None, seed: str | None) -> None:
        roll = event.roll
        self.tally.rolls[game["hash"] if game else None] += 1
        if game:
            _require(roll.nonce, "has no nonce")
            _require((game["hash"], roll.nonce) not in self.nonces, "uses a nonce a second time")
            self.nonces.add((game["hash"], roll.nonce))
            if (seed := game["seed"]) is None:
                return
        else:
            _require(roll.nonce == 0, "has a game's nonce, but is in no game")
        result = result_of(event, bytes.fromhex(seed or ""))
        logged = f"{int(roll.attacker_losses):,} and {int(roll.defender_losses):,}"
        rolled = f"{result.attacker_losses:,} and {result.defender_losses:,}"
        _require(agrees(event, result), f"logs losses of {logged}, but its dice give {rolled}")
