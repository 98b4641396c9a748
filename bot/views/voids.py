"""How a void reads. It says whose fight it was, since that may not be its author's."""

from dataclasses import replace

from bot.log.audit.records import entry_record
from bot.log.entries import Entry
from bot.log.events import Opened, Retreated, Stepped
from bot.messages import Reply
from bot.views.formatting import dotted
from bot.views.listing import summary
from bot.views.markup import quote, who


def strikes_out(void: Entry, target: Entry) -> str:
    if not target.player.key:
        whose = "a forgotten player's"
    else:
        whose = "their own" if target.player.key == void.player.key else f"{who(target.player)}'s"
    return f"{who(void.player)} strikes out {whose} #{target.root}"


def struck_out(void: Entry, target: Entry) -> Reply:
    battle = isinstance(target.event, Opened | Stepped | Retreated)
    what = "The whole battle" if battle else "It"
    return Reply(
        dotted(strikes_out(void, target), quote(void.note)),
        [summary(replace(target, voided_by=void.number)), f"{what} no longer counts in `/luck`."],
        f"#{void.number}",
        data=entry_record(void),
    )
