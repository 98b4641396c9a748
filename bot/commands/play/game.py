"""`/game`: one sealed seed for an evening's rolls, with or without the bot's own board."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.commands.board import _leaving as leaving
from bot.commands.board import _lobby as lobby
from bot.commands.board._news import with_untold
from bot.commands.board._undo import UNDO
from bot.commands.play._summing import NO_GAME, end_game, summed_up
from bot.log.boards import Board
from bot.log.entries import Game
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.boards import board_of
from bot.pipeline.command import Action, Command, Group, nothing_after
from bot.pipeline.context import Context
from bot.views import games
from bot.views.board.endings import with_last_map, with_status
from bot.views.markup import who
from engine import RiskError, Rules
from engine.board import asks_for_board
from engine.dice import SEED_BYTES
from engine.errors import Mendable
from engine.grammar.notation import parse_rules
from engine.text import split_note, unknown_word, with_note

_RUNNING = "A game is running here already. `/game end` ends it; a thread can hold another."
_USUAL = ("start", "status", "end")


class Start(NamedTuple):
    terms: Rules | lobby.Setup
    name: str


async def read_start(line: str, context: Context) -> Start:
    words, name = split_note(line)
    if asks_for_board(words):
        return Start(lobby.read_setup(words, context), name)
    try:
        return Start(parse_rules(words), name)
    except RiskError as error:
        if on_a_board := lobby.with_board(words):
            mended = with_note(f"start {on_a_board}", name)
            raise Mendable("For the bot to keep the board, add the word `board`.", mended) from None
        raise RiskError(f"{error.cause} A name goes after `#`.", "start risiko # Friday") from None


async def start(asked: Start, context: Context) -> Reply:
    if await context.game():
        raise Refusal(_RUNNING)
    await context.request.acknowledge()
    (terms, name), starter = asked, context.request.player
    rules = terms.options if isinstance(terms, lobby.Setup) else terms
    seed = secrets.token_bytes(SEED_BYTES)
    game = await context.store.games.start(context.place, starter, name, rules, seed)
    if game is None:
        raise Refusal(_RUNNING)
    if isinstance(terms, lobby.Setup):
        return await lobby.set_up(game, terms, context)
    return games.started(game)


async def read_no_word(line: str, context: Context) -> None:
    if word := split_note(line)[0].lower().partition(" ")[0]:
        if asks_for_board(line):
            raise RiskError("A game on the board begins with `start`.", "start board")
        raise RiskError(unknown_word(word, COMMAND.subcommands).cause, *_USUAL)


async def status(_: None, context: Context) -> Reply:
    request, game = context.request, await context.store.games.latest(context.place)
    if game is None:
        return Reply(NO_GAME, private=True)
    board = await _board(game, context)
    if game.options and game.ended is None and board is None:
        reply = await lobby.show_lobby(game, context)
    else:
        reply = games.status(game, await summed_up(game, context))
    if board:
        reply = await with_untold(with_status(reply, board), board, context)
    if request.origin.pressed:
        return replace(reply, body=[*reply.body, f"Shared by {who(request.player)}."])
    share = [] if request.origin.terminal else [Button("Share", "game", "status", Show.PUBLIC)]
    return replace(reply, private=True, buttons=[*reply.buttons, *share])


async def end(_: None, context: Context) -> Reply:
    request, running = context.request, await context.game()
    if running is None:
        raise Refusal(NO_GAME)
    # Once its starter is forgotten anybody may end it: a group chat has no moderator.
    if running.starter.key not in (request.player.key, "") and not request.rights.moderator:
        board = await _board(running, context)
        if board is None or board.in_play:
            starter = who(running.starter)
            raise Refusal(f"Only its starter ({starter}) or a moderator can end this game.")
    reply = await end_game(running, context)
    with suppress(Refusal):  # it has ended all the same, so the seed must be shown
        if board := await _board(running, context):
            return with_last_map(reply, board)
    return reply


async def _board(game: Game, context: Context) -> Board | None:
    return await board_of(game, context) if game.options else None


COMMAND = Command(
    "game",
    Group.PLAY,
    "verifiable dice",
    "Start, show or end this channel's game, whose dice anybody can verify.",
    {
        "start": "seal a seed and post its hash",
        "start board": "the bot keeps the board too",
        "start risiko # Friday": "with default rules and a name",
        "start board fixed adjacent 12h": "fixed sets, short fortifying, a turn's limit",
        "status": "the game so far, for you alone",
        "undo": "on a board, take back a move that threw no dice",
        "skip": "pass over a player who is past the limit",
        "resign": "leave the board",
        "end": "reveal the seed (its starter or a moderator)",
    },
    Action(read_no_word, status),
    {
        "start": Action(read_start, start),
        "status": Action(nothing_after("status"), status),
        "end": Action(nothing_after("end"), end),
        "join": lobby.JOIN,
        "leave": lobby.LEAVE,
        "begin": lobby.BEGIN,
        "undo": UNDO,
        "skip": leaving.SKIP,
        "resign": leaving.RESIGN,
    },
    public=True,
)
