"""A long log is exported in parts. This checks how they were cut, and joins them again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.log.audit.faults import checking, require
from bot.log.audit.records import ChannelRecord, ExportRecord

_BAD_CUT = (
    "has a gap between two parts, or an overlap. A server's cuts move when somebody rolls, "
    "so export the parts again, or verify each alone"
)


@dataclass
class ChannelPart:
    """As much of one channel as the files hold."""

    channel: ChannelRecord
    ends: bool  # no later part holds more of it


def joined(exports: Sequence[ExportRecord]) -> list[ChannelPart]:
    in_order = sorted(exports, key=lambda export: export["part"])
    pieces: list[ChannelPart] = []
    with checking("The export"):
        for earlier, later in pairwise(in_order):
            require(later["part"] == earlier["part"] + 1, "lacks a part, or has one twice")
        for export in in_order:
            first, *others = _pieces(export)
            if pieces and pieces[-1].channel["id"] == first.channel["id"]:
                _extend(pieces[-1], first)
            else:
                require(not pieces or first.channel["first"] == 1, _BAD_CUT)
                if pieces:
                    pieces[-1].ends = True
                pieces.append(first)
            pieces += others
        ids = [piece.channel["id"] for piece in pieces]
        require(len(set(ids)) == len(ids), "lists a channel twice")
    return pieces


def _pieces(export: ExportRecord) -> list[ChannelPart]:
    """Only a part's first and last channels can reach into another part."""
    part, parts, channels = export["part"], export["parts"], export["channels"]
    require(part <= parts, f"calls itself part {part} of {parts}")
    require(channels, "has no entries")
    for place, channel in enumerate(channels):
        may_go_on = place == 0 and part > 1
        require(may_go_on or channel["first"] == 1, "has lost the start of a channel, from #1")
        require(channel["first"] <= channel["last"], "has a channel that ends before it starts")
    return [ChannelPart(one, ends=part == parts or one is not channels[-1]) for one in channels]


def _extend(piece: ChannelPart, more: ChannelPart) -> None:
    """The later part may know of voids and endings that came after the earlier was made."""
    channel, later = piece.channel, more.channel
    require(later["first"] == channel["last"] + 1, _BAD_CUT)
    voids = {entry["voids"]: entry["number"] for entry in later["entries"] if entry["voids"]}
    for entry in channel["entries"] if voids else ():
        entry["voided_by"] = entry["voided_by"] or voids.get(entry["battle"] or entry["number"])
    if channel["games"] and later["games"]:
        before, after = channel["games"][-1], later["games"][0]
        if all(before[key] == after[key] for key in ("id", "hash", "first")):
            channel["games"].pop()
    channel["games"] += later["games"]
    channel["entries"] += later["entries"]
    channel["last"], piece.ends = later["last"], more.ends
