"""Entries and games as exports and `--json` give them. Every key is released."""

from datetime import UTC, datetime
from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta

from bot.log.audit.faults import require
from bot.log.columns import Columns, Kind, columns_of, event_of
from bot.log.entries import Entry, Game
from bot.log.results import ResultRecord
from bot.log.seals import Sealed
from bot.messages import Channel, Player

# The verifier reads a file as these types, and refuses any other value.
Number = Annotated[int, Meta(ge=1, lt=2**62)]
LossCount = Annotated[int, Meta(ge=0, lt=2**62)]
Face = Annotated[int, Meta(ge=1, le=1000)]
Digits = Annotated[str, Meta(pattern=r"\A(0|[1-9][0-9]{0,19})\Z")]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]
Salt = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
# A JSON tool may rewrite a time with a fraction, or in its own zone.
Time = Annotated[
    str, Meta(pattern=r"\A\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:?\d\d)?\Z")
]
Key = Annotated[str, Meta(pattern=r"(?s)\A([0-9]*|@.*|bot:[a-z0-9:-]+)\Z", max_length=1000)]
Text = Annotated[str, Meta(max_length=10_000)]  # far more than the bot writes
LongText = Annotated[str, Meta(max_length=100_000)]  # it may name all of a map's territories


class EntryRecord(TypedDict):
    number: Number
    time: Time
    kind: Kind
    player: Key
    player_name: Text
    defender: Key
    line: Text
    note: Text
    attacker_losses: LossCount
    defender_losses: LossCount
    battle: Number | None
    follows: Number | None
    voids: Number | None
    voided_by: Number | None
    game: Number | None
    seed: Hex | None
    nonce: Digits | None
    # From version 2.
    defenders: NotRequired[list[Key]]  # of each territory, where no one player defends them all
    faces: NotRequired[list[Face]]  # of plain dice, or of a draw
    move: NotRequired[LongText]  # on the bot's own board
    paid: NotRequired[Text]  # by a trade, from version 3
    # From version 4. The first four are those of `Sealed`.
    seal: NotRequired[Hex | None]
    salt: NotRequired[Salt | None]
    beneficiary: NotRequired[Key]
    items: NotRequired[list[Text]]
    nth: NotRequired[Number | None]


class GameRecord(TypedDict):
    id: Number
    name: Text
    rules: Text
    started: Time
    ended: Time | None
    first: Number
    last: Number | None
    hash: Hex
    seed: Hex | None
    fingerprint: NotRequired[Text]  # of a board game, in the part that holds its end
    result: NotRequired[ResultRecord]  # likewise, from version 3
    map: NotRequired[LongText]  # unless it is the classic one, from version 4


class ChannelRecord(TypedDict):
    id: Digits
    first: Number
    last: Number
    games: list[GameRecord]
    entries: Annotated[list[EntryRecord], Meta(min_length=1)]


class ExportRecord(TypedDict):
    format: str
    version: int
    part: Number
    parts: Number
    channels: list[ChannelRecord]


def entry_record(entry: Entry) -> EntryRecord:
    columns = columns_of(entry.event)
    return {
        "number": entry.number,
        "time": _time(entry.time),
        "kind": Kind(columns.kind),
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
        "move": columns.move,
        "paid": columns.paid,
        "seal": entry.sealed.seal or None,
        "salt": entry.sealed.salt or None,
        "beneficiary": entry.sealed.beneficiary,
        "items": list(entry.sealed.items),
        "nth": entry.nth,
    }


def entry_of(record: EntryRecord) -> Entry:
    """The way back, but for its place and time, which no check covers."""
    columns = Columns(
        record["kind"],
        record["line"],
        battle=record["battle"],
        follows=record["follows"],
        voids=record["voids"],
        seed=bytes.fromhex(record["seed"]) if record["seed"] else None,
        nonce=None if record["nonce"] is None else int(record["nonce"]),
        attacker_losses=record["attacker_losses"],
        defender_losses=record["defender_losses"],
        faces=tuple(record.get("faces", ())),
        defender=record["defender"],
        defenders=tuple(record.get("defenders", ())),
        move=record.get("move", ""),
        paid=record.get("paid", ""),
    )
    event = event_of(columns)
    for name, written, possible in zip(Columns._fields, columns, columns_of(event), strict=True):
        require(written == possible, f"has a value of `{name}` that its kind never has")
    player = Player(record["player"], record["player_name"])
    number, game, void = record["number"], record["game"], record["voided_by"]
    sealed = Sealed(
        record.get("seal") or "",
        record.get("salt") or "",
        record.get("beneficiary", ""),
        tuple(record.get("items", ())),
    )
    note, nth = record["note"], record.get("nth")
    return Entry(Channel(0, 0), number, 0, player, note, event, game, void, sealed, nth=nth)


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
