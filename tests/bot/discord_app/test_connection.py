"""Staying connected to the loopback fake. The clock is the test's own, so hours take a moment."""

import asyncio
import logging
import math
import threading
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import chain, cycle, pairwise, repeat, takewhile
from types import SimpleNamespace

import discord
import pytest
import yarl

from bot.commands.dispatch import Dispatcher
from bot.discord_app import RiskBot, connection
from bot.discord_app.connection import Connection, Reconnector
from bot.log.store import Store
from tests.fake_discord import TOKEN

HOUR = 3600
COMMANDS = "applications/10/commands"


class Clock:
    """Moves only when the bot or discord.py waits. `seen` has the times of what the gateway saw."""

    def __init__(self):
        self.now, self.seen = 0, defaultdict(list)

    async def sleep(self, seconds):
        await asyncio.sleep(0.001)
        self.now += seconds

    def until(self, end, faults):
        return takewhile(lambda _: self.now < end, cycle(faults))


@pytest.fixture
def clock(far_end, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(connection, "monotonic", lambda: clock.now)
    monkeypatch.setattr(connection, "sleep", clock.sleep)
    for module in discord.client, discord.shard:
        hurried = SimpleNamespace(**vars(asyncio) | {"sleep": clock.sleep})
        monkeypatch.setattr(module, "asyncio", hurried)
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{far_end.address}/api")
    gateway = yarl.URL(f"ws://{far_end.address}/gateway")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    far_end.on_gateway = lambda event: clock.seen[event].append(clock.now)
    yield clock
    for thread in threading.enumerate():  # a closed client's would wake after the test's loop
        if isinstance(thread, discord.gateway.KeepAliveHandler):
            thread.stop()


class Bare(Connection):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        await self.register(discord.app_commands.CommandTree(self).sync)


@asynccontextmanager
async def connected(far_end, new_client=Bare):
    """Enters once a session stands, and raises whatever ends the bot before that."""
    bot = Reconnector(new_client)
    running = asyncio.create_task(bot.run(TOKEN))
    try:
        await eventually(
            lambda: running.done() or (far_end.ready.is_set() and bot.client.connected)
        )
        if running.done():
            running.result()
        yield bot
        assert not running.done()
    finally:
        running.cancel()
        await asyncio.wait([running])
    assert bot.client.is_closed()


async def eventually(test):
    async with asyncio.timeout(60):
        while not test():
            await asyncio.sleep(0.01)


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


@pytest.mark.parametrize(
    "faults", [["invalid session"], ["drop after ready", "invalid session"]], ids=["all", "lost"]
)
async def test_failing_sessions_settle_at_under_900_identifies_a_day(far_end, clock, faults):
    """Even though the fake's count of identifies never falls."""
    far_end.gateway_faults = clock.until(3 * HOUR, faults)
    async with connected(far_end):
        in_two_hours = sum(HOUR <= time < 3 * HOUR for time in clock.seen["identify"])
        assert 500 < 12 * in_two_hours < 900
        assert min(gaps(clock.seen["identify"])) >= 5
        assert clock.now < 3 * HOUR + 6 * 60


@pytest.mark.parametrize("code", [4000, 4007, 4009])
async def test_a_session_that_discord_has_ended_is_replaced_by_the_same_client(
    far_end, clock, code
):
    async with connected(far_end) as bot:
        client, far_end.gateway_faults = bot.client, iter([code, "invalid session"])
        await far_end.drop_gateway()
        await eventually(lambda: client.connected)
        assert (far_end.identified, bot.client) == (2, client)


async def test_a_dropped_connection_is_resumed_at_once_and_latency_is_measured(far_end, clock):
    async with connected(far_end) as bot:
        await eventually(lambda: math.isfinite(bot.client.latency))
        await far_end.drop_gateway()
        await eventually(lambda: bot.client.connected and math.isfinite(bot.client.latency))
        assert (far_end.identified, clock.seen["resume"]) == (1, [0])


@pytest.mark.parametrize("before", [[], ["drop after ready"]], ids=["at the start", "later"])
@pytest.mark.parametrize("fault", ["no hello", "refuse", 4000])
async def test_a_client_with_no_session_is_replaced(far_end, clock, monkeypatch, before, fault):
    """discord.py alone would try for ever, in places with no pause or by recursion."""
    monkeypatch.setattr(connection, "_PATIENCE", 0.1)
    made = []

    def new_client():
        made.append(Bare())
        if len(made) == 3:
            monkeypatch.setattr(connection, "_PATIENCE", 60)
            far_end.gateway_faults = iter(())
        return made[-1]

    far_end.gateway_faults = chain(before, repeat(fault))
    async with connected(far_end, new_client):
        assert [client.is_closed() for client in made] == [True, True, False]


async def test_the_bot_that_replaces_another_goes_on_with_its_log(far_end, clock, tmp_path):
    async with Store(tmp_path / "risk.db") as store:
        dispatcher = Dispatcher(store)
        async with connected(far_end, lambda: RiskBot(dispatcher)) as bot:
            first = bot.client
            assert "\n#1 " in await far_end.ask("/attack 9 4")
            far_end.gateway_faults = repeat("invalid session", 3)
            await far_end.drop_gateway()
            assert bot.client is not first
            assert "\n#2 " in await far_end.ask("/attack 9 4")


async def test_a_client_with_a_session_is_kept(far_end, clock, monkeypatch):
    async with connected(far_end) as bot:
        client = bot.client
        monkeypatch.setattr(connection, "_PATIENCE", 0.5)
        await client.on_shard_disconnect(0)
        assert not client.connected
        await client.on_shard_resumed(0)
        await asyncio.sleep(0.6)
        assert (bot.client, client.connected) == (client, True)


async def test_the_waits_double_to_five_minutes_and_start_afresh_after_a_calm_hour(far_end, clock):
    far_end.outages["users/@me"] = [503] * 8
    async with connected(far_end):
        assert clock.now == 5 + 10 + 20 + 40 + 80 + 160 + 300 + 300
        clock.now += HOUR
        far_end.gateway_faults = repeat("invalid session", 4)
        await far_end.drop_gateway()
        assert max(gaps(clock.seen["identify"][1:])) == 5


async def test_it_waits_for_the_reset_when_discord_counts_few_identifies_left(far_end, clock):
    far_end.identifies_left = takewhile(lambda _: clock.now < 2 * HOUR, repeat(100))
    async with connected(far_end):
        assert clock.seen["connect"] == [2 * HOUR]  # the fake's reset_after


async def test_it_stops_identifying_before_discords_count_runs_out(far_end, clock):
    left = (110 - far_end.identified for _ in repeat(None))
    far_end.identifies_left = takewhile(lambda _: clock.now < 2 * HOUR, left)
    far_end.gateway_faults = clock.until(2 * HOUR, ["invalid session"])
    async with connected(far_end):
        assert 10 <= sum(time < 2 * HOUR for time in clock.seen["identify"]) <= 12


async def test_shards_identify_five_seconds_apart(far_end, clock):
    far_end.shards = 3
    async with connected(far_end):
        assert (far_end.identified, clock.now) == (3, 10)


@pytest.mark.parametrize("status", [503, 0], ids=["503", "dropped"])
@pytest.mark.parametrize("path", ["users/@me", "oauth2/applications/@me", COMMANDS, "gateway/bot"])
async def test_an_outage_at_any_step_of_starting_is_outlasted(far_end, clock, path, status, caplog):
    far_end.outages[path], far_end.commands = [status] * 4, None
    async with connected(far_end):
        await eventually(lambda: far_end.commands is not None)
    assert not far_end.outages[path]
    assert "will try again" in caplog.text
    assert max(record.levelno for record in caplog.records) == logging.WARNING


async def test_a_client_that_has_closed_stops_sending_its_commands(clock):
    async def sync():
        tries.append(clock.now)
        raise OSError

    tries = []
    async with Bare() as client:
        await client.register(sync)
        await eventually(lambda: len(tries) > 2)
    until_closed = len(tries)
    await asyncio.sleep(0.02)
    assert (tries[:3], len(tries)) == ([0, 300, 600], until_closed)


async def test_a_token_that_is_reset_between_sessions_is_final(far_end, clock):
    far_end.gateway_faults = repeat("invalid session")
    far_end.on_gateway = lambda _: far_end.outages.update({"users/@me": [401]})
    with pytest.raises(discord.LoginFailure):
        async with connected(far_end):
            pass


@pytest.mark.parametrize("code", [4004, 4010, 4011, 4012, 4013, 4014])
async def test_a_final_close_is_not_tried_again(far_end, clock, code):
    far_end.close_code = code
    with pytest.raises((discord.ConnectionClosed, discord.PrivilegedIntentsRequired)):
        async with connected(far_end):
            pass
    assert far_end.identified == 1


async def test_close_4014_exits_78_with_one_line(far_end, tmp_path):
    far_end.close_code = 4014
    async with far_end.process(tmp_path, wait=False, RISKBOT_LOG_LEVEL="warning") as process:
        assert await asyncio.wait_for(process.wait(), 60) == 78
    (line,) = (tmp_path / "output").read_text().splitlines()
    assert "4014" in line


async def test_the_bot_answers_while_discord_will_not_take_its_commands(far_end, tmp_path):
    far_end.outages[COMMANDS] = [503] * 1000
    async with far_end.process(tmp_path) as process:
        assert "9 v 4" in await far_end.ask("/attack 9 4")
        process.terminate()
        assert await process.wait() == 0
    output = (tmp_path / "output").read_text()
    assert "client_id=10" in output
    assert "Traceback" not in output


@pytest.mark.parametrize("before", [[], ["drop after ready"]], ids=["at the start", "later"])
async def test_sigterm_stops_a_bot_in_the_middle_of_an_outage(far_end, tmp_path, before):
    seen = []
    far_end.on_gateway, far_end.gateway_faults = seen.append, chain(before, repeat("refuse"))
    async with far_end.process(tmp_path, wait=False) as process:
        await eventually(lambda: seen.count("connect") > len(before))
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 60) == 0


async def test_sigterm_stops_a_bot_that_is_waiting_to_connect(far_end, tmp_path):
    far_end.identifies_left = repeat(0)
    async with far_end.process(tmp_path, wait=False) as process:
        await eventually(lambda: "Waiting 120 minutes" in (tmp_path / "output").read_text())
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 60) == 0
    assert far_end.identified == 0
