"""How a page of the log reads."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.log.audit.records import entry_record
from bot.log.entries import Entry
from bot.messages import Button, Player, Reply, Show
from bot.views.board.computers import details_button
from bot.views.formatting import dotted
from bot.views.listing import summary
from bot.views.markup import channel, moment, quote, who
from bot.views.voids import strikes_out
from engine.text import spaced

_SITTING = 30 * 60 * 1000  # milliseconds: rolls this close share one heading with the time


class Row(NamedTuple):
    entry: Entry
    struck: Entry | None = None  # what it voids


class Scope(NamedTuple):
    player: Player | None
    words: str
    server: bool

    def __str__(self) -> str:
        return spaced(
            f"by or against {who(self.player)}" if self.player else "",
            "in this server" if self.server else "here",
            f"that mention “{quote(self.words)}”" if self.words else "",
        )


def page(rows: Sequence[Row], scope: Scope, number: int, buttons: Sequence[Button]) -> Reply:
    data = {"entries": [entry_record(row.entry) for row in rows]}
    if not rows and number > 1:
        return Reply(f"The log has no page {number}.", data=data)
    if not rows:
        ending = "." if scope.player or scope.words else " yet. Try `/attack 100 40`."
        return Reply(f"No rolls {scope}{ending}", data=data)

    lines, headed = [], None
    for entry, struck in rows:
        if not headed or headed.place != entry.place or headed.time - entry.time > _SITTING:
            headed = entry
            where = channel(entry.place.channel) if scope.server else ""
            lines.append(dotted(where, moment(entry.time)))
        said = f"**#{entry.number}** {strikes_out(entry, struck)}" if struck else summary(entry)
        lines.append(dotted(said, quote(entry.note)))
    return Reply(
        dotted(f"Rolls {scope}", f"page {number}" if buttons else ""),
        lines,
        "Only channels that you can read." if scope.server else "",
        buttons=buttons,
        data=data,
    )


def move_by_move(entries: Sequence[Entry], last: int) -> Reply:
    """A page of the Details of computers' turns, which go on to entry `last`."""
    following = entries[-1].number + 1
    more = [details_button("More", following, last, Show.REPLACE)] if following <= last else []
    return Reply(
        "Move by move",
        [summary(entry) for entry in entries if entry.game],
        "/log with a move's number shows its dice.",
        buttons=more,
    )
