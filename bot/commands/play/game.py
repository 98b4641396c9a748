"""`/game`: one sealed seed for an evening's rolls."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from bot.log.audit.fingerprint import fingerprint_of
from bot.log.entries import Game
from bot.log.standings import highlights
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.command import Action, Command, Group, nothing_after
from bot.pipeline.context import Context
from bot.views import games
from bot.views.markup import who
from engine import RiskError, Rules
from engine.dice import SEED_BYTES
from engine.notation import parse_rules
from engine.text import split_note, unknown_word

_RUNNING = "A game is running here already. `/game end` ends it; a thread can hold another."
_NONE = "No game is running here. `/game start` begins one."


class Start(NamedTuple):
    rules: Rules
    name: str


async def read_start(line: str, context: Context) -> Start:
    words, name = split_note(line)
    try:
        return Start(parse_rules(words), name)
    except RiskError as error:
        raise RiskError(f"{error.cause} A name goes after `#`.", "start risiko # Friday") from None


async def start(asked: Start, context: Context) -> Reply:
    if await context.game():
        raise Refusal(_RUNNING)
    await context.request.acknowledge()
    seed, starter = secrets.token_bytes(SEED_BYTES), context.request.player
    game = await context.store.games.start(context.place, starter, asked.name, asked.rules, seed)
    if game is None:
        raise Refusal(_RUNNING)
    return games.started(game)


async def read_no_word(line: str, context: Context) -> None:
    if word := split_note(line)[0].lower().partition(" ")[0]:
        raise RiskError(unknown_word(word, COMMAND.subcommands).cause, *COMMAND.subcommands)


async def status(_: None, context: Context) -> Reply:
    game = await context.store.games.latest(context.place)
    if game is None:
        return Reply(_NONE, private=True)
    reply = games.status(game, await _summed_up(game, context))
    if context.request.origin.pressed:
        return replace(reply, body=[*reply.body, f"Shared by {who(context.request.player)}."])
    share = (
        [] if context.request.origin.terminal else [Button("Share", "game", "status", Show.PUBLIC)]
    )
    return replace(reply, private=True, buttons=share)


async def end(_: None, context: Context) -> Reply:
    request, running = context.request, await context.game()
    if running is None:
        raise Refusal(_NONE)
    # Once its starter is forgotten anybody may end it: a group chat has no moderator.
    if running.starter.key not in (request.player.key, "") and not request.rights.moderator:
        starter = who(running.starter)
        raise Refusal(f"Only its starter ({starter}) or a moderator can end this game.")
    await request.acknowledge()
    game = await context.store.games.end(context.place, running)
    if game is None:
        raise Refusal(_NONE)
    try:
        return games.ended(game, request.player, await _summed_up(game, context))
    except Refusal:  # it has ended all the same, so the seed must be shown
        return games.ended(game, request.player, None)


async def _summed_up(game: Game, context: Context) -> games.Summary:
    store, place, last = context.store, context.place, game.last
    if last is None:
        last = await store.entries.last_number(place)
    async with context.summing(game.first, last):
        found = await highlights(store, place, game.first, last)
        return games.Summary(found, await fingerprint_of(game, store, place))


COMMAND = Command(
    "game",
    Group.PLAY,
    "verifiable dice",
    "Start, show or end this channel's game, whose dice anybody can verify.",
    {
        "start": "seal a seed and post its hash",
        "start risiko # Friday": "with default rules and a name",
        "status": "the game so far, for you alone",
        "end": "reveal the seed (its starter or a moderator)",
    },
    Action(read_no_word, status),
    {
        "start": Action(read_start, start),
        "status": Action(nothing_after("status"), status),
        "end": Action(nothing_after("end"), end),
    },
    public=True,
)
