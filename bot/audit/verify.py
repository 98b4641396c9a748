"""Checking an export offline: seeds against their hashes, every outcome, and the numbering."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from bot.audit import FORMAT, VERSION
from bot.entries import Entry, Kind
from bot.formatting import counted, dotted
from bot.markup import quote
from bot.messages import Place, Player, Refusal, Reply, Tone
from engine import RiskError

MAX_FILE_BYTES = 100_000_000

Record = dict[str, Any]


class _Fault(Exception):
    """The first thing in an export that does not hold."""


@dataclass
class _Tally:
    entries: int = 0
    replayed: int = 0
    sealed: int = 0
    games: list[Record] = field(default_factory=list)


def verify_file(path: Path) -> Reply:
    export, tally = _read(path), _Tally()
    try:
        with _checking("The export"):
            part, parts = int(export["part"]), int(export["parts"])
            _require(export["channels"], "has no entries")
            for place, channel in enumerate(export["channels"], 1):
                starts, ends = (
                    part == 1 or place > 1,
                    part == parts or place < len(export["channels"]),
                )
                several = len(export["channels"]) > 1
                _ChannelCheck(channel, tally, several).run(starts, ends)
    except _Fault as fault:
        return Reply(str(fault), tone=Tone.FAILED, data={"verified": False})
    body = [f"{counted(tally.entries, 'entry')}, with no gap in the numbering."]
    if tally.sealed:
        body.append(
            f"**Not checked: {counted(tally.sealed, 'roll')}** of a running game, "
            "whose seed is still sealed."
        )
    for game in tally.games:
        body += [f"Compare with the hash that {quote(str(game['name'])) or 'the game'} began with:"]
        body += [quote(game["hash"])]
    return Reply(
        f"Verified: {counted(tally.replayed, 'roll')} replayed with the logged outcome"
        if tally.replayed
        else "No roll could be replayed yet",
        body,
        dotted(f"format version {VERSION}", f"part {part} of {parts}" if parts > 1 else ""),
        data={"verified": True, "replayed": tally.replayed, "sealed": tally.sealed},
    )


def _read(path: Path) -> Record:
    name = quote(str(path))
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{name} can't be read: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise Refusal(f"{name} is over {MAX_FILE_BYTES // 10**6} MB, more than any export.")
    # Only names and notes go beyond ASCII, and no check rests on them.
    text = raw.decode(json.detect_encoding(raw), "replace").strip("\ufeff\x1a\0 \t\r\n")
    if not text:
        raise Refusal(f"{name} is empty.")
    if not text.startswith("{"):
        raise Refusal(f"{name} is not a riskbot export. Give the .json file of `/log export`.")
    try:
        export: Record = json.loads(text)
    except json.JSONDecodeError as error:
        # The text ran out: in a string, or in a last word that closes nothing.
        if "Unterminated" in error.msg or re.fullmatch(r"[\w\\\ufffd]*", text[error.pos :]):
            raise Refusal(f"{name} is cut off at line {error.lineno:,}. Get it again.") from None
        raise Refusal(f"{name} is not valid JSON: see line {error.lineno:,}.") from None
    except (ValueError, RecursionError):  # a number or a nesting too large to read
        export = {}
    if export.get("format") != FORMAT:
        raise Refusal(f"{name} is JSON, but not a riskbot export.")
    if export.get("version") != VERSION:
        raise Refusal(f"{name} is not in format version {VERSION}. A newer riskbot may read it.")
    return export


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

    def __init__(self, channel: Record, tally: _Tally, several: bool) -> None:
        self.channel, self.tally = channel, tally
        self.where = f" of channel {int(channel['id'])}" if several else ""
        self.first, self.last = int(channel["first"]), int(channel["last"])
        self.open_battles: dict[int, Entry] = {}  # by the number of their latest step
        self.nonces: set[tuple[int, int | None]] = set()
        self.voids = {r.get("voids"): r.get("number") for r in channel["entries"]}

    def run(self, starts: bool, ends: bool) -> None:
        """`starts` and `ends`: this file should hold the channel's first entry, and its last."""
        first, last = 1 if starts else self.first, self.last
        for game in self.channel["games"]:
            with _checking(f"Game {int(game['id'])}{self.where}"):
                self._check_game(game)
                last = max(last, game["last"] or 0) if ends else last
        records = iter(self.channel["entries"])
        for number in range(first, last + 1):
            with _checking(f"Entry #{number}{self.where}"):
                record = next(records, None)
                _require(record and record["number"] == number, "is missing from the numbering")
                self._check_entry(record or {})
            self.tally.entries += 1
        _require(next(records, None) is None, f"has entries beyond its last, #{last}")

    def _check_game(self, game: Record) -> None:
        if game["seed"] is None:
            _require(game["ended"] is None and game["last"] is None, "has ended, but has no seed")
        else:
            digest = sha256(bytes.fromhex(game["seed"])).hexdigest()
            _require(digest == game["hash"].lower(), "has a seed that does not match its hash")
        self.tally.games.append({"name": game["name"], "hash": str(game["hash"])})

    def _check_entry(self, record: Record) -> None:
        plain = (
            "number",
            "line",
            "battle",
            "follows",
            "voids",
            "attacker_losses",
            "defender_losses",
        )
        nonce = None if record["nonce"] is None else int(record["nonce"])
        values = {name: record[name] for name in plain}
        entry = Entry(Place(0, 0), Player(""), Kind(record["kind"]), nonce=nonce, **values)
        games = (
            g
            for g in self.channel["games"]
            if g["first"] <= entry.number <= (g["last"] or self.last)
        )
        game = next(games, None)
        _require(record["game"] == (game and game["id"]), "is not in the game that was running")
        void = record["voided_by"]
        _require(
            void == self.voids.get(entry.root) or (void or 0) > self.last,
            "disagrees with the log's voids",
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
        if game:
            _require((game["id"], entry.nonce) not in self.nonces, "uses a nonce a second time")
            self.nonces.add((game["id"], entry.nonce))
            seed = game["seed"]
            if seed is None:
                self.tally.sealed += 1
                return
        _require(seed and entry.nonce is not None, "has no seed or no nonce")
        result = entry.fight(bytes.fromhex(seed or ""))
        _require(
            entry.agrees_with(result),
            f"logs losses of {int(entry.attacker_losses):,} and {int(entry.defender_losses):,}, "
            "but its dice "
            f"give {result.attacker_losses:,} and {result.defender_losses:,}",
        )
        self.tally.replayed += 1
