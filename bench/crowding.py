"""Players who take all that their allowances let them, while bystanders play on other servers."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from bench.bystanders import beside, heading
from bench.logs import VETERANS, first_rolls, multiply
from bench.players import HEAVIEST, PLAYERS, answered
from bench.process import running
from tests.fake_channels import Call
from tests.fake_discord import FakeDiscord

LONG_LOG, CROWDED_GAME, HUGE_ROLL, ELSEWHERE = 1, 2, 3, 4  # servers
WAVES, BETWEEN_WAVES = 3, 1.5
_newcomers, _veterans = count(2 * PLAYERS), iter(VETERANS)

Load = Callable[[FakeDiscord], Awaitable[list[Call]]]


@dataclass(frozen=True)
class Bursts:
    """In each of a few waves, each player sends all these lines at once."""

    players: int
    lines: Sequence[str]
    server: int = ELSEWHERE
    typing: bool = False

    async def __call__(self, fake: FakeDiscord) -> list[Call]:
        players, calls = list(islice(_newcomers, self.players)), []
        send = fake.type if self.typing else fake.say
        for _ in range(WAVES):
            calls += [await send(line, n, self.server) for line in self.lines for n in players]
            await asyncio.sleep(BETWEEN_WAVES)
        return await answered(calls)


async def forget(fake: FakeDiscord, player: int) -> list[Call]:
    calls = []
    for line in "/attack 9 4 # a note", "/forget me":
        calls += await answered([await fake.say(line, player, ELSEWHERE)])
    if "Erase them" in calls[-1].buttons:
        calls.append(await fake.press(calls[-1].answer, "Erase them", player))
    return await answered(calls)


async def forget_again_and_again(fake: FakeDiscord) -> list[Call]:
    async def again(player: int) -> list[Call]:
        calls = []
        for _ in range(WAVES):
            calls += await forget(fake, player)
            await asyncio.sleep(BETWEEN_WAVES)
        return calls

    return await together(*map(again, islice(_newcomers, 3)))


async def forget_a_veteran(fake: FakeDiscord) -> list[Call]:
    return await together(forget(fake, next(_veterans)), asyncio.sleep(3, []))


async def together(*loads: Awaitable[list[Call]]) -> list[Call]:
    return [call for calls in await asyncio.gather(*loads) for call in calls]


_PARTS = [f"/log export page {part}" for part in range(1, 8)]
_SEARCHES = ["/log server @nobody", "/log server page 10000", "/log page 10000", "/luck"]
_ANSWERED = ["/odds 60 4,3,(2,5),(1,1),(6,2) bb", "/need 30, 20, 10 hold 30"]
_GARBLED = "/attack 9 " + "kep 1 " * 80
HEAVY: dict[str, Load] = {
    "10 players × 7 export parts": Bursts(10, _PARTS, LONG_LOG),
    "85 × `/game status`, 3,000 defenders": Bursts(1, ["/game status"] * 85, CROWDED_GAME),
    "44 × `/luck`, 3,000 defenders": Bursts(1, ["/luck"] * 44, CROWDED_GAME),
    "3 × `/need`, 42 of 20, `dice 5v5`": Bursts(1, [f"/need {'20 ' * 42}dice 5v5"] * 3),
    "20 × `/hold 9999 …`": Bursts(1, ["/hold 9999 fortified bunker dice 5v5"] * 20),
    "20 × `/log N dice`, a million a side": Bursts(1, ["/log 1 dice"] * 20, HUGE_ROLL),
    "5 players × 20 searches of a long log": Bursts(5, _SEARCHES * 5, LONG_LOG),
    "3 players roll, then `/forget me`": forget_again_and_again,
    "`/forget me`, 16,000 rolls": forget_a_veteran,
}
FLOODS: dict[str, Load] = {
    "20 players × the 8 heaviest": Bursts(20, HEAVIEST),
    "10 players × 30 `/attack`": Bursts(10, ["/attack 100 90"] * 30),
    "100 players × `/attack`, `/odds`": Bursts(100, ["/attack 100 90", "/odds 100 90"]),
    "10 players × 50 keys": Bursts(10, ["/attack 20 5, 3 @d"] * 50, CROWDED_GAME, typing=True),
    "30 players × 10 keys that are answered": Bursts(30, _ANSWERED * 5, typing=True),
    "3 players × 20 lines that are slow to mend": Bursts(3, [_GARBLED] * 20),
    "3 players × 20 such keys": Bursts(3, [_GARBLED[:100]] * 20, typing=True),
}


async def crowding(folder: Path) -> None:
    heading()
    async with running(folder) as (fake, pid):
        await first_rolls(fake)
        await beside(fake, pid, "`/forget me` on a small log", forget_again_and_again(fake))
    multiply(folder / "risk.db", servers=1)
    async with running(folder) as (fake, pid):
        await fake.ask("/attack 1000000 1000000", server=HUGE_ROLL)
        await fake.ask("/game start", server=CROWDED_GAME)
        for first in range(0, 3000, 50):
            attacks = [(f"/attack 9 4 @defender{n}", n) for n in range(first, first + 50)]
            await answered([await fake.say(*attack, CROWDED_GAME) for attack in attacks])
        for name, load in (HEAVY | FLOODS).items():
            await beside(fake, pid, name, load(fake))
        everything = together(*(load(fake) for load in HEAVY.values()))
        await beside(fake, pid, f"the first {len(HEAVY)} at once", everything, answer_within=2.0)
