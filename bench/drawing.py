"""Pictures of maps: what can be read from them, and what they cost.

`python -m bench.drawing FOLDER` reads back every map file under a folder, in place of ours.
"""

import asyncio
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from bench import duration, row
from bench.players import PLAYERS
from bench.process import megabytes, peak, running
from bench.speed import compiled, timed
from bot.views.map import map_chart, preparation
from bot.views.map.atlas import atlas
from engine import RiskError
from engine.board import CLASSIC_MAP, Map, deal
from engine.maps.files import read_map_file
from engine.maps.shipped import SHIPPED, shipped_map
from engine.maps.worlds import new_world
from tests.bot.views.map.reading import read_back
from tests.followed import YOUR_TURN, until

NAMES = ("Ann", "Bob", "Cat", "Dee")
WORLDS = (18, 42, 60, 100, 255)
GAMES = [42] * 20 + [60] * 15 + [100] * 10 + [255] * 5  # the sizes of their worlds


async def drawing(folder: Path) -> None:
    maps = [shipped_map(name) for name in SHIPPED if shipped_map(name) != CLASSIC_MAP]
    maps += [new_world(size, size) for size in WORLDS]
    _speed(maps, folder)
    _legibility(maps)
    await _memory(folder)


def _speed(maps: Sequence[Map], folder: Path) -> None:
    baseline = timed(partial(compiled(folder), 10_000), 5)
    row("C baseline, 10,000 a side", duration(baseline))
    row("map", "territories", "pixels", "laying out", "a turn's picture", "the whole map")
    classic = _drawer(CLASSIC_MAP, part=False)
    classic()
    row("classic", 42, "", "", duration(timed(classic, 5)), "")
    for map_ in maps:
        start = process_time()
        preparation(map_)()
        first = f"{(process_time() - start) / baseline:.1f} C"
        costs = []
        for draw in _drawer(map_, part=True), _drawer(map_, part=False):
            draw()
            ratio = median(timed(draw, 1) / timed(classic, 1) for _ in range(3))
            costs.append(f"{ratio:.2f} × classic")
        size = f"{atlas(map_).width} × {atlas(map_).height}"
        row(map_.name, len(map_.territories), size, first, *costs)


def _drawer(map_: Map, part: bool) -> Callable[[], bytes]:
    return map_chart(deal(map_, len(NAMES), bytes(32), 1), NAMES, part=part).draw


def _legibility(maps: Sequence[Map]) -> None:
    totals: dict[str, int] = {}
    for map_ in maps:
        read = read_back(map_)
        names = [*read.names.values()]
        figures = {
            "borders": len(read.borders),
            "touching land": len(read.borders & read.touching),
            "lanes": len(read.lanes - read.touching),
            "marks": len(read.marks - read.touching),
            "not shown": len(read.unshown),
            "shown, but no border": len(read.too_close | (read.lanes | read.marks) - read.borders),
            "type that overlaps": len(read.overlaps),
            "territories": len(map_.territories),
            "with a name and a count": len(read.names.keys() & read.counts.keys()),
            "names under 25 pixels": sum(lines[0].size < 25 for lines in names),
            "names cut short": sum(not read.is_whole(name) for name in read.names),
            "continents": len(map_.continents),
            "with their bonus": sum(map(read.has_bonus, map_.continents)),
            "captions cut short": sum(not c.text.startswith(n) for n, c in read.captions.items()),
        }
        if not totals:
            row("map", *figures)
        row(map_.name, *figures.values())
        totals = {name: totals.get(name, 0) + figure for name, figure in figures.items()}
    row("all", *totals.values())
    row("borders that are touching land", f"{totals['touching land'] / totals['borders']:.1%}")


async def _memory(folder: Path) -> None:
    """The real process, with a solo game on a world of its own in each of 50 channels."""
    async with running(folder) as (fake, pid):
        await (await fake.say("/odds 100 40")).text()
        await asyncio.sleep(10)  # for its chart, which loads matplotlib
        row("before any game", f"{megabytes(pid):.0f} MB")
        for server, size in enumerate(GAMES, 1):
            player = PLAYERS + server
            await fake.say(f"/game start solo easy random {size}", player, server)
            await until(partial(fake.room(server, 0).pings, player, YOUR_TURN), 120)
        for server in range(1, len(GAMES) + 1):
            await (await fake.say("/map", PLAYERS + server, server)).text()
        row(f"{len(GAMES)} games", f"{megabytes(pid):.0f} MB", f"at most {peak(pid):.0f} MB")


def _maps_in(folder: Path) -> Iterator[Map]:
    for path in sorted(folder.rglob("*.map")):
        try:
            yield read_map_file(path.read_bytes(), path.stem.replace("_", " ").strip()).map
        except RiskError as error:
            row(path.name, f"refused: {error}")


if __name__ == "__main__":
    _legibility(list(_maps_in(Path(sys.argv[1]))))
