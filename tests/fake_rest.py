"""The fake Discord's routes for messages: answers, follow-ups and the bot's own, with faults."""

import asyncio
import json
from time import perf_counter, time_ns

from aiohttp import web

from tests.fake_channels import Message, Room
from tests.payloads import PRIVATE, message

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.GfAkE0.a-token-that-only-the-fake-accepts"
DROP = -1
AUTOMOD = 400, 200000
_EPOCH = 1_420_070_400_000  # of Discord's ids
_NONCE_LIFE = 3 * 60_000  # "a few minutes"
_USER_INSTALL_FOLLOW_UPS = 5
_MESSAGE, _DEFERRED, _DEFERRED_UPDATE, _UPDATE, _CHOICES = 4, 5, 6, 7, 8  # responses


def as_json(body, status=200, **headers):
    # discord.py takes no charset in the content type.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def error(status, code):
    body = {"message": "a fault", "code": code, "retry_after": 0.05}
    return as_json(body, status, Via="1.1 google")


class FakeRest:
    def __init__(self):
        self.calls, self.messages, self.rooms = {}, {}, {}  # by id
        # (status, code, whether it took effect anyway); the status DROP drops the connection
        self.faults = {"callback": [], "edit": [], "follow-up": [], "own": [], "own edit": []}
        self.mishap = lambda route: None  # may give a fault, where none is listed
        self.on_request = lambda route, body: None  # told of each that has taken effect
        self.own_requests = []  # their times
        self.repeats = 0  # of the bot's own messages, which their nonce made harmless
        self.ahead = 0  # milliseconds by which Discord's clock has been put forward
        self._nonces, self._last_id = {}, 0

    def now(self):
        return time_ns() // 1_000_000 + self.ahead

    def new_id(self):
        """A snowflake: the time, and then a count within that millisecond."""
        self._last_id = max(self._last_id + 1, self.now() - _EPOCH << 22)
        return self._last_id

    def room(self, server=1, number=0):
        room = Room(server, number)
        return self.rooms.setdefault(room.id, room)

    def add_routes(self, router):
        router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        router.add_route("*", "/api/webhooks/10/{token}/messages/{message}", self._by_token)
        router.add_post("/api/webhooks/10/{token}", self._follow_up)
        router.add_post("/api/channels/{channel}/messages", self._own)
        router.add_patch("/api/channels/{channel}/messages/{message}", self._own)

    async def faults_used(self):
        while any(self.faults.values()):
            await asyncio.sleep(0.01)

    def _attempt(self, route, request, room, body, effect):
        """Give `effect`'s answer, unless AutoMod or a fault comes in its way."""
        if room.banned_word and room.banned_word in json.dumps(body):
            return error(*AUTOMOD)
        fault = self.faults[route].pop(0) if self.faults[route] else self.mishap(route)
        status, code, takes_effect = fault or (0, 0, True)
        if takes_effect:
            answer = effect()
            self.on_request(route, body)
        if status == DROP and request.transport:
            request.transport.abort()
        return error(500 if status == DROP else status, code) if status else as_json(answer)

    def _new(self, room, body=None, files=None, **kind):
        new = Message(self.new_id(), room, self.now(), loading=body is None, **kind)
        if body is not None:
            new.update(body, files)
            new.notify(body)
        self.messages[new.id] = new
        room.messages.append(new)
        return new

    async def _callback(self, request):
        call = self.calls[int(request.match_info["id"])]
        body, files = await _parts(request)
        kind, data = body["type"], body.get("data") or {}
        if call.acknowledged:
            return error(400, 40060)

        def respond():
            call.acknowledged, call.response = perf_counter(), kind
            answer = {"id": str(call.id), "type": call.payload["type"]}
            if kind == _CHOICES:
                names = "\n".join(choice["name"] for choice in data["choices"])
                call.show(Message(0, call.room, self.now(), private=True, content=names))
                return {"interaction": answer}
            private = bool(data.get("flags", 0) & PRIVATE)
            if kind in (_MESSAGE, _DEFERRED):
                shown = data if kind == _MESSAGE else None
                call.original = self._new(call.room, shown, files, private=private)
            else:
                call.original = call.pressed
            if kind == _UPDATE:
                call.original.update(data, files)
            if "content" in data:
                call.show(call.original)
            answer["response_message_id"] = str(call.message)
            answer["response_message_ephemeral"] = call.original.private
            shown = {"message": message(call.original)} if kind in (_MESSAGE, _UPDATE) else {}
            return {"interaction": answer, "resource": {"type": kind, **shown}}

        return self._attempt("callback", request, call.room, body, respond)

    async def _by_token(self, request):
        call = self.calls.get(int(request.match_info["token"]))
        if call is None or not call.acknowledged:
            return error(404, 10015)
        named = request.match_info["message"]
        target = call.original if named == "@original" else self.messages[int(named)]
        if request.method == "DELETE" and target in call.room.messages:
            call.room.messages.remove(target)
        if request.method != "PATCH":
            return as_json(message(target))
        body, files = await _parts(request)

        def edit():
            target.update(body, files)
            call.files += sum(map(len, files.values()))
            if "chart.png" in files:
                call.chart = True
            elif "content" in body and target in (call.original, call.answer):
                call.show(target)
            return message(target)

        return self._attempt("edit", request, call.room, body, edit)

    async def _follow_up(self, request):
        call = self.calls.get(int(request.match_info["token"]))
        if call is None or not call.acknowledged:
            return error(404, 10015)
        room, (body, files) = call.room, await _parts(request)
        if room.user_install and len(call.follow_ups) == _USER_INSTALL_FOLLOW_UPS:
            return error(400, 40094)

        def follow_up():
            if call.original.loading:  # then it is an edit, with the deferral's privacy
                sent = call.original
                sent.update(body, files)
            else:
                private = bool(body.get("flags", 0) & PRIVATE) or room.private_follow_ups
                sent = self._new(room, body, files, private=private)
            call.follow_ups.append(sent)
            if not call.answered:
                call.show(sent)
            return message(sent)

        return self._attempt("follow-up", request, room, body, follow_up)

    async def _own(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0)
        self.own_requests.append(perf_counter())
        room, (body, files) = self.rooms[int(request.match_info["channel"])], await _parts(request)
        if room.refusal:
            room.refused += 1
            return error(*room.refusal)
        nonce = str(body.get("nonce", ""))
        if len(nonce) > 25:
            return error(400, 50035)

        def send():
            earlier = self._nonces.get(nonce) if body.get("enforce_nonce") else None
            if earlier and self.now() - earlier.time < _NONCE_LIFE:
                self.repeats += 1
            else:
                self._nonces[nonce] = self._new(room, body, files, own=True)
            return message(self._nonces[nonce])

        def edit():
            target = self.messages[int(request.match_info["message"])]
            target.update(body, files)
            return message(target)

        route, effect = ("own", send) if request.method == "POST" else ("own edit", edit)
        return self._attempt(route, request, room, body, effect)


async def _parts(request):
    """A request's JSON, and its files by name."""
    try:
        if request.content_type == "application/json":
            return await request.json(), {}
        files = {part.filename: await part.read() async for part in await request.multipart()}
    except ConnectionError:  # the bot was killed in mid-upload
        raise web.HTTPBadRequest from None
    return json.loads(files.pop(None)), files
