"""`python -m bench [PART...]`, or all but the longest.

A part is a coroutine that takes a scratch folder.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from bench import (
    calculator,
    crowding,
    deadlines,
    drawing,
    forecasts,
    kills,
    load,
    maps,
    matches,
    memory,
    mishaps,
    moves,
    plans,
    reviews,
    rolls,
    routes,
    sides,
    solos,
    speed,
    storage,
    tables,
    taps,
    worlds,
)

PARTS = {
    "engine": speed.engine,
    "calculator": calculator.calculator,
    "plans": plans.plans,
    "rolls": rolls.rolls,
    "routes": routes.routes,
    "go": routes.go,
    "games": routes.games,
    "thinking": matches.thinking,
    "forecasts": forecasts.forecasts,
    "matches": matches.matches,
    "worlds": worlds.worlds,
    "sides": sides.sides,
    "maps": maps.maps,
    "reviews": reviews.reviews,
    "drawing": drawing.drawing,
    "moves": moves.moves,
    "tables": tables.tables,
    "taps": taps.taps,
    "solos": solos.solos,
    "deadlines": deadlines.deadlines,
    "mishaps": mishaps.mishaps,
    "load": load.load,
    "crowding": crowding.crowding,
    "storage": storage.storage,
    "memory": memory.memory,
    "kills": kills.kills,
}
ONLY_BY_NAME = {"matches", "forecasts", "worlds", "sides"}  # each plays hundreds of games

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {min(unknown)!r}. There are: {' '.join(PARTS)}")
for name in sys.argv[1:] or [name for name in PARTS if name not in ONLY_BY_NAME]:
    print(f"\n## {name}\n")
    start = perf_counter()
    # Beside the checkout, because /tmp may be in memory, where a commit costs nothing.
    with TemporaryDirectory(dir=".", prefix=".bench-") as scratch:
        asyncio.run(PARTS[name](Path(scratch).absolute()))
    print(f"\nThat took {perf_counter() - start:.0f} s.")
