"""Whole answers, from the line to the reply, beside the C baseline's time for 10,000 a side."""

import asyncio
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from bench import duration, row
from bench.plans import HARDEST, odds
from bench.speed import compiled, forget_tables, timed
from bot.commands.dispatch import Dispatcher
from bot.log.store import Store
from bot.messages import Channel, Origin, Player, Request
from bot.pipeline.scheduler import Limits

TRIES = 3

# Each has up to 1,000 armies in all, and is asked about both kinds of dice.
UP_TO_1000 = [
    "/odds 30 v 12 hold 20",
    "/odds 500 v 250 hold 250",
    "/odds 500 v 90, 80, 70 capital hold 260",
    "/need 12 hold 20",
    "/need 500 hold 500",
    "/hold 460 against 540",
    "/hold 120+90+40",
    "/odds 25+14 v 8,3,2",
    "/odds 300+200 v 400, 60, 40",
    "/odds 38 v 21 on 9 territories capital",
    "/luck 500 v 500 left 70 v 0",
]
CARDS = ["/cards 4", "/cards inf inf cav + 3 fixed", "/cards 15 fixed", "/cards set 7"]

_SIX_STACKS = "+".join(f"{166 - n} d8" for n in range(6))
AT_THE_LIMITS = [
    "/odds 3000 v 1000 hold 1000 dice 5v5",
    f"/odds 3000 v {'23, ' * 41}57 hold 1000",
    "/need 1000 hold 1000 dice 5v5 bb",
    "/need 300, 300, 400 hold 1000",
    "/hold 850000 against 1000000",
    "/hold 100+120+140+160+180+200",
    "/luck 1000000 v 1000000 left 147000 v 0",
    "/odds 166+165+164+163+162+161 v 800, 100,(50),(40) bb",
    "/need 140 on 20 territories bb",
    "/need 150 on 30 territories capital bb",
    "/need 150 on 30 territories dice 5v5 bb",
    "/need 150 on 5 territories capital risiko bb",
    "/need 500 on 42 territories capital",
    "/odds 1000 v 150 on 5 territories capital bb",
    f"/need {'1, ' * 39}2700, 2700, 2700",
    "/hold 1000000 d8 v d8 dice 5v5",
    f"/plan 990 to hold {_SIX_STACKS} v 1 dice 5v1",
    *(f"/{'odds' if ask is odds else 'plan'} {line}" for ask, line in HARDEST),
    "/simulate 5v5 d8 1000000",
    "/rule 1000000 dice 5v5",
    "/lanchester 1000000 1000000 dice 5v5",
]
SUGGESTED = [
    "/odds 20 v 15",
    "/odds 60 v 20, 10 hold 30",
    "/need 150",
    "/hold 150",
    "/cards 7",
]


def request(typed: str) -> Request:
    command, _, line = typed[1:].partition(" ")
    return Request(command, line, Player("1", "Ann"), Channel(1, 1), Origin())


async def calculator(folder: Path) -> None:
    in_c = partial(compiled(folder), 10_000)
    async with Store(folder / "risk.db") as store:
        dispatcher = Dispatcher(store, Limits(allowance=1e6))

        async def answering(typed: str) -> float:
            forget_tables()
            start = process_time()
            reply = await dispatcher.answer(request(typed))
            assert not reply.is_error, (typed, reply.headline)
            return process_time() - start

        async def report(lines: list[str], target: float) -> None:
            baseline = timed(in_c, TRIES)
            for typed in lines:
                ours = median([await answering(typed) for _ in range(TRIES)])
                verdict = f"{ours / baseline:.2f}× the time of C; the target is at most {target}"
                row(f"`{typed[:70]}`", duration(ours), verdict)

        await report([*UP_TO_1000, *(f"{typed} bb" for typed in UP_TO_1000), *CARDS], 0.1)
        await report(AT_THE_LIMITS, 1)

        for typed in SUGGESTED:
            forget_tables()
            start = process_time()
            first, *_ = await dispatcher.suggest(request(typed))
            row(f"suggesting `{first.name}`", duration(process_time() - start))
            await asyncio.sleep(0.5)
