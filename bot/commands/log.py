"""`/log`: pages of entries, one roll, its dice, and exports."""

import re
from dataclasses import dataclass, replace
from math import ceil

from bot.audit.export import MOST_BYTES_AN_ENTRY, Section, entry_record, export_files, part_of
from bot.commands.context import entry_numbered, player_key, roll_number
from bot.commands.recording import replay
from bot.commands.reports import report, summary
from bot.commands.throws import all_dice
from bot.commands.work import ANALYSIS, begin, effort_of, run
from bot.entries import Entry
from bot.formatting import counted, dotted
from bot.markup import channel, moment, quote, who
from bot.messages import Button, Place, Player, Refusal, Reply, Request, Show
from bot.store import Store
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
        words = [self.mention, "server" * self.server, "export" * self.export, f"page {page}"]
        return " ".join(filter(None, words))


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
        return await _one(
            request, store, await entry_numbered(request, store, query.number), query.dice
        )
    return await (_export if query.export else _page)(request, store, query)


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


async def _readable(request: Request, store: Store) -> dict[int, int]:
    found = await store.channels(request.place)
    here = request.place.channel
    return {id_: last for id_, last in found.items() if id_ == here or request.can_read(id_)}


async def _page(request: Request, store: Store, query: Query) -> Reply:
    key = await player_key(request, store, query.mention) or None
    window = PAGE + 1, (query.page - 1) * PAGE  # one more, to learn whether there is another page
    if query.server:
        channels = list(await _readable(request, store))
        entries = await store.newest_in(request.place, channels, *window, key)
    else:
        entries = await store.newest(request.place, *window, key)
    scope = (
        f"{f'by {who(Player(key))} ' if key else ''}in this "
        f"{'server' if query.server else 'channel'}"
    )
    if not entries:
        empty = (
            f"No rolls {scope} yet. Try `/attack 100 40`."
            if query.page == 1
            else f"The log has no page {query.page}."
        )
        return Reply(empty, data={"entries": []})
    turns = [("Newer", query.page - 1)] * (query.page > 1) + [("Older", query.page + 1)] * (
        len(entries) > PAGE
    )
    return Reply(
        dotted(f"Rolls {scope}, newest first", f"page {query.page}" if turns else ""),
        [
            dotted(
                summary(entry),
                quote(entry.note),
                channel(entry.place.channel) if query.server else "",
                moment(entry.time),
            )
            for entry in entries[:PAGE]
        ],
        "Only channels that you can read." if query.server else "",
        buttons=[
            Button(label, "log", query.turned_to(page), Show.REPLACE) for label, page in turns
        ],
        data={"entries": list(map(entry_record, entries[:PAGE]))},
    )


async def _export(request: Request, store: Store, query: Query) -> Reply:
    place = request.place
    lasts = (
        await _readable(request, store)
        if query.server
        else {place.channel: await store.last_number(place)}
    )
    size = request.file_limit // MOST_BYTES_AN_ENTRY
    total = sum(lasts.values())
    parts = ceil(total / size)
    if query.page > parts:
        raise Refusal(
            f"The export has {counted(parts, 'part')}."
            if parts
            else "There are no rolls to export yet."
        )
    await begin(request, 1 + min(total, size, 4000) // 400)
    sections = []
    for stretch in part_of(lasts, size, query.page):
        span = Place(place.server, stretch.channel), stretch.first, stretch.last
        sections.append(
            Section(stretch, await store.games_between(*span), await store.between(*span))
        )
    files = await run(ANALYSIS, 1, lambda: export_files(sections, query.page, parts))
    count = counted(sum(len(section.entries) for section in sections), "entry")
    body = [
        "The CSV is for a spreadsheet. To check the JSON offline:",
        f"`riskbot verify {files[-1].name}`",
    ]
    if any(game.ended is None for section in sections for game in section.games):
        body.append("A game is running, so its seed is left out. Export again after `/game end`.")
    more = Button("Next part", "log", query.turned_to(query.page + 1), Show.PRIVATE)
    return Reply(
        dotted(
            f"The log of this {'server' if query.server else 'channel'}",
            count,
            f"part {query.page} of {parts}" if parts > 1 else "",
        ),
        body,
        buttons=[more] * (query.page < parts),
        files=files,
    )
