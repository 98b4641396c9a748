"""The far end of the network for whole processes: Discord's REST and gateway, on loopback."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from time import perf_counter, time_ns

from aiohttp import WSMsgType, web

from tests.payloads import BOT, command, guild, interaction, message, text_of

ROOT = Path(__file__).parent.parent
TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.GfAkE0.a-token-that-only-the-fake-accepts"
DROP = -1


@dataclass
class Call:
    """One interaction, as Discord saw it."""

    id: int
    payload: dict
    sent: float = field(default_factory=perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    private: bool = False
    message: int | None = None
    texts: list = field(default_factory=list)  # every version of the message that was shown
    chart: bool = False
    maps: int = 0
    files: int = 0  # bytes
    buttons: dict = field(default_factory=dict)  # their ids, by label
    follow_ups: list = field(default_factory=list)  # texts
    done: asyncio.Event = field(default_factory=asyncio.Event)

    async def text(self):
        await asyncio.wait_for(self.done.wait(), 60)
        return self.texts[-1]


def _json(body, status=200, **headers):
    # discord.py takes no charset in the content type.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class FakeDiscord:
    def __init__(self, servers=1):
        self.servers, self.shards = servers, 1
        self.calls, self.commands, self.identified = {}, [], 0
        # (status, code, whether it took effect anyway); the status DROP drops the connection
        self.faults = {"callback": [], "edit": []}
        self.close_code = None  # answers an IDENTIFY
        self.gateway_faults = iter(())  # one for each connection: see `_gateway`
        self.outages = {}  # a start-up path's next statuses; 0 drops the connection
        self.identifies_left = iter(())  # what Discord's daily count says next, if not 1,000
        self.on_gateway = lambda event: None  # told of each "connect", "identify" and "resume"
        self.ready = asyncio.Event()
        self._ids, self._sequence = count(time_ns()), count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=30_000_000)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/10/{token}/messages/@original", self._original)
        app.router.add_post("/api/webhooks/10/{token}", self._follow_up)
        app.router.add_route("*", "/api/{path:.*}", self._start_up)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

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

    async def say(self, typed, player=1, server=1, room=0):
        return await self._interact(2, command(typed), player, server, room)

    async def type(self, typed, player=1, server=1):
        """One key of autocomplete. Its text is the choices, a line each."""
        return await self._interact(4, command(typed, focused=True), player, server)

    async def press(self, call, label, player=1, server=1):
        data = {"component_type": 2, "custom_id": call.buttons[label]}
        button = {"type": 2, "style": 2, "label": label, "custom_id": data["custom_id"]}
        pressed = message(call) | {"components": [{"type": 1, "components": [button]}]}
        return await self._interact(3, data, player, server, message=pressed)

    async def _interact(self, kind, data, player, server, room=0, **more):
        id_ = next(self._ids)
        payload = interaction(id_, kind, data, player, server, room) | more
        self.calls[id_] = call = Call(id_, payload)
        await self.deliver(call)
        return call

    async def ask(self, typed, **who):
        return await (await self.say(typed, **who)).text()

    async def deliver(self, call):
        await self._dispatch("INTERACTION_CREATE", call.payload)

    async def faults_used(self):
        while any(self.faults.values()):
            await asyncio.sleep(0.01)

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
        self._socket = socket = web.WebSocketResponse()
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
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        path = request.match_info["path"]
        if self.outages.get(path):
            status = self.outages[path].pop(0)
            if not status:
                request.transport.abort()
            return _json({"message": "an outage", "code": 0}, status or 503)
        match path:
            case "users/@me":
                return _json(BOT)
            case "gateway/bot":
                limit = {"total": 1000, "reset_after": 7_200_000, "max_concurrency": 1}
                limit["remaining"] = next(self.identifies_left, 1000)
                return _json(
                    {
                        "url": f"ws://{self.address}/gateway",
                        "shards": self.shards,
                        "session_start_limit": limit,
                    }
                )
            case "applications/10/commands":
                self.commands = await request.json()
                return _json([])
        facts = {"name": "riskbot", "description": "", "icon": None, "verify_key": "", "owner": BOT}
        return _json({"id": "10", "bot_public": True, "bot_require_code_grant": False, **facts})

    def _fault(self, route, request):
        status, code, took_effect = (
            self.faults[route].pop(0) if self.faults[route] else (0, 0, True)
        )
        if status == DROP:
            request.transport.abort()
            status = 500
        body = {"message": "a fault", "code": code, "retry_after": 0.05}
        return _json(body, status, Via="1.1 google") if status else None, took_effect

    async def _callback(self, request):
        call = self.calls[int(request.match_info["id"])]
        body = await _body(request, call)
        if call.acknowledged:
            return _json({"message": "already acknowledged", "code": 40060}, 400)
        fault, took_effect = self._fault("callback", request)
        if took_effect:
            data = body.get("data") or {}
            call.acknowledged, call.message = perf_counter(), next(self._ids)
            call.private = bool(data.get("flags", 0) & 64)
            if body["type"] in (4, 7):
                _shown(call, data)
            elif body["type"] == 8:
                _shown(call, {"content": "\n".join(choice["name"] for choice in data["choices"])})
        if fault is not None:
            return fault
        answer = {"id": str(call.id), "type": 2, "response_message_id": str(call.message)}
        answer["response_message_ephemeral"] = call.private
        resource = {"type": body["type"]} | (
            {"message": message(call)} if body["type"] == 4 else {}
        )
        return _json({"interaction": answer, "resource": resource})

    async def _original(self, request):
        call = self.calls.get(int(request.match_info["token"]))
        if call is None:
            return _json({"message": "unknown webhook", "code": 10015}, 404)
        if request.method == "PATCH":
            body = await _body(request, call)
            fault, took_effect = self._fault("edit", request)
            if any(file["filename"] == "chart.png" for file in body.get("attachments", [])):
                call.chart = True
            elif took_effect:
                _shown(call, body)
            if fault is not None:
                return fault
        return _json(message(call))

    async def _follow_up(self, request):
        call = self.calls[int(request.match_info["token"])]
        call.follow_ups.append(text_of(await _body(request, call)))
        if call.texts == ["…"]:  # a public promise, withdrawn for a private answer
            _shown(call, {"content": call.follow_ups[-1]})
        return _json(message(call))


async def _body(request, call):
    if request.content_type == "application/json":
        return await request.json()
    body = None
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            call.maps += part.filename == "map.png"
            call.files += len(await part.read())
    return body


def _shown(call, shown):
    call.texts.append(text_of(shown))
    controls = [control for row in shown.get("components", []) for control in row["components"]]
    call.buttons = {control.get("label"): control["custom_id"] for control in controls}
    if call.texts != ["…"]:
        call.answered = call.answered or perf_counter()
        call.done.set()
