"""From `/game start board` to the deal: Join, Leave and Begin."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from bot.log.entries import Game
from bot.log.events import Dealt, Roll
from bot.messages import Player, Refusal, Reply, alias
from bot.pipeline.boards import NO_BOARD, board_of
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged, once_a_message, record
from bot.views.board.lobby import dealt, lobby
from bot.views.markup import who
from engine import RiskError
from engine.board import FEWEST_SEATS, MOST_SEATS, Options, parse_options
from engine.text import split_note

_MENTION = re.compile(r"<@!?\d+>|@[^\s,@]{1,32}")
_BEGUN = "That game has begun, so its seats are fixed. `/map` shows the board."
_OPTIONS = "A board takes `fixed`, `adjacent`, `risiko`, a turn's limit, and a name after `#`."
_AT_A_TABLE = "start board @ann @bob @cat"


class Setup(NamedTuple):
    options: Options
    players: Sequence[Player]  # who are seated at once


def read_setup(words: str, context: Context) -> Setup:
    """In Discord nobody else is given a seat: they take one."""
    try:
        options = parse_options(_MENTION.sub(" ", words))
    except RiskError as error:
        example = _AT_A_TABLE if context.request.origin.terminal else "start board fixed 12h"
        raise RiskError(f"{error.cause} {_OPTIONS}", f"{example} # Friday") from None
    if not context.request.origin.terminal:
        return Setup(options, [context.request.player])
    players = [
        Player(alias(name), name) for name in (m.strip("<@!>") for m in _MENTION.findall(words))
    ]
    if not FEWEST_SEATS <= len(players) <= MOST_SEATS:
        raise RiskError(f"Name {FEWEST_SEATS} to {MOST_SEATS} players.", _AT_A_TABLE)
    if len({player.key for player in players}) < len(players):
        raise RiskError("Give each player a name of their own.", _AT_A_TABLE)
    return Setup(options, players)


def with_board(words: str) -> str:
    """`fixed` or `bord 12h`, as the options of a board; or "" if they are not."""
    typed = words.lower().split()
    misspelt = get_close_matches("board", typed, n=1, cutoff=0.75)
    mended = " ".join(["board", *(word for word in typed if word not in misspelt)])
    try:
        parse_options(_MENTION.sub(" ", mended))
    except RiskError:
        return ""
    return mended


async def set_up(game: Game, setup: Setup, context: Context) -> Reply:
    """For a game that has just been started. At one screen everybody is there, so it is dealt."""
    for player in setup.players:
        await context.store.boards.join(context.place, game, player)
    if not context.request.origin.terminal:
        return await show_lobby(game, context)
    context.started(game)
    return await _deal(game, len(setup.players), context)


async def show_lobby(game: Game, context: Context) -> Reply:
    return lobby(game, await context.store.boards.seated(context.place, game))


class Lobby(NamedTuple):
    game: Game
    seated: Sequence[Player]

    def has(self, player: Player) -> bool:
        return any(each.key == player.key for each in self.seated)


async def _read(line: str, context: Context) -> Lobby:
    """A button's line has its game's id."""
    game, named = await context.game(), split_note(line)[0]
    if named and not named.isdecimal():
        raise RiskError("Players take and leave their own seats, so name nobody.", "join")
    if named and (game is None or named != str(game.id)):
        raise Refusal("That game is over. `/game start board` sets up another.")
    if game is None or game.options is None:
        raise Refusal(NO_BOARD)
    if await context.store.boards.moves(context.place, game, game.first - 1, 1):
        raise Refusal(_BEGUN)
    return Lobby(game, await context.store.boards.seated(context.place, game))


async def read_join(line: str, context: Context) -> Game:
    found = await _read(line, context)
    if found.has(context.request.player):
        raise Refusal("You have a seat already.")
    if len(found.seated) == MOST_SEATS:
        raise Refusal(f"All {MOST_SEATS} seats are taken. A thread can hold another game.")
    return found.game


async def join(game: Game, context: Context) -> Reply:
    if not await context.store.boards.join(context.place, game, context.request.player):
        raise LogChanged
    return await show_lobby(game, context)


async def read_leave(line: str, context: Context) -> Game:
    found = await _read(line, context)
    if not found.has(context.request.player):
        raise Refusal("You have no seat to leave.")
    return found.game


async def leave(game: Game, context: Context) -> Reply:
    if not await context.store.boards.leave(context.place, game, context.request.player):
        raise LogChanged
    return await show_lobby(game, context)


async def read_begin(line: str, context: Context) -> Lobby:
    found, request = await _read(line, context), context.request
    starter = found.game.starter
    in_charge = starter.key == request.player.key or (
        found.has(request.player) and not found.has(starter)  # who has left, or been forgotten
    )
    if not in_charge and not request.rights.moderator:
        starts = f"its starter ({who(starter)})" if found.has(starter) else "a player"
        raise Refusal(f"Only {starts} or a moderator can begin this game.")
    if len(found.seated) < FEWEST_SEATS:
        raise Refusal(f"It takes {FEWEST_SEATS} players. Others press **Join**, or `/game join`.")
    return found


async def begin(found: Lobby, context: Context) -> Reply:
    async with once_a_message(context):
        return await _deal(found.game, len(found.seated), context)


async def _deal(game: Game, seats: int, context: Context) -> Reply:
    entry = (await record(context, Dealt(game.rules_line, seats, Roll()))).entry
    with suppress(Refusal):  # the deal stands, and its message is its nonce
        if board := await board_of(game, context):
            return dealt(board, entry.player)
    return Reply("The game has been dealt. `/map` shows the board.")


JOIN = Action(read_join, join)
LEAVE = Action(read_leave, leave)
BEGIN = Action(read_begin, begin)
