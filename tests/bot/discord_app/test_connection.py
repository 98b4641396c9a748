"""Staying connected to the loopback fake. The clock is the test's own, so a day takes a moment."""

import asyncio
import logging
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import chain, cycle, pairwise, repeat, takewhile

import discord
import pytest

from bot.discord_app import connection, retrying
from bot.discord_app.connection import Connection
from tests.fake_discord import TOKEN

HOUR, DAY = 3600, 86400
COMMANDS = "applications/10/commands"


class Clock:
    """Moves only when the bot waits. `seen` has the times of what the gateway saw."""

    def __init__(self):
        self.now, self.seen = 0, defaultdict(list)

    async def sleep(self, seconds):
        self.now += seconds
        await asyncio.sleep(0)

    def until(self, end, faults):
        return takewhile(lambda _: self.now < end, cycle(faults))


@pytest.fixture
def clock(far_end, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(retrying, "monotonic", lambda: clock.now)
    monkeypatch.setattr(retrying, "sleep", clock.sleep)
    monkeypatch.setattr(connection, "sleep", clock.sleep)
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{far_end.address}/api")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)  # the real one
    far_end.on_gateway = lambda event: clock.seen[event].append(clock.now)
    return clock


class Bare(Connection):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        await self.register(discord.app_commands.CommandTree(self).sync)


@asynccontextmanager
async def connected(far_end):
    """Enters once a session stands, and raises whatever ends the client before that."""
    async with Bare() as client:
        running = asyncio.create_task(client.start(TOKEN))
        ready = asyncio.create_task(far_end.ready.wait())
        try:
            await asyncio.wait([running, ready], timeout=60, return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            assert ready.done()
            yield
            assert not running.done()
        finally:
            running.cancel()
            ready.cancel()
            await asyncio.wait([running, ready])


async def eventually(test):
    async with asyncio.timeout(60):
        while not test():
            await asyncio.sleep(0.01)


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


@pytest.mark.parametrize("fault", ["invalid session", 4000])
async def test_a_whole_day_of_failed_identifies_keeps_the_token(far_end, clock, fault):
    far_end.gateway_faults = clock.until(DAY, [fault])
    async with connected(far_end):
        assert 200 < far_end.identified < 300
        assert gaps(clock.seen["identify"])[:8] == [5, 10, 20, 40, 80, 160, 300, 300]


async def test_sessions_that_start_well_and_are_then_lost_are_spaced_too(far_end, clock):
    far_end.gateway_faults = clock.until(HOUR, ["drop after ready", "invalid session"])
    async with connected(far_end):
        assert 10 < far_end.identified < 1000 / 24


@pytest.mark.parametrize("fault", ["drop after ready", "no hello", "refuse"])
async def test_connections_back_off_to_one_a_minute(far_end, clock, fault, caplog):
    far_end.gateway_faults = repeat(fault, 9)
    async with connected(far_end):
        assert gaps(clock.seen["connect"]) == [1, 2, 4, 8, 16, 32, 60, 60, 60]
        assert far_end.identified == 1
    assert not [record for record in caplog.records if record.exc_info]


async def test_after_a_calm_hour_it_resumes_at_once_and_the_waits_start_afresh(far_end, clock):
    far_end.gateway_faults = repeat("drop after ready", 9)
    async with connected(far_end):
        clock.now = dropped = clock.now + HOUR
        far_end.gateway_faults = iter(["no hello"])
        await far_end.drop_gateway()
        assert clock.seen["connect"][-2:] == [dropped, dropped + 1]
        assert far_end.identified == 1


@pytest.mark.parametrize("fault", ["no hello", "refuse", 4000, 4009])
async def test_a_session_that_will_not_resume_is_replaced(far_end, clock, fault):
    far_end.gateway_faults = chain(["drop after ready"], repeat(fault, 5))
    async with connected(far_end):
        assert far_end.identified == 2


async def test_it_waits_for_the_reset_when_discord_counts_few_identifies_left(far_end, clock):
    far_end.identifies_left = takewhile(lambda _: clock.now < 2 * HOUR, repeat(3))
    async with connected(far_end):
        assert clock.seen["identify"] == [2 * HOUR]  # the fake's reset_after


async def test_shards_identify_five_seconds_apart(far_end, clock):
    far_end.shards = 3
    async with connected(far_end):
        await eventually(lambda: far_end.identified == 3)
        assert clock.now == 10


@pytest.mark.parametrize("status", [503, 0], ids=["503", "dropped"])
@pytest.mark.parametrize("path", ["users/@me", "oauth2/applications/@me", COMMANDS, "gateway/bot"])
async def test_an_outage_at_any_step_of_starting_is_outlasted(far_end, clock, path, status, caplog):
    far_end.outages[path], far_end.commands = [status] * 4, None
    async with connected(far_end):
        await eventually(lambda: far_end.commands is not None)
    assert not far_end.outages[path]
    assert "will try again" in caplog.text
    assert max(record.levelno for record in caplog.records) == logging.WARNING


async def test_a_token_that_is_reset_between_sessions_is_final(far_end, clock):
    far_end.gateway_faults = iter(["invalid session"])
    far_end.on_gateway = lambda _: far_end.outages.update({"gateway/bot": [401]})
    with pytest.raises(discord.LoginFailure):
        async with connected(far_end):
            pass


@pytest.mark.parametrize("code", [4004, 4010, 4011, 4012, 4013, 4014])
async def test_a_final_close_is_not_tried_again(far_end, clock, code):
    far_end.close_code = code
    with pytest.raises(discord.ConnectionClosed) as closed:
        async with connected(far_end):
            pass
    assert (closed.value.code, far_end.identified) == (code, 1)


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


async def test_sigterm_stops_a_bot_that_is_waiting_to_connect(far_end, tmp_path):
    far_end.identifies_left = repeat(0)
    async with far_end.process(tmp_path, wait=False) as process:
        await eventually(lambda: "Waiting 120 minutes" in (tmp_path / "output").read_text())
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 60) == 0
    assert far_end.identified == 0
