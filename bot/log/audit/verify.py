"""Checking an export offline: seeds against their hashes, every outcome, and the numbering."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from operator import index
from pathlib import Path

from bot.log.audit import VERSION
from bot.log.audit.reading import Record, read_export
from bot.log.entries import Entry, Kind
from bot.messages import Place, Player, Reply, Tone
from bot.views.formatting import counted, dotted
from bot.views.markup import quote
from engine import RiskError

_CHECKED = ("number", "line", "battle", "follows", "voids", "attacker_losses", "defender_losses")


class _Fault(Exception):
    """The first thing in an export that does not hold."""


@dataclass
class _Tally:
    entries: int = 0
    games: list[Record] = field(default_factory=list)
    rolls: Counter[str | None] = field(default_factory=Counter)  # by their game's hash


def verify_file(path: Path) -> Reply:
    export, tally = read_export(path), _Tally()
    try:
        with _checking("The export"):
            part, parts, channels = int(export["part"]), int(export["parts"]), export["channels"]
            _require(channels, "has no entries")
            for place, channel in enumerate(channels, 1):
                # Only a part's first and last channels can reach into another part.
                starts = part == 1 or place > 1
                ends = part == parts or place < len(channels)
                _ChannelCheck(channel, tally, ends, several=len(channels) > 1).run(starts)
    except _Fault as fault:
        return Reply(str(fault), tone=Tone.FAILED, data={"verified": False})
    return _verdict(tally, f"part {part} of {parts}" if parts > 1 else "")


def _verdict(tally: _Tally, part: str) -> Reply:
    """With what the file cannot vouch for by itself, for a player to compare with the channel."""
    sealed = sum(tally.rolls[game["hash"]] for game in tally.games if game["seed"] is None)
    replayed = tally.rolls.total() - sealed
    body = [f"{counted(tally.entries, 'entry')}, with no gap in the numbering."]
    if outside := tally.rolls[None]:
        body.append(
            f"**Outside any game: {counted(outside, 'roll')}**, with no hash to hold them to."
        )
    if sealed:
        body.append(
            f"**Not checked: {counted(sealed, 'roll')}** of a running game, "
            "whose seed is still sealed."
        )
    for game in tally.games:
        span = f"from #{game['first']:d}" + (f" to #{game['last']:d}" if game["last"] else "")
        rolls = counted(tally.rolls[game["hash"]], "roll")
        body += [
            dotted("Game", quote(str(game["name"])), span, rolls),
            f"Hash {quote(game['hash'])}",
        ]
    if tally.games:
        body.append(
            "Compare each game's hash and numbers with the messages that began and ended it."
        )
    verified = f"Verified: {counted(replayed, 'roll')} replayed with the logged outcome"
    return Reply(
        verified if replayed else "No roll could be replayed yet",
        body,
        dotted(f"format version {VERSION}", part),
        data={"verified": True, "replayed": replayed, "sealed": sealed, "outside_games": outside},
    )


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RiskError(f"it {otherwise}.")


@contextmanager
def _checking(what: str) -> Iterator[None]:
    try:
        yield
    except RiskError as error:
        raise _Fault(f"{what} does not hold: {error.cause}") from None
    except KeyError as error:
        raise _Fault(f"{what} does not hold: it lacks {quote(str(error))}.") from None
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise _Fault(f"{what} does not hold: one of its values is malformed.") from None


class _ChannelCheck:
    """One channel's entries, in order, each against what came before it."""

    def __init__(self, channel: Record, tally: _Tally, ends: bool, several: bool) -> None:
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
        values = {name: record[name] for name in _CHECKED}
        entry = Entry(Place(0, 0), Player(""), Kind(record["kind"]), nonce=nonce, **values)
        games = self.channel["games"]
        game = next((g for g in games if g["first"] <= entry.number <= (g["last"] or inf)), None)
        _require(record["game"] == (game and game["id"]), "is not in the game that was running")
        void = record["voided_by"]
        in_a_later_part = not self.ends and (void or 0) > self.last
        _require(
            void == self.voids.get(entry.root) or in_a_later_part, "disagrees with the log's voids"
        )
        if entry.kind in (Kind.ROUND, Kind.BLITZ, Kind.RETREAT):
            self._check_step(entry)
        if entry.kind.has_dice:
            self._check_dice(entry, game, record["seed"])
        else:
            _require(entry.attacker_losses == entry.defender_losses == 0, "has losses but no dice")
        if entry.battle_goes_on:
            self.open_battles[entry.number] = entry

    def _check_step(self, entry: Entry) -> None:
        if 0 < (entry.follows or 0) < self.first:
            return  # the step before is in another part
        before = self.open_battles.pop(entry.follows or 0, None)
        _require(
            before and (before.root, before.standing) == (entry.battle, entry.attack),
            "does not go on from where its battle stood",
        )

    def _check_dice(self, entry: Entry, game: Record | None, seed: str | None) -> None:
        self.tally.rolls[game["hash"] if game else None] += 1
        if game:
            _require(entry.nonce, "has no nonce")
            _require((game["hash"], entry.nonce) not in self.nonces, "uses a nonce a second time")
            self.nonces.add((game["hash"], entry.nonce))
            if (seed := game["seed"]) is None:
                return
        else:
            _require(entry.nonce == 0, "has a game's nonce, but is in no game")
        result = entry.fight(bytes.fromhex(seed or ""))
        logged = f"{int(entry.attacker_losses):,} and {int(entry.defender_losses):,}"
        rolled = f"{result.attacker_losses:,} and {result.defender_losses:,}"
        _require(entry.agrees_with(result), f"logs losses of {logged}, but its dice give {rolled}")
