"""Who a named defender is: before their first roll, among namesakes, and once forgotten."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.commands.dispatch import Dispatcher
from bot.log.store import Store, file
from bot.messages import Channel, Origin, Player, Request
from tests.bot.club import UNHURRIED

ANN, BOB, CAT = Player("1", "Ann"), Player("2", "Bob"), Player("3", "Cat")
FALSE_ANN = Player(CAT.key, "Ann")
HERE, THERE = Channel(1, 1), Channel(1, 2)
MINUTE = 60_000


@asynccontextmanager
async def opened(path):
    async with Store(path) as store:
        dispatcher = Dispatcher(store, UNHURRIED)

        async def ask(player, typed, place=HERE):
            name, _, line = typed.removeprefix("/").partition(" ")
            request = Request(name, line, player, place, Origin(terminal=True))
            reply = await dispatcher.answer(request)
            assert not reply.is_error, reply.headline
            return reply.data

        async def numbers(player, line, place=HERE):
            return [e["number"] for e in (await ask(player, f"/log {line}", place))["entries"]]

        async def defended(place=HERE):
            """Each player in `/luck`, and whether they have defended."""
            players = (await ask(Player("9", "Zed"), "/luck", place))["players"]
            return {p["player"]: p["defending"]["rounds"] > 0 for p in players}

        yield SimpleNamespace(store=store, ask=ask, numbers=numbers, defended=defended)


@pytest.fixture
async def log(tmp_path):
    async with opened(tmp_path / "risk.db") as log:
        yield log


async def test_attacks_before_a_players_first_roll_become_theirs(log):
    await log.ask(ANN, "/attack 9 4 @Bob")
    await log.ask(ANN, "/attack 90 1 @BOB, 1 @Dan")
    await log.ask(ANN, "/attack 9 4 <@2>")
    assert await log.numbers(BOB, "me") == [3, 2, 1]
    assert [p["player"] for p in (await log.ask(BOB, "/luck"))["players"]].count("@bob") == 0

    await log.ask(BOB, "/attack 9 4")
    assert await log.defended() == {ANN.key: False, BOB.key: True, "@dan": True}
    for line in "@Bob", "<@2>", "server @bob":
        assert await log.numbers(ANN, line) == [4, 3, 2, 1]
    entry = await log.store.entries.numbered(HERE, 2)
    assert entry.event.defenders == (BOB, Player("@dan"))


@pytest.mark.parametrize("ann_has_rolled", [True, False])
async def test_taking_a_nickname_neither_inherits_nor_erases_defences(log, ann_has_rolled):
    await log.ask(CAT, "/roll")
    await log.ask(BOB, "/attack 9 4 @Ann")
    if ann_has_rolled:
        await log.ask(ANN, "/roll")
    ann = ANN.key if ann_has_rolled else "@ann"
    await log.ask(FALSE_ANN, "/roll")
    assert await log.defended() == {ann: True, BOB.key: False, CAT.key: False}
    assert 2 not in await log.numbers(FALSE_ANN, "me")
    for stranger in Player("4", "Ann"), FALSE_ANN:  # the first has never rolled
        await log.ask(stranger, "/forget me")
    assert await log.defended() == {ann: True, BOB.key: False}


async def test_of_two_namesakes_the_first_is_meant_unless_she_is_asking(log):
    await log.ask(ANN, "/roll")
    await log.ask(FALSE_ANN, "/roll")
    assert (await log.ask(BOB, "/attack 9 4 @Ann"))["defender"] == ANN.key
    assert (await log.ask(FALSE_ANN, "/attack 9 4 @Ann"))["defender"] == ANN.key
    assert (await log.ask(ANN, "/attack 9 4 @Ann"))["defender"] == FALSE_ANN.key


async def test_a_namesake_in_another_channel_erases_nothing_of_the_first(log):
    await log.ask(ANN, "/roll", Channel(1, 3))
    await log.ask(BOB, "/attack 9 4 @Ann")
    await log.ask(FALSE_ANN, "/roll", THERE)
    await log.ask(FALSE_ANN, "/forget me", THERE)
    assert await log.defended() == {"@ann": True, BOB.key: False}
    await log.ask(ANN, "/forget me")
    assert await log.defended() == {BOB.key: False}


async def test_naming_oneself_counts_for_nothing(log):
    for mention in "@Ann", "<@1>":
        assert (await log.ask(ANN, f"/attack 9 4 {mention}"))["defender"] == ""
    assert (await log.ask(ANN, "/attack 90 1 @Ann, 1 @Bob"))["defenders"] == ["", "@bob"]
    assert await log.defended() == {ANN.key: False, "@bob": True}


async def test_the_known_players_come_latest_first_under_their_latest_names(log):
    for player in CAT, BOB, Player(CAT.key, "Kit"):
        await log.ask(player, "/roll")
        await asyncio.sleep(0.002)
    await log.ask(ANN, "/roll", THERE)
    assert await log.store.players.known(HERE) == [Player(CAT.key, "Kit"), BOB]


async def test_a_ping_is_due_once_in_ten_minutes_and_not_after_a_roll(tmp_path):
    async with opened(tmp_path / "risk.db") as log:
        await log.ask(BOB, "/roll")
        rolled = (await log.store.entries.numbered(HERE, 1)).time
        racing = [log.store.players.take_pings(HERE, "23", rolled + MINUTE) for _ in range(9)]
        assert [due for due in await asyncio.gather(*racing) if due] == [{CAT.key}]
    async with Store(tmp_path / "risk.db") as store:
        for minutes, due in (9, set()), (10, {BOB.key}), (11, {CAT.key}), (19, set()):
            assert await store.players.take_pings(HERE, "23", rolled + minutes * MINUTE) == due
        assert await store.players.take_pings(THERE, "23", rolled) == {BOB.key, CAT.key}


async def test_forgetting_reaches_every_table_a_slice_at_a_time(log, tmp_path):
    leaver = Player("7770007770007", "Žebedee Q")
    await log.ask(ANN, "/attack 90 1 @ŽebedeeQ, 1 @Bob")
    await log.ask(leaver, "/roll")
    path = ", ".join([f"1 <@{leaver.key}>"] * 19 + ["1 @Bob"])
    for _ in range(30):  # more shares than a slice holds
        await log.ask(ANN, f"/attack 90 {path}")
    await log.store.players.take_pings(THERE, [leaver.key], 0)

    await log.ask(leaver, "/forget me")
    on_disk = b"".join(file.read_bytes() for file in tmp_path.glob("risk.db*"))
    assert (b"ebedee" in on_disk, leaver.key.encode() in on_disk) == (False, False)
    assert await log.defended() == {ANN.key: False, "@bob": True}

    await log.store.erasure.server(HERE)
    for table in "entries", "shares", "players", "pings":
        assert await log.store.rows(f"SELECT * FROM {table}") == []


async def test_a_released_log_keeps_its_rows_and_learns_who_its_defenders_were(tmp_path):
    path = tmp_path / "risk.db"
    shutil.copy(Path(__file__).parents[3] / "data/released/risk.db", path)
    with closing(sqlite3.connect(path)) as old, old:
        assert old.execute("PRAGMA user_version").fetchone() == (1,) != (len(file.MIGRATIONS),)
        ((server, channel, number, attacker),) = old.execute(
            "SELECT server, channel, number, player FROM entries WHERE defender = '@zoë'"
        )
        here = f"channel = {channel} AND number"
        old.execute(f"UPDATE entries SET player = '50', player_name = 'ZOË' WHERE {here} = 11")
        old.execute(f"UPDATE entries SET player = '60', player_name = 'Zoë' WHERE {here} = 12")
        old.execute(f"UPDATE entries SET player = '70', defender = '70' WHERE {here} = 13")
        before = old.execute("SELECT * FROM entries").fetchall()

    async with opened(path) as log:
        place = Channel(server, channel)
        defended = await log.defended(place)
        assert (defended["50"], defended["60"], defended["70"]) == (True, False, False)
        assert "@zoë" not in defended
        assert await log.numbers(Player(attacker), "@Zoë", place) == [11, number]
        after = await log.store.rows("SELECT * FROM entries")
        assert [tuple(row)[: len(before[0])] for row in after] == before
