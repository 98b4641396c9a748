"""Writing the log out: JSON for the verifier, CSV for a spreadsheet."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.log.audit import FORMAT, VERSION
from bot.log.audit.records import ChannelRecord, ExportRecord, GameRecord, entry_record, game_record
from bot.log.entries import Entry, Game
from bot.messages import File

MOST_BYTES_AN_ENTRY = 2500  # the longest line, note and names, with a game of its own


class Stretch(NamedTuple):
    """Entries of one channel with no gap between them."""

    channel: int
    first: int
    last: int


class Section(NamedTuple):
    stretch: Stretch
    games: Sequence[Game]
    entries: Sequence[Entry]
    fingerprints: Mapping[int, str]  # by game


def part_of(last_numbers: Mapping[int, int], size: int, part: int) -> list[Stretch]:
    """Lay the channels end to end, and cut out the part-th run of `size` entries."""
    stretches, skip = [], (part - 1) * size
    for channel, last in last_numbers.items():
        if skip < last and skip + size > 0:
            stretches.append(Stretch(channel, max(skip, 0) + 1, min(last, skip + size)))
        skip -= last
    return stretches


def export_files(sections: Sequence[Section], part: int, parts: int) -> list[File]:
    channels: list[ChannelRecord] = [
        {
            "id": str(stretch.channel),
            "first": stretch.first,
            "last": stretch.last,
            "games": [_game(game, fingerprints) for game in games],
            "entries": list(map(entry_record, entries)),
        }
        for stretch, games, entries, fingerprints in sections
    ]
    whole: ExportRecord = {
        "format": FORMAT,
        "version": VERSION,
        "part": part,
        "parts": parts,
        "channels": channels,
    }
    # An entry to a line. Inside a string the quotes are escaped, so this never matches there.
    text = json.dumps(whole, ensure_ascii=False).replace('{"number": ', '\n{"number": ')
    rows = [{"channel": one["id"], **entry} for one in channels for entry in one["entries"]]
    name = FORMAT if parts == 1 else f"{FORMAT}-part-{part}"
    return [File(f"{name}.csv", _spreadsheet(rows)), File(f"{name}.json", f"{text}\n".encode())]


def _game(game: Game, fingerprints: Mapping[int, str]) -> GameRecord:
    record = game_record(game)
    if game.map_text:
        record["map"] = game.map_text
    if game.id in fingerprints:
        record["fingerprint"] = fingerprints[game.id]
        if game.result:
            record["result"] = game.result
    return record


def _spreadsheet(rows: Sequence[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(rows[0])
    writer.writerows([_as_text(cell) for cell in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel misreads accents


def _as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a formula, or rounding an id."""
    if isinstance(cell, list):
        cell = ", ".join(map(str, cell))
    if isinstance(cell, str) and (
        cell.startswith(tuple("=+-@＝＋－＠")) or (cell.isdecimal() and len(cell) > 15)
    ):
        return f"'{cell}"
    return cell
