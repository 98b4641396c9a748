"""`/log export`: the log as it stood at one moment, in parts that fit a message."""

from dataclasses import replace
from math import ceil

from bot.log.audit.export import MOST_BYTES_AN_ENTRY, Section, Stretch, export_files, part_of
from bot.log.audit.fingerprint import fingerprint_of
from bot.log.entries import Entry
from bot.log.store import Store
from bot.messages import Button, Channel, Refusal, Reply, Show
from bot.pipeline.context import Context
from bot.views.formatting import counted, dotted

_AT_ONCE = 100  # entries: they are made on the event loop, and this many take a few milliseconds


async def export(context: Context, whole_server: bool, part: int) -> Reply:
    request, place, store = context.request, context.place, context.store
    if whole_server:
        lasts = await context.readable_channels()
    else:
        lasts = {place.channel: await store.entries.last_number(place)}
    size, total = request.file_limit // MOST_BYTES_AN_ENTRY, sum(lasts.values())
    parts = ceil(total / size)
    if not parts:
        raise Refusal("There are no rolls to export yet.")
    if part > parts:
        raise Refusal(f"The export has only {counted(parts, 'part')}.")

    async with context.work.admitted():
        sections = [
            await _section(store, place.server, stretch, lasts[stretch.channel])
            for stretch in part_of(lasts, size, part)
        ]
        files = await context.work.compute(lambda: export_files(sections, part, parts))
    body = ["The CSV is for a spreadsheet. To check the JSON offline:"]
    body.append(f"`riskbot verify {files[-1].name}`")
    if any(game.ended is None for section in sections for game in section.games):
        body.append("A game is running, so its seed is left out. Export again after `/game end`.")
    scope = "server" if whole_server else "channel"
    count = counted(sum(len(section.entries) for section in sections), "entry")
    more = f"{'server ' if whole_server else ''}export page {part + 1}"
    return Reply(
        dotted(f"The log of this {scope}", count, f"part {part} of {parts}" if parts > 1 else ""),
        body,
        buttons=[Button("Next part", "log", more, Show.PRIVATE)] if part < parts else [],
        files=files,
    )


async def _section(store: Store, server: int, stretch: Stretch, newest: int) -> Section:
    """Whatever has happened since entry `newest` is left out, or the file would not verify."""
    place = Channel(server, stretch.channel)
    games = [
        replace(game, ended=None, last=None) if (game.last or 0) > newest else game
        for game in await store.games.between(place, stretch.first, stretch.last)
    ]
    entries: list[Entry] = []
    for first in range(stretch.first, stretch.last + 1, _AT_ONCE):
        last = min(first + _AT_ONCE - 1, stretch.last)
        entries += [
            replace(entry, voided_by=None) if (entry.voided_by or 0) > newest else entry
            for entry in await store.entries.between(place, first, last)
        ]
    if len(entries) <= stretch.last - stretch.first:
        raise Refusal("The log is being erased, so there is nothing whole to export.")
    # A move that is changed for another legal one may upset no later move, but it upsets this.
    fingerprints = {
        game.id: fingerprint
        for game in games
        if game.options and (game.last or 0) <= stretch.last
        if (fingerprint := await fingerprint_of(game, store))
    }
    return Section(stretch, games, entries, fingerprints)
