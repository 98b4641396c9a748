"""The far end of the network for whole processes: Discord's REST and gateway, on loopback."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

from aiohttp import WSMsgType, web

from tests.fake_channels import Call
from tests.fake_rest import TOKEN, FakeRest, as_json, error
from tests.payloads import BOT, command, guild, interaction, message

ROOT = Path(__file__).parent.parent


class FakeDiscord(FakeRest):
    def __init__(self, servers=1):
        super().__init__()
        self.servers, self.shards = servers, 1
        self.commands, self.identified = [], 0
        self.close_code = None  # answers an IDENTIFY
        self.gateway_faults = iter(())  # one for each connection: see `_gateway`
        self.outages = {}  # a start-up path's next statuses; 0 drops the connection
        self.identifies_left = iter(())  # what Discord's daily count says next, if not 1,000
        self.on_gateway = lambda event: None  # told of each "connect", "identify" and "resume"
        self.wrong_by = 0  # milliseconds by which the bot's clock is ahead of Discord's
        self.api_down = None  # a status and a code for every request, while the gateway stays up
        self.ready = asyncio.Event()
        self._sequence = count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=30_000_000, middlewares=[self._outage])
        app.router.add_get("/gateway", self._gateway)
        self.add_routes(app.router)
        app.router.add_route("*", "/api/{path:.*}", self._start_up)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

    @web.middleware
    async def _outage(self, request, handler):
        if self.api_down and request.path.startswith("/api"):
            return error(*self.api_down)
        return await handler(request)

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @asynccontextmanager
    async def process(self, folder, module="bot", wait=True, **settings):
        """A real bot process, logging to `folder/output`."""
        env = {"DISCORD_TOKEN": TOKEN, "RISKBOT_DB": str(folder / "risk.db"), **settings}
        self.ready.clear()
        with (folder / "output").open("ab") as output:
            process = await asyncio.create_subprocess_exec(
                *[sys.executable, "-m", "tests.launch", self.address, module],
                env={**os.environ, "PYTHONPATH": str(ROOT), **env},
                cwd=folder,
                stdout=output,
                stderr=output,
            )
        try:
            if wait:
                await asyncio.wait_for(self.ready.wait(), 60)
            yield process
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def skip(self, folder, milliseconds):
        """Put Discord's clock forward, and that of a `tests.fast_clock` process in this folder."""
        self.ahead += milliseconds
        (folder / "ahead.new").write_text(f"{self.ahead} {self.wrong_by}")
        (folder / "ahead.new").replace(folder / "ahead")

    def set_wrong(self, folder, milliseconds):
        """Make that process's clock jump, to stand so far ahead of Discord's."""
        self.wrong_by = milliseconds
        self.skip(folder, 0)

    async def say(self, typed, player=1, server=1, room=0):
        return await self._interact(2, command(typed), player, self.room(server, room))

    async def type(self, typed, player=1, server=1):
        """One key of autocomplete. Its text is the choices, a line each."""
        return await self._interact(4, command(typed, focused=True), player, self.room(server))

    async def press(self, shown, label, player=1):
        data = {"component_type": 2, "custom_id": shown.controls[label]["custom_id"]}
        return await self._interact(3, data, player, shown.room, shown)

    async def pick(self, shown, prompt, player=1, option=0):
        """None: the menu still shows that choice, so the player's client sends nothing."""
        menu = shown.controls[prompt]
        value = menu["options"][option]["value"]
        if shown.chosen.get((player, prompt)) == value:
            return None
        shown.chosen[player, prompt] = value
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return await self._interact(3, data, player, shown.room, shown)

    async def _interact(self, kind, data, player, room, pressed=None):
        id_ = self.new_id()
        payload = interaction(id_, kind, data, player, room)
        if pressed:
            payload["message"] = message(pressed, whole=True)
        self.calls[id_] = call = Call(id_, payload, room, pressed)
        await self.deliver(call)
        return call

    async def ask(self, typed, **who):
        return await (await self.say(typed, **who)).text()

    async def deliver(self, call):
        await self._dispatch("INTERACTION_CREATE", call.payload)

    async def drop_gateway(self):
        self.ready.clear()
        await self._socket.close(code=4000)
        await asyncio.wait_for(self.ready.wait(), 60)

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        """Faults: "refuse", "no hello", "invalid session", "drop after ready", or a close code."""
        self.on_gateway("connect")
        fault = next(self.gateway_faults, self.close_code)
        if fault == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fault == "no hello":
            await socket.close(code=4000)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json() if frame.type is WSMsgType.TEXT else {}
            op = sent.get("op")
            if op == 1:
                await socket.send_json({"op": 11})
            elif op in (2, 6):
                await self._start_session(socket, op == 2, sent["d"].get("shard"), fault)
        return socket

    async def _start_session(self, socket, new, shard, fault):
        self._socket = socket  # not before: a closed client's last try may still come in
        self.identified += new
        self.on_gateway("identify" if new else "resume")
        if fault == "invalid session":
            await socket.send_json({"op": 9, "d": False})
        elif isinstance(fault, int):
            await socket.close(code=fault)
        else:
            await (self._greet(shard) if new else self._dispatch("RESUMED", {}))
            if fault == "drop after ready":
                await socket.close(code=4000)
            else:
                self.ready.set()

    async def _greet(self, shard):
        guilds = [guild(server) for server in range(1, self.servers + 1)]
        await self._dispatch(
            "READY",
            {
                "user": BOT,
                "session_id": "session",
                "resume_gateway_url": f"ws://{self.address}/gateway",
                "application": {"id": "10", "flags": 0},
                "shard": shard,
                "guilds": [{"id": one["id"], "unavailable": True} for one in guilds],
            },
        )
        for one in guilds:
            await self._dispatch("GUILD_CREATE", one)

    async def _start_up(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return as_json({"message": "401: Unauthorized", "code": 0}, 401)
        path = request.match_info["path"]
        if self.outages.get(path):
            status = self.outages[path].pop(0)
            if not status:
                request.transport.abort()
            return as_json({"message": "an outage", "code": 0}, status or 503)
        match path:
            case "users/@me":
                return as_json(BOT)
            case "gateway/bot":
                limit = {"total": 1000, "reset_after": 7_200_000, "max_concurrency": 1}
                limit["remaining"] = next(self.identifies_left, 1000)
                return as_json(
                    {
                        "url": f"ws://{self.address}/gateway",
                        "shards": self.shards,
                        "session_start_limit": limit,
                    }
                )
            case "applications/10/commands":
                self.commands = await request.json()
                return as_json([])
        facts = {"name": "riskbot", "description": "", "icon": None, "verify_key": "", "owner": BOT}
        return as_json({"id": "10", "bot_public": True, "bot_require_code_grant": False, **facts})
