"""The one way into the log: acknowledge, roll, commit, and only then show."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import assert_never

from bot.log.entries import Entry, Game
from bot.log.events import Dealt, Event, Opened, Roll, Rolled, Seeded, Stepped
from bot.log.replay import Replay, replay
from bot.log.store import Store
from bot.log.store.entries import Appended, Duplicate, Stale
from bot.messages import Refusal, Request
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.pipeline.scheduler import Work
from engine.dice import SEED_BYTES


class LogChanged(Refusal):
    """What the line was read against no longer holds, so it has to be read again."""

    def __init__(self) -> None:
        super().__init__(
            "The log changed just then, so nothing was rolled. Look at `/log` and try again."
        )


async def record(context: Context, event: Event, note: str = "", once: int | None = None) -> Replay:
    """Roll a request's event, if it has dice, and log it. Call this once the line is known good.

    The log takes one entry under the key `once`, which is the request's own unless it is given.
    """
    request, store, game = context.request, context.store, await context.game()
    async with context.work.admitted(is_quick(event)):
        nonce = await promise(request, needs_nonce=bool(game) and isinstance(event, Seeded))
        entry = Entry(
            request.place, 0, store.now(), request.player, note, event, game.id if game else None
        )
        return await commit(entry, game, nonce, once or request.once, store, context.work)


async def promise(request: Request, needs_nonce: bool) -> int | None:
    """Acknowledge a request. The id of its public message is a nonce that no host can choose."""
    message = await request.acknowledge()
    if request.origin.terminal:
        return None
    if needs_nonce and message is None:
        raise Refusal("In a game each roll needs a message of its own, so nothing was rolled.")
    return message


async def commit(
    entry: Entry, game: Game | None, nonce: int | None, once: int | None, store: Store, work: Work
) -> Replay:
    """Roll an entry's dice and append it. If the log has one under `once`, give that instead."""
    if isinstance(entry.event, Seeded | Dealt):
        entry = await _with_dice(entry, entry.event, store, nonce)
    rolled = await _replay(entry, game, store, work)
    match outcome := await store.entries.append(rolled, once):
        case Appended(number):
            return replace(rolled, entry=replace(rolled.entry, number=number))
        case Duplicate(earlier):
            return await _replay(earlier, await store.games.of(earlier), store, work)
        case Stale():
            raise LogChanged
        case _:
            assert_never(outcome)


async def recall(context: Context, entry: Entry) -> Replay:
    """A logged entry, rolled again from its seed."""
    return await _replay(entry, await context.store.games.of(entry), context.store, context.work)


@asynccontextmanager
async def once_a_message(context: Context) -> AsyncIterator[int | None]:
    """Let a message's buttons roll once, however often pressed. Gives `record` its key for that."""
    request, message = context.request, context.request.origin.message
    if message is None:
        yield None
        return
    with context.work.claim(message):
        if rolled := await context.store.entries.made_under(request.place, message):
            raise Refusal(
                f"That was rolled as #{rolled.number}. For another roll, type `/{request.command}`."
            )
        yield message


def is_quick(event: Event) -> bool:
    return not isinstance(event, Rolled | Opened) or is_everyday(event.attack)


async def _with_dice(entry: Entry, event: Seeded | Dealt, store: Store, nonce: int | None) -> Entry:
    """Say where the dice come from. See docs/verification.md."""
    if entry.game is None:
        roll = Roll(seed=secrets.token_bytes(SEED_BYTES))
    elif nonce is None:  # in the terminal, which has no messages
        entry = replace(entry, number=await store.entries.last_number(entry.place) + 1)
        roll = Roll(nonce=entry.number)
    else:
        roll = Roll(nonce=nonce)
    return replace(entry, event=replace(event, roll=roll))


async def _replay(entry: Entry, game: Game | None, store: Store, work: Work) -> Replay:
    first: Entry | None = entry
    if isinstance(entry.event, Stepped):
        first = await store.entries.numbered(entry.place, entry.event.battle)
    if first is None:
        raise Refusal("That battle has been erased.")
    opening = first.event.attack if isinstance(first.event, Opened) else None
    return await work.compute(lambda: replay(entry, game, opening), is_quick(first.event))
