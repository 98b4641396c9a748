"""The one way into the log: acknowledge, roll, commit, and only then show."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import assert_never

from bot.log.entries import Entry, Game, now
from bot.log.events import Dealt, Event, Opened, Roll, Rolled, Seeded, Stepped
from bot.log.replay import Replay, replay
from bot.log.store.entries import Appended, Duplicate, Stale
from bot.messages import Refusal
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from engine.dice import SEED_BYTES


class LogChanged(Refusal):
    """What the line was read against no longer holds, so it has to be read again."""

    def __init__(self) -> None:
        super().__init__(
            "The log changed just then, so nothing was rolled. Look at `/log` and try again."
        )


async def record(context: Context, event: Event, note: str = "") -> Replay:
    """Roll an event's dice, if it has any, and log it. Call this once the line is known good."""
    request, game = context.request, await context.game()
    async with context.work.admitted(_is_everyday(event)):
        message = await request.acknowledge()
        entry = Entry(
            request.place, 0, now(), request.player, note, event, game.id if game else None
        )
        if isinstance(event, Seeded | Dealt):
            entry = await _with_dice(context, entry, event, message)
        rolled = await _replay(context, entry, game)
        match outcome := await context.store.entries.append(rolled, request.once):
            case Appended(number):
                return replace(rolled, entry=replace(rolled.entry, number=number))
            case Duplicate(earlier):
                return await recall(context, earlier)
            case Stale():
                raise LogChanged
            case _:
                assert_never(outcome)


async def recall(context: Context, entry: Entry) -> Replay:
    """A logged entry, rolled again from its seed."""
    return await _replay(context, entry, await context.store.games.of(entry))


@asynccontextmanager
async def once_a_message(context: Context) -> AsyncIterator[None]:
    """However often a message's buttons are pressed, they roll once: its id becomes the key."""
    request, message = context.request, context.request.origin.message
    if message is None:
        yield
        return
    with context.work.claim(message):
        if rolled := await context.store.entries.made_under(request.place, message):
            raise Refusal(
                f"That was rolled as #{rolled.number}. For another roll, type `/{request.command}`."
            )
        context.request = replace(request, once=message)
        yield


async def _with_dice(
    context: Context, entry: Entry, event: Seeded | Dealt, message: int | None
) -> Entry:
    """In a game the nonce is one that the host cannot choose. See docs/verification.md."""
    if entry.game is None:
        roll = Roll(seed=secrets.token_bytes(SEED_BYTES))
    elif context.request.origin.terminal:  # which has no messages
        entry = replace(entry, number=await context.store.entries.last_number(entry.place) + 1)
        roll = Roll(nonce=entry.number)
    elif message is not None:
        roll = Roll(nonce=message)
    else:
        raise Refusal("In a game each roll needs a message of its own, so nothing was rolled.")
    return replace(entry, event=replace(event, roll=roll))


async def _replay(context: Context, entry: Entry, game: Game | None) -> Replay:
    event = entry.event
    first = await context.entry(event.battle) if isinstance(event, Stepped) else entry
    opening = first.event.attack if isinstance(first.event, Opened) else None
    return await context.work.compute(
        lambda: replay(entry, game, opening), everyday=_is_everyday(first.event)
    )


def _is_everyday(event: Event) -> bool:
    return not isinstance(event, Rolled | Opened) or is_everyday(event.attack)
