"""Entries and games as exports and `--json` give them. Every key is released."""

from datetime import UTC, datetime
from typing import TypedDict

from bot.log.columns import columns_of
from bot.log.entries import Entry, Game


class EntryRecord(TypedDict):
    number: int
    time: str
    kind: str
    player: str
    player_name: str
    defender: str
    line: str
    note: str
    attacker_losses: int
    defender_losses: int
    battle: int | None
    follows: int | None
    voids: int | None
    voided_by: int | None
    game: int | None
    seed: str | None
    nonce: str | None
    defenders: list[str]  # of each territory, where no one player defends them all
    faces: list[int]  # of plain dice


class GameRecord(TypedDict):
    id: int
    name: str
    rules: str
    started: str
    ended: str | None
    first: int
    last: int | None
    hash: str
    seed: str | None


def entry_record(entry: Entry) -> EntryRecord:
    columns = columns_of(entry.event)
    return {
        "number": entry.number,
        "time": _time(entry.time),
        "kind": str(columns.kind),
        "player": entry.player.key,
        "player_name": entry.player.name,
        "defender": columns.defender,
        "line": columns.line,
        "note": entry.note,
        "attacker_losses": columns.attacker_losses,
        "defender_losses": columns.defender_losses,
        "battle": columns.battle,
        "follows": columns.follows,
        "voids": columns.voids,
        "voided_by": entry.voided_by,
        "game": entry.game,
        "seed": columns.seed.hex() if columns.seed else None,
        "nonce": None if columns.nonce is None else str(columns.nonce),
        "defenders": list(columns.defenders),
        "faces": list(columns.faces),
    }


def game_record(game: Game) -> GameRecord:
    return {
        "id": game.id,
        "name": game.name,
        "rules": game.rules_line,
        "started": _time(game.started),
        "ended": None if game.ended is None else _time(game.ended),
        "first": game.first,
        "last": game.last,
        "hash": game.hash,
        "seed": game.revealed_seed,
    }


def _time(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
