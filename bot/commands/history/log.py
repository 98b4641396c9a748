"""`/log`: pages of entries, one roll, and its dice."""

import re
from dataclasses import dataclass, replace

from bot.commands.history.export import export
from bot.log.audit.export import entry_record
from bot.log.entries import Entry
from bot.log.store import Store
from bot.messages import Button, Player, Refusal, Reply, Request, Show
from bot.pipeline.context import entry_numbered, player_key, readable_channels, roll_number
from bot.pipeline.recording import replay
from bot.pipeline.work import ANALYSIS, begin, effort_of, run
from bot.views.dice import all_dice
from bot.views.formatting import dotted
from bot.views.markup import channel, moment, quote, who
from bot.views.rolls import report, summary
from engine import RiskError
from engine.scanning import fold, unknown_word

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


def parse_query(line: str) -> Query:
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
            query.number = roll_number(token.rstrip(","))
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


async def log(request: Request, store: Store) -> Reply:
    query = parse_query(request.line)
    if query.number is not None:
        entry = await entry_numbered(request, store, query.number)
        return await _one(request, store, entry, query.dice)
    if query.export:
        return await export(request, store, query.server, query.page)
    return await _page(request, store, query)


async def _one(request: Request, store: Store, entry: Entry, dice: bool) -> Reply:
    if dice and not entry.kind.has_dice:
        raise Refusal(f"#{entry.number} threw no dice.")
    effort = effort_of(entry.attack) if entry.line else 0
    if effort or dice:
        await begin(request, effort)
    roll = await replay(store, entry)
    if dice and roll.result:
        rounds = roll.result.rounds
        return await run(
            ANALYSIS, rounds // 100, lambda: all_dice(entry, roll.seed, rounds, request.file_limit)
        )
    reply = report(roll)
    return replace(reply, body=[*reply.body, f"Logged {moment(entry.time)}."], asks=False)


async def _page(request: Request, store: Store, query: Query) -> Reply:
    key = await player_key(request, store, query.mention) or None
    window = PAGE + 1, (query.page - 1) * PAGE  # one more, to learn whether there is another page
    if query.server:
        channels = list(await readable_channels(request, store))
        entries = await store.newest_in(request.place, channels, *window, key)
    else:
        entries = await store.newest(request.place, *window, key)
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
