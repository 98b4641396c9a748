"""Checking exports offline: whatever the bot could not have written is refused."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from bot.log.audit.board_checks import BoardChecks
from bot.log.audit.checks import EntryChecks
from bot.log.audit.faults import checking, require
from bot.log.audit.fingerprint import Fingerprint
from bot.log.audit.parts import ChannelPart, joined
from bot.log.audit.reading import read_export
from bot.log.audit.records import GameRecord, entry_of
from bot.log.entries import Entry, options_in
from bot.log.events import BoardEvent, Seeded
from engine import stored


@dataclass
class GameFound:
    record: GameRecord
    first: int  # the entries that the files hold of it
    last: int
    whole: bool  # they hold its start, and its end or the end of its channel
    rolls: int = 0
    fingerprint: str | None = None  # of a whole game that has ended
    board: BoardChecks | None = None  # where the bot kept the board


@dataclass
class Findings:
    """What exports that hold were found to contain."""

    version: int
    parts_held: list[int]
    parts: int
    entries: int = 0
    outside_games: int = 0  # rolls
    games: list[GameFound] = field(default_factory=list)

    @property
    def sealed(self) -> int:
        return sum(game.rolls for game in self.games if game.record["seed"] is None)

    @property
    def replayed(self) -> int:
        return self.outside_games + sum(game.rolls for game in self.games) - self.sealed


def verify_files(*paths: Path) -> Findings:
    """One export, or some of its parts in a row. The first thing wrong raises a Fault."""
    exports = [read_export(path) for path in paths]
    pieces = joined(exports)
    findings = Findings(
        version=max(export["version"] for export in exports),
        parts_held=sorted(export["part"] for export in exports),
        parts=max(export["parts"] for export in exports),
    )
    taken: set[int | str] = set()
    for piece in pieces:
        where = f" of channel {piece.channel['id']}" if len(pieces) > 1 else ""
        games = list(_games(piece, where, taken))
        _check_entries(piece, where, games, findings)
        findings.games += games
    return findings


def _games(piece: ChannelPart, where: str, taken: set[int | str]) -> Iterator[GameFound]:
    """`taken` holds the ids and hashes of the games so far, in every channel."""
    start, end = piece.channel["first"], piece.channel["last"]
    in_terminal = piece.channel["id"] == "0"
    before: GameRecord | None = None
    for game in piece.channel["games"]:
        game["hash"] = game["hash"].lower()
        first, last = game["first"], game["last"]
        with checking(f"Game {game['id']}{where}"):
            _check_seed(game)
            board = BoardChecks(game, start, in_terminal) if options_in(game["rules"]) else None
            if board is None:
                stored.read_rules(game["rules"])
                require("map" not in game, "has a map, but no board")
            require(game["hash"] not in taken, "has another game's hash")
            require(game["id"] not in taken, "has another game's id")
            follows = not before or (before["last"] or first) < first
            require(follows and first <= (last or first), "overlaps another, or is empty")
            require(first <= end and start <= (last or start), "has none of these entries")
        taken |= {game["id"], game["hash"]}
        whole = start <= first and (last <= end if last else piece.ends)
        yield GameFound(game, max(first, start), min(last or end, end), whole, board=board)
        before = game


def _check_seed(game: GameRecord) -> None:
    if game["seed"] is None:
        require(game["ended"] is None and game["last"] is None, "has ended, but has no seed")
    else:
        require(game["ended"] and game["last"], "shows its seed, but has not ended")
        digest = sha256(bytes.fromhex(game["seed"])).hexdigest()
        require(digest == game["hash"], "has a seed that does not match its hash")


def _check_entries(
    piece: ChannelPart, where: str, games: Sequence[GameFound], findings: Findings
) -> None:
    channel, checks = piece.channel, EntryChecks(piece)
    last = channel["last"]
    if piece.ends and games:
        last = max(last, games[-1].record["last"] or 0)
    records, coming = iter(channel["entries"]), iter(games)
    game, entries = next(coming, None), []
    for number in range(channel["first"], last + 1):
        running = game if game and game.first <= number else None
        with checking(f"Entry #{number}{where}"):
            record = next(records, None)
            require(record and record["number"] == number, "is missing from the numbering")
            assert record
            entry = entry_of(record)
            beside = running and running.board and _is_beside_a_board(entry)
            own = None if beside else running
            checks.check(entry, own.record if own else None)
            if own and own.board:
                own.board.check(entry)
        findings.entries += 1
        if own:
            own.rolls += isinstance(entry.event, Seeded)
            entries.append(entry)
        else:
            findings.outside_games += isinstance(entry.event, Seeded)
        if running and number == running.last:
            if running.whole and running.record["ended"]:
                running.fingerprint = _checked_end(running, entries, where)
            game, entries = next(coming, None), []
    with checking(f"The export{where}"):
        require(next(records, None) is None, f"has entries beyond its last, #{last}")
        require(last == channel["last"], "has a game that ends after its channel does")


def _is_beside_a_board(entry: Entry) -> bool:
    return entry.game is None and not isinstance(entry.event, BoardEvent)


def _checked_end(game: GameFound, entries: Sequence[Entry], where: str) -> str:
    """Check what a whole game's record says of its end, and give its fingerprint."""
    fingerprint = Fingerprint(game.record["hash"], game.record.get("map", ""))
    fingerprint.add(entries)
    with checking(f"Game {game.record['id']}{where}"):
        same = game.record.get("fingerprint") == str(fingerprint)
        other = "another map or other moves" if "map" in game.record else "other moves"
        require(same or not game.board, f"has {other} than its fingerprint stands for")
        if game.board:
            game.board.check_result()
    return str(fingerprint)
