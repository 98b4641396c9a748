"""The one way into the log: acknowledge, roll, commit, and only then show."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple, assert_never

from bot.log.computers import NONCE_STEP
from bot.log.entries import Entry, Game
from bot.log.events import Dealt, Event, Opened, Roll, Rolled, Seeded, Stepped
from bot.log.replay import Replay, replay
from bot.log.seals import UNSEALED, sealed
from bot.log.store import Store
from bot.log.store.entries import Appended, Duplicate, Stale
from bot.messages import Player, Refusal, Request
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.pipeline.scheduler import Work
from engine.dice import SEED_BYTES

_FEW_FIGHTS = 5  # so many small ones still take only milliseconds


class LogChanged(Refusal):
    """What the line was read against no longer holds, so it has to be read again."""

    def __init__(self) -> None:
        super().__init__(
            "The log changed just then, so nothing was rolled. Look at `/log` and try again."
        )


class Draft(NamedTuple):
    """What a request wants logged, before it has dice."""

    event: Event
    note: str = ""
    beneficiary: Player | None = None
    items: tuple[str, ...] = ()  # of a draw


async def record(context: Context, *drafts: Draft, once: int | None = None) -> list[Replay]:
    """Roll a request's events, if they have dice, and log all or none. Its line is known good.

    The log takes them once under the key `once`, which is the request's own unless it is given.
    """
    request, store, game = context.request, context.store, await context.dice_game()
    events = [draft.event for draft in drafts]
    async with context.work.admitted(is_quick(*events)):
        nonce = await promise(request, needs_nonce=bool(game) and isinstance(events[0], Seeded))
        entries = [_entry(draft, game, context) for draft in drafts]
        if len(entries) > 1:
            entries = [replace(entry, nth=nth) for nth, entry in enumerate(entries, 1)]
        return await _commit(entries, game, nonce, once or request.once, store, context.work)


def _entry(draft: Draft, game: Game | None, context: Context) -> Entry:
    event, note, beneficiary, items = draft
    key = beneficiary.key if beneficiary else ""
    return Entry(
        context.place,
        0,
        context.store.now(),
        context.request.player,
        note,
        event,
        game.id if game else None,
        sealed=sealed(key, items) if beneficiary or items else UNSEALED,
        beneficiary=beneficiary,
    )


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
    (rolled,) = await _commit([entry], game, nonce, once, store, work)
    return rolled


async def _commit(
    entries: Sequence[Entry],
    game: Game | None,
    nonce: int | None,
    once: int | None,
    store: Store,
    work: Work,
) -> list[Replay]:
    rolled = []
    for entry in entries:
        if isinstance(entry.event, Seeded | Dealt):
            entry = await _with_dice(entry, entry.event, store, nonce)
        rolled.append(await _replay(entry, game, store, work))
    match outcome := await store.entries.append(rolled[0], once, *rolled[1:]):
        case Appended(first):
            return [
                replace(each, entry=replace(each.entry, number=number))
                for number, each in enumerate(rolled, first)
            ]
        case Duplicate(earlier):
            last, game = earlier.number + len(entries) - 1, await store.games.of(earlier)
            logged = await store.entries.between(earlier.place, earlier.number, last)
            return [await _replay(each, game, store, work) for each in logged]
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


def is_quick(*events: Event) -> bool:
    fights = [event.attack for event in events if isinstance(event, Rolled | Opened)]
    return len(fights) <= _FEW_FIGHTS and all(map(is_everyday, fights))


async def _with_dice(entry: Entry, event: Seeded | Dealt, store: Store, nonce: int | None) -> Entry:
    """Say where the dice come from. See docs/verification.md."""
    before = (entry.nth or 1) - 1  # the orders that share its message
    if entry.game is None:
        roll = Roll(seed=secrets.token_bytes(SEED_BYTES))
    elif nonce is None:  # in the terminal, which has no messages
        entry = replace(entry, number=await store.entries.last_number(entry.place) + 1 + before)
        roll = Roll(nonce=entry.number)
    else:
        roll = Roll(nonce=nonce + before * NONCE_STEP)
    return replace(entry, event=replace(event, roll=roll))


async def _replay(entry: Entry, game: Game | None, store: Store, work: Work) -> Replay:
    first: Entry | None = entry
    if isinstance(entry.event, Stepped):
        first = await store.entries.numbered(entry.place, entry.event.battle)
    if first is None:
        raise Refusal("That battle has been erased.")
    opening = first.event.attack if isinstance(first.event, Opened) else None
    return await work.compute(lambda: replay(entry, game, opening), is_quick(first.event))
