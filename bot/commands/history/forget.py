"""`/forget`: erasure, from the file as well as the tables."""

from collections.abc import Awaitable

from bot.log.store import Store, StoreError
from bot.messages import Button, Refusal, Reply, Request, Show
from bot.pipeline.work import begin
from engine import RiskError
from engine.scanning import fold

_EFFORT = 30  # the whole file is rewritten
_STAYS = (
    "The dice stay, under no name, so that games still verify. So do Discord's messages, files "
    "already exported, and your name where somebody else only spelled it out."
)


async def forget(request: Request, store: Store) -> Reply:
    words = fold(request.line).lower()
    if words == "me":
        await begin(request, _EFFORT)
        done = Reply("Your name, id and notes are **erased**, on every server", [_STAYS])
        return await _erasing(store.forget_player(request.place, request.player), done)
    if words not in ("server", "server confirm", "server cancel"):
        raise RiskError("Say what to forget: `me` or `server`.")
    if not request.manager:
        raise Refusal("Erasing the server's log needs the Manage Server permission.")
    if words == "server cancel":
        return Reply("Nothing was erased.")
    scope = "this terminal (not Discord's)" if request.in_terminal else "this whole server"
    if words == "server confirm" and request.pressed is not None:
        await begin(request, _EFFORT)
        done = Reply(f"The log of {scope} is **erased**")
        return await _erasing(store.forget_server(request.place), done)
    return Reply(
        f"**Erase every roll and game of {scope}?**",
        ["This can't be undone. To save a copy first, use `/log server export`."],
        buttons=[
            Button("Erase the log", "forget", "server confirm", Show.REPLACE, "danger"),
            Button("Keep it", "forget", "server cancel", Show.REPLACE),
        ],
        asks=True,
    )


async def _erasing(erasure: Awaitable[None], done: Reply) -> Reply:
    try:
        await erasure
    except StoreError as error:
        raise Refusal(f"{error.cause} The erasure is not complete: ask again later.") from error
    return done
