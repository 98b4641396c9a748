"""Solo games played by `/plan` and Go in the simulated Discord: the taps, messages and waits."""

from collections import defaultdict
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import pytest

from bench import row
from bench.speed import compiled, timed
from tests.bot.club import open_club
from tests.bot.commands.board.table import Table

TURNS = 13  # of the person's own
STARTS = ["solo"] * 5 + ["solo europe", "solo random 255"]
_GO = {"Go", "Switch to this"}

Times = dict[str, list[float]]


async def _timed(times: Times, what: str, answer: Awaitable[Any]) -> Any:
    start = process_time()
    answered = await answer
    times[what].append(process_time() - start)
    return answered


async def _game(table: Table, times: Times) -> tuple[int, int, int]:
    """Play the first seat. Gives its turns and taps, and the messages of other questions."""
    club, turns, taps, others = table.club, 0, 0, 0
    while turns < TURNS and (now := table.position).winner is None and not now.seats[0].out:
        continent = now.map.continents[turns % len(now.map.continents)].name
        rival = f"@Bot{now.playing[now.playing[0] == 0]}"
        for what, line in ("continent", continent), ("defend", "defend"):
            await _timed(times, f"/plan {what}", club.say(f"/plan {line}"))
        await _timed(times, "/odds @player", club.say(f"/odds {rival}"))
        advice = await _timed(times, "/plan", club.say("/plan"))
        turns, taps, others = turns + 1, taps + 1, others + 3
        while table.position.turn.number == now.turn.number and table.position.winner is None:
            (advice,) = (m for m in club.all_messages() if m.message.id == advice.message.id)
            (label,) = _GO & set(advice.buttons)
            made, start = len(table.moves), process_time()
            await club.press(advice, label)
            taps += 1
            if table.position.turn.number == now.turn.number:  # or computers have played too
                moves = len(table.moves) - made
                times["Go, a tap"].append(process_time() - start)
                times["Go, a move"].append(times["Go, a tap"][-1] / moves)
    return turns, taps, others


async def taps(folder: Path) -> None:
    """Messages are all that were posted, private ones too. Times have the picture in them."""
    one_c = timed(partial(compiled(folder), 10_000), 3)
    times: dict[str, Times] = defaultdict(lambda: defaultdict(list))
    row("game", "own turns", "taps", "messages", "of them private", "dead Go buttons")
    for number, start in enumerate(STARTS):
        async with open_club(folder / f"{number}.db") as club:
            await club.say(f"/game start {start}")
            turns, tapped, others = await _game(Table(club, pytest.MonkeyPatch()), times[start])
            messages = club.all_messages()
            private = sum(each.private for each in messages) - others
            dead = sum("Go" in each.buttons for each in messages)
            row(f"`{start}`", turns, tapped, len(messages) - others, private, dead)
    row("game", "what", "times", "median, in C", "worst, in C")
    for start, kinds in times.items():
        for what, each in kinds.items():
            row(start, what, len(each), f"{median(each) / one_c:.2f}", f"{max(each) / one_c:.2f}")
