"""How a turn's orders read: one message, with a line for each attack."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.log.entries import Entry
from bot.log.events import Fought
from bot.log.replay import Replay
from bot.messages import Player, Reply
from bot.views.formatting import dotted
from bot.views.listing import deed
from bot.views.markup import ping, quote, render, who
from bot.views.rolls import report

_MOST_CHARACTERS = 4_000  # of an embed's 4,096


def orders_report(replays: Sequence[Replay], note: str) -> Reply:
    """`note` is the whole line's, with which each entry's note ends."""
    entries = [replay.entry for replay in replays]
    first, last = entries[0], entries[-1]
    for_one = len({entry.actor.key for entry in entries}) == 1
    behalf = f" for {who(first.beneficiary)}" if for_one and first.beneficiary else ""
    body = [_order(entry, note, with_actor=not for_one) for entry in entries]
    if _longest(body) > _MOST_CHARACTERS:
        body = [_order(_nameless(entry), note, with_actor=False) for entry in entries]
    return Reply(
        dotted(f"{who(first.player)} rolls {len(entries)} orders{behalf}", quote(note)),
        body,
        f"#{first.number} to #{last.number} · /log with an order's number shows more.",
        data={"entries": [report(replay).data for replay in replays]},
    )


def orders_notification(entries: Sequence[Entry], defenders: Sequence[Player]) -> Reply | None:
    if not defenders:
        return None
    first, pings = entries[0], " ".join(map(ping, defenders))
    span = f"#{first.number} to #{entries[-1].number}"
    return Reply(f"{pings}, {who(first.player)} rolled orders against you: {span}", pings=defenders)


def _order(entry: Entry, note: str, with_actor: bool) -> str:
    actor = f" {who(entry.actor)}" if with_actor else ""
    own_note = entry.note.removesuffix(note).removesuffix(": ")
    return dotted(f"**#{entry.number}**{actor} {deed(entry)}", quote(own_note))


def _nameless(entry: Entry) -> Entry:
    assert isinstance(entry.event, Fought)
    return replace(entry, event=replace(entry.event, defenders=()))


def _longest(lines: Sequence[str]) -> int:
    """The most characters that these can take, if every one that a player wrote is escaped."""
    styles: dict[str, Callable[[str], int]] = defaultdict(lambda: lambda text: 2 * len(text) + 4)
    styles["text"] = len
    return sum(render("\n".join(lines), styles))
