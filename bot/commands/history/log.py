"""`/log`: pages of entries, one roll, and its dice."""

from dataclasses import replace
from heapq import merge
from itertools import groupby, islice

from bot.commands.history._export import export
from bot.commands.history._query import Query, read_query
from bot.log.entries import Entry
from bot.log.events import Rolled, Threw, Unopposed, Voided
from bot.log.store.search import Found, Sought
from bot.messages import Button, Channel, Player, Refusal, Reply, Show, alias
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.pipeline.recording import recall
from bot.views.dice import all_dice
from bot.views.markup import moment
from bot.views.pages import Row, Scope, page
from bot.views.rolls import report
from bot.views.voids import struck_out

PAGE = 8
_QUICK_ROWS = 100  # that an everyday page may read


async def read(line: str, context: Context) -> Query:
    return read_query(line)


async def run(query: Query, context: Context) -> Reply:
    if query.number is not None:
        entry = await context.entry(query.number)
        return await (_dice if query.dice else _one)(entry, context)
    if query.export:
        return await export(context, query.server, query.page)
    return await _page(query, context)


async def _one(entry: Entry, context: Context) -> Reply:
    if isinstance(entry.event, Voided):
        reply = struck_out(entry, await context.entry(entry.event.number))
    else:
        reply = report(await recall(context, entry))
    return replace(reply, body=[*reply.body, f"Logged {moment(entry.time)}."], asks=False)


async def _dice(entry: Entry, context: Context) -> Reply:
    event = entry.event
    if isinstance(event, Unopposed) or (isinstance(event, Threw) and event.most_rounds > 1):
        return await _one(entry, context)  # which shows them all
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
    channels = list(await context.readable_channels()) if query.server else [context.place.channel]
    player = await context.player(query.mention) if query.mention else None
    skip = (query.page - 1) * PAGE
    most = skip + PAGE + 1  # one more, to learn whether there is another page
    async with context.work.admitted(not query.words and most * len(channels) <= _QUICK_ROWS):
        found = (await _newest(query, player, channels, most, context))[skip:]
        rows = await _rows(found[:PAGE], context)
    if not rows and query.page == 1 and query.hint:
        raise query.hint
    scope = Scope(player, " ".join(query.words), query.server)
    turns = {"Newer": query.page - 1 if rows else 0, "Older": query.page + 1 if found[PAGE:] else 0}
    buttons = [
        Button(label, "log", query.turned_to(number), Show.REPLACE)
        for label, number in turns.items()
        if number
    ]
    return page(rows, scope, query.page, buttons)


async def _newest(
    query: Query, player: Player | None, channels: list[int], most: int, context: Context
) -> list[Found]:
    found: list[Found] = []
    for channel in channels:
        place = Channel(context.place.server, channel)
        sought = await _sought(player, place, context) if player else Sought()
        since = found[-1].time if len(found) == most else 0
        here = await context.store.search.newest(
            place, sought._replace(words=query.words), most, since
        )
        # Merged and not sorted: a channel stays in order of number, even if the clock went back.
        found = list(islice(merge(found, here, reverse=True), most))
    return found


async def _sought(player: Player, place: Channel, context: Context) -> Sought:
    """What an @name means is settled channel by channel."""
    players = context.store.players
    if player == context.request.player and await players.is_new(place, player):
        return Sought(player.key, alias(player.name))
    if place != context.place and not player.name:
        player = (await players.named(place, [player.key]))[player.key]
    return Sought(player.key)


async def _rows(found: list[Found], context: Context) -> list[Row]:
    rows, entries = [], context.store.entries
    for channel, together in groupby(found, key=lambda one: one.channel):
        place = Channel(context.place.server, channel)
        for entry in reversed(await entries.each_numbered(place, [one.number for one in together])):
            struck = None
            if isinstance(entry.event, Voided):
                struck = await entries.numbered(place, entry.event.number)
            rows.append(Row(entry, struck))
    return rows


COMMAND = Command(
    "log",
    Group.HISTORY,
    "past rolls",
    "This channel's rolls, newest first.",
    {
        "": "the newest rolls",
        "@Ann": "her attacks, and those on her",
        "Siam": "rolls with that in their note, or moves there",
        "12": "roll #12",
        "12 dice": "its dice",
        "server": "every channel that you can read",
        "export": "as CSV and JSON",
        "server export": "the same for the server",
    },
    Action(read, run),
    needs_line=False,
)
