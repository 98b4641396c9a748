"""Adding a map: reading its file, storing it, laying it out and drawing its first picture."""

from functools import partial
from math import inf
from pathlib import Path
from time import process_time

from bench import duration, row
from bench.speed import compiled, timed
from bot.commands.dispatch import Dispatcher
from bot.log.store import Store
from bot.messages import Attachment, Channel, Origin, Player, Request
from bot.pipeline.scheduler import Limits
from engine.board import Map
from engine.maps.worlds import new_world

SIZES, WORLDS = (60, 255), 3


async def maps(folder: Path) -> None:
    baseline = timed(partial(compiled(folder), 10_000), 5)
    row("C baseline, 10,000 a side", duration(baseline))
    row("territories", "slowest of three files", "in C")
    async with Store(folder / "risk.db") as store:
        dispatcher = Dispatcher(store, Limits(allowance=inf))
        await _add(dispatcher, new_world(0, 18))  # which loads the libraries and the fonts
        for size in SIZES:
            worlds = [new_world(size + number, size) for number in range(WORLDS)]
            slowest = max([await _add(dispatcher, world) for world in worlds])
            row(size, duration(slowest), f"{slowest / baseline:.1f}")


async def _add(dispatcher: Dispatcher, map_: Map) -> float:
    """The processor time from the command to its picture."""
    data = _file(map_)

    async def read() -> bytes:
        return data

    attached = Attachment(f"{map_.name} {len(map_.territories)}.map", len(data), read)
    request = Request("map", "add", Player("1"), Channel(1, 1), Origin(), attachment=attached)
    start = process_time()
    reply = await dispatcher.answer(request)
    assert reply.picture, reply.headline
    reply.picture.draw()
    return process_time() - start


def _file(map_: Map) -> bytes:
    """In the format of Conquest."""
    lines = ["[Continents]", *(f"{each.name}={each.bonus}" for each in map_.continents)]
    lines.append("[Territories]")
    for name, (x, y) in map_.points.items():
        neighbours = ",".join(map_.neighbours[name])
        lines.append(f"{name},{x},{y},{map_.continent_of[name].name},{neighbours}")
    return "\n".join(lines).encode()
