"""`/game`: one sealed seed for an evening's rolls."""

import secrets
from dataclasses import replace

from bot.commands.history.luck import standings
from bot.log.audit.export import game_record
from bot.log.entries import Game
from bot.log.store import Store, StoreError
from bot.messages import Place, Refusal, Reply, Request, Show
from bot.pipeline.context import share
from bot.pipeline.work import begin
from bot.views.formatting import counted, dotted, matchup, number, percent
from bot.views.markup import moment, quote, who
from engine import RiskError
from engine.dice import SEED_BYTES
from engine.notation import parse_rules
from engine.text import split_note, unknown_word

_WORDS = ("start", "status", "end")
_RUNNING = "A game is running here already. `/game end` ends it; a thread can hold another."
_NONE = "No game is running here. `/game start` begins one."


async def game(request: Request, store: Store) -> Reply:
    body, name = split_note(request.line)
    word, _, rest = body.lower().partition(" ")
    if word == "start":
        return await _start(request, store, rest, name)
    if word and word not in _WORDS:
        raise RiskError(unknown_word(word, _WORDS).cause, *_WORDS)
    if rest:
        raise RiskError(f"`{word}` takes nothing after it.", word)
    return await (_end if word == "end" else _status)(request, store)


async def _start(request: Request, store: Store, words: str, name: str) -> Reply:
    try:
        rules = str(parse_rules(words))
    except RiskError as error:
        raise RiskError(f"{error.cause} A name goes after `#`.", "start risiko # Friday") from None
    if await store.running_game(request.place):
        raise Refusal(_RUNNING)
    await request.acknowledge()
    seed = secrets.token_bytes(SEED_BYTES)
    started = await store.start_game(request.place, request.player, name, rules, seed)
    if started is None:
        raise Refusal(_RUNNING)
    return Reply(
        dotted(f"{who(request.player)} **starts a game**", quote(name), rules),
        [
            f"From #{started.first} on, every roll here comes from one sealed seed. "
            "Its SHA-256 hash:",
            f"`{started.hash}`",
            "At `/game end` the seed is revealed, and anybody can check each roll.",
        ],
        data=game_record(started),
    )


async def _status(request: Request, store: Store) -> Reply:
    latest = await store.latest_game(request.place)
    if latest is None:
        return Reply(_NONE, private=True)
    state = "**A game is running**" if latest.ended is None else "**The last game is over**"
    reply = _summary(latest, state, *await _highlights(store, request.place, latest))
    if request.pressed:
        return reply
    return replace(
        reply, private=True, buttons=share(replace(request, show=Show.PRIVATE), "status")
    )


async def _end(request: Request, store: Store) -> Reply:
    running = await store.running_game(request.place)
    if running is None:
        raise Refusal(_NONE)
    # Once its starter is forgotten anybody may end it: a group chat has no moderator.
    if running.starter.key not in (request.player.key, "") and not request.moderator:
        starter = who(running.starter)
        raise Refusal(f"Only its starter ({starter}) or a moderator can end this game.")
    await begin(request, 1)
    ended = await store.end_game(request.place, running)
    if ended is None:
        raise Refusal(_NONE)
    state = f"{who(request.player)} **ends the game**"
    try:
        return _summary(ended, state, *await _highlights(store, request.place, ended))
    except StoreError:  # it has ended all the same, so the seed must be shown
        return _summary(ended, state, None, [])


async def _highlights(store: Store, place: Place, game: Game) -> tuple[int, list[str]]:
    last = await store.last_number(place) if game.last is None else game.last
    rolls, biggest, upset = await store.highlights(place, game.first, last)
    lines = []
    if biggest and (entry := await store.entry(place, biggest[0])):
        lines.append(
            f"**Biggest battle**: #{entry.number}, {who(entry.player)}, {matchup(entry.attack)}, "
            f"in which {counted(biggest[1], 'army')} fell."
        )
    if upset and (entry := await store.entry(place, upset[0])):
        lines.append(
            f"**Biggest upset**: #{entry.number}, where {who(entry.player)} "
            f"{'won' if entry.won else 'lost'}. The chance of that was {percent(upset[1])}."
        )
    if players := await standings(store, place, game.first, last):
        best = max(players, key=lambda standing: standing.luck.armies)
        lines.append(
            f"**Luckiest**: {who(best.player)}, {number(best.luck.armies, 1, '+')} armies."
        )
    return rolls, lines


def _summary(game: Game, state: str, rolls: int | None, highlights: list[str]) -> Reply:
    body = [f"Started {moment(game.started)} by {who(game.starter)}.", *highlights]
    body += ["Hash of the seed:", f"`{game.hash}`"]
    if game.revealed_seed:
        body += ["The seed:", f"`{game.revealed_seed}`"]
        body += ["Check one roll with `/verify`, or all with `/log export`."]
    span = f"from #{game.first}" + (f" to #{game.last}" if game.last else "")
    return Reply(
        dotted(state, quote(game.name), "" if rolls is None else counted(rolls, "roll")),
        body,
        dotted(span if rolls != 0 else "", game.rules, "void rolls are not counted"),
        data={**game_record(game), "rolls": rolls},
    )
