"""Each kind of roll from its line to its reply, with a real database and no front end."""

from pathlib import Path
from statistics import median
from time import process_time

from bench import duration, row
from bench.speed import compiled, timed
from bot.log.store import Store
from tests.bot.club import asker

_PATH = ",".join(["238"] * 21)
LINES = {
    "`/attack 100 40`": "/attack 100 40",
    "`/roll d20`": "/roll d20",
    "100 dice of 649 sides, which throw away the most": "/roll 100d649",
    "`/roll 100d1000`": "/roll 100d1000",
    "a shuffle of 50": "/roll shuffle " + ", ".join(f"item {n}" for n in range(50)),
    "20 rounds of 5 d8s a side": "/roll 5 d8 v 5 d8 x20",
    "1,000,000 a side for 400,000 rounds": "/attack 1000000 v 1000000 rounds 400000",
    "three orders, with names, for a player": "/attack Texas 10 -> Ohio 5; 8 v 3; 12 v 4 for @Bob",
    "20 orders of 50 a side": "/attack " + ";".join(["50 v 50"] * 20),
    "20 orders of 500 a side, `dice 5v5`": "/attack " + ";".join(["500 v 500"] * 20) + " dice 5v5",
    "two orders of 5,000 along 21 territories": f"/attack 5000 v {_PATH}; 5000 v {_PATH}".replace(
        ",", ", "
    ),
}


async def rolls(folder: Path) -> None:
    in_c = compiled(folder)
    unit = timed(lambda: in_c(10_000), 3)
    async with Store(folder / "rolls.db") as store:
        ask = asker(store)
        await ask("/roll")  # which opens the file
        for work, line in LINES.items():
            times = []
            for _ in range(9):
                start = process_time()
                reply = await ask(line)
                times.append(process_time() - start)
                assert not reply.is_error, reply.headline
            first = f"the first: {duration(times[0])}"
            row(work, duration(median(times)), first, f"{max(times) / unit:.3f} C at most")
