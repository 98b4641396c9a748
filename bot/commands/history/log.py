"""`/log`: pages of entries, one roll, and its dice."""

import re
from dataclasses import dataclass, replace

from bot.commands.history.export import export
from bot.log.audit.records import entry_record
from bot.log.entries import Entry
from bot.log.events import Rolled
from bot.messages import Button, Player, Refusal, Reply, Show
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.numbers import entry_number
from bot.pipeline.recording import recall
from bot.pipeline.work import is_everyday
from bot.views.dice import all_dice
from bot.views.formatting import dotted
from bot.views.listing import summary
from bot.views.markup import channel, moment, quote, who
from bot.views.rolls import report
from engine import RiskError
from engine.text import fold, unknown_word

PAGE = 8
_WORDS = ("server", "export", "dice", "page", "me")


@dataclass
class Query:
    mention: str = ""
    number: int | None = None
    page: int = 1
    server: bool = False
    export: bool = False
    dice: bool = False

    def turned_to(self, page: int) -> str:
        return f"{self.mention} {'server ' if self.server else ''}page {page}".strip()


async def read(line: str, context: Context) -> Query:
    query = Query()
    for token in re.findall(
        r"(?:page|part) ?\d+|<@!?\d{1,20}>|#? ?\d[\d,]*|@[^\s,]{1,32}|[^\s,.]+", fold(line).lower()
    ):
        if token in ("server", "export", "dice"):
            setattr(query, token, True)
        elif re.fullmatch(r"(page|part) ?\d+", token):
            query.page = int(token[4:])
        elif re.fullmatch(r"me|<@!?\d+>|@.+", token) and not query.mention:
            query.mention = token
        elif re.match(r"#? ?\d", token) and query.number is None:
            query.number = entry_number(token.rstrip(","))
        elif token[0] in "<@# 0123456789" or token in _WORDS:
            raise RiskError("Give one player or one roll's number. A page goes as `page 2`.", "12")
        elif token not in ("csv", "json", "roll"):
            raise RiskError(unknown_word(token, _WORDS).cause, "@Ann", "server", "export")
    if not 1 <= query.page <= 10_000:
        raise RiskError("Pages run from 1 to 10,000.", "page 2")
    if query.export and query.mention:
        raise RiskError(
            "An export holds every player's rolls, so that it can be verified.", "export"
        )
    if query.dice and query.number is None:
        raise RiskError("Say which roll's dice.", "12 dice")
    if query.number is not None and query != Query(number=query.number, dice=query.dice):
        raise RiskError(
            "A roll's number stands alone: each channel has its own.", "12", "server page 2"
        )
    return query


async def run(query: Query, context: Context) -> Reply:
    if query.number is not None:
        entry = await context.entry(query.number)
        return await (_dice if query.dice else _one)(entry, context)
    if query.export:
        return await export(context, query.server, query.page)
    return await _page(query, context)


async def _one(entry: Entry, context: Context) -> Reply:
    reply = report(await recall(context, entry))
    return replace(reply, body=[*reply.body, f"Logged {moment(entry.time)}."], asks=False)


async def _dice(entry: Entry, context: Context) -> Reply:
    event = entry.event
    if not isinstance(event, Rolled):
        raise Refusal(f"#{entry.number} threw no dice.")
    async with context.work.admitted(everyday := is_everyday(event.attack)):
        replay = await recall(context, entry)
        assert replay.result
        rounds, limit = replay.result.rounds, context.request.file_limit
        return await context.work.compute(
            lambda: all_dice(entry, event, replay.seed, rounds, limit), everyday
        )


async def _page(query: Query, context: Context) -> Reply:
    key = (await context.player(query.mention)).key if query.mention else None
    window = PAGE + 1, (query.page - 1) * PAGE  # one more, to learn whether there is another page
    if query.server:
        channels = list(await context.readable_channels())
        entries = await context.store.entries.newest_in(context.place, channels, *window, key)
    else:
        entries = await context.store.entries.newest(context.place, *window, key)
    scope = "in this server" if query.server else "in this channel"
    if key:
        scope = f"by {who(Player(key))} {scope}"
    if not entries and query.page > 1:
        return Reply(f"The log has no page {query.page}.", data={"entries": []})
    if not entries:
        return Reply(f"No rolls {scope} yet. Try `/attack 100 40`.", data={"entries": []})

    buttons = []
    if query.page > 1:
        buttons.append(Button("Newer", "log", query.turned_to(query.page - 1), Show.REPLACE))
    if len(entries) > PAGE:
        buttons.append(Button("Older", "log", query.turned_to(query.page + 1), Show.REPLACE))
    lines = []
    for entry in entries[:PAGE]:
        where = channel(entry.place.channel) if query.server else ""
        lines.append(dotted(summary(entry), quote(entry.note), where, moment(entry.time)))
    return Reply(
        dotted(f"Rolls {scope}, newest first", f"page {query.page}" if buttons else ""),
        lines,
        "Only channels that you can read." if query.server else "",
        buttons=buttons,
        data={"entries": list(map(entry_record, entries[:PAGE]))},
    )


COMMAND = Command(
    "log",
    Group.HISTORY,
    "past rolls",
    "This channel's rolls, newest first.",
    {
        "": "the newest rolls",
        "@Ann": "one player's",
        "12": "roll #12",
        "12 dice": "its dice",
        "server": "every channel that you can read",
        "export": "as CSV and JSON",
        "server export": "the same for the server",
    },
    Action(read, run),
    needs_line=False,
)
