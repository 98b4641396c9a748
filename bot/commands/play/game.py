"""`/game`: one sealed seed for an evening's rolls, with or without the bot's own board."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.commands import board
from bot.commands._sharing import private_until_shared
from bot.log.entries import Game
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_of
from bot.pipeline.command import Action, Command, Group, nothing_after
from bot.pipeline.context import Context
from bot.table.results import summed_up
from bot.views import games
from bot.views.board.endings import with_status
from bot.views.errors import check_not_about_a_turn
from bot.views.markup import who
from engine import RiskError, Rules
from engine.errors import Mendable
from engine.grammar.board.start_lines import asks_for_board
from engine.grammar.notation import parse_rules
from engine.text import near_misses, spaced, split_note, unknown_word, with_note

NO_GAME = "No game is running here. `/game start` begins one."
_BESIDE_SHARE = 4  # buttons, in the one row that a lobby's menus leave
_USUAL = ("start", "status")
_STARTING = re.compile(
    r"(?i)(?:let'?s )?(?:new|create|make|play|start|set ?up)(?: a| some)?(?: new)?(?: game)?\b ?"
    r"|(?=(?:solo|board)\b)"
)
_ASKING = {"whose", "whos", "who", "what", "whats", "score", "scores", "standings", "info", "show"}
_ASKING |= {"where", "wheres", "how", "hows", "is", "state", "status", "stats", "progress", "recap"}
_ENDING = {"end", "stop", "quit", "scrap", "cancel", "abort", "abandon", "finish", "kill", "close"}
_HARMLESS = {"pause", "resume", "list", "review", "ladder"}  # to offer on the strength of one word
_LEAVING = {"ff", "forfeit", "surrender", "concede", "give", "out", "resign", "leave"}


class DiceGameStart(NamedTuple):
    """A game with no board."""

    rules: Rules
    name: str


async def read_start(line: str, context: Context) -> DiceGameStart | board.Setup:
    words, name = split_note(line)
    if asks_for_board(words):
        return await board.read_setup(line, context)
    try:
        return DiceGameStart(parse_rules(words), name)
    except RiskError as error:
        if on_a_board := await board.as_a_board(words, context):
            mended = with_note(f"start {on_a_board}", name)
            raise Mendable("For the bot to keep the board, add the word `board`.", mended) from None
        raise RiskError(f"{error.cause} A name goes after `#`.") from None


async def start(asked: DiceGameStart | board.Setup, context: Context) -> Reply:
    if isinstance(asked, board.Setup):
        return await board.set_up(asked, context)
    return games.started(await board.start_game(asked.rules, asked.name, context))


async def read_no_word(line: str, context: Context) -> DiceGameStart | board.Setup | None:
    """`new board` and `solo` need no `start`, and `whose turn` is `status`."""
    body, name = split_note(line)
    words = re.findall(r"[^\W\d_]+", body.lower().replace("'", ""))
    if starting := _STARTING.match(body):
        return await read_start(with_note(body[starting.end() :], name), context)
    if not body or (set(words) & _ASKING and not set(words) & _ENDING):
        return None
    check_not_about_a_turn(line)
    if set(words) & (_ENDING | _LEAVING):
        raise Refusal("`/game end` ends the game for everybody, and `/game resign` for you alone.")
    if named := [word for word in words if word in _HARMLESS]:
        raise Mendable(f"`{named[0]}` goes first, and alone.", named[0])
    if asks_for_board(line):
        await read_start(line, context)
        raise Mendable("A game begins with `start`.", f"start {line.strip()}")
    word, _, rest = body.lower().partition(" ")
    meant = near_misses(word, COMMAND.subcommands)[:2]
    lines = [with_note(spaced(each, rest), name) for each in meant]
    raise RiskError(unknown_word(word, meant).cause, *(lines or _USUAL))


async def start_or_status(asked: DiceGameStart | board.Setup | None, context: Context) -> Reply:
    return await (start(asked, context) if asked else status(None, context))


async def read_end(line: str, context: Context) -> None:
    if split_note(line)[0].lower() not in ("", "game", "the game"):
        check_not_about_a_turn(line)
        raise Refusal("`/game end` ends the whole game, and takes nothing after it.")


async def status(_: None, context: Context) -> Reply:
    request, game = context.request, await context.store.games.latest(context.place)
    if game is None or (game.lobby and game.ended is not None):
        return Reply(NO_GAME, private=True)
    if await board.lobby_here(context):
        reply = await board.show_lobby(context)
        reply = replace(reply, buttons=reply.buttons[:_BESIDE_SHARE])
    else:
        reply = games.status(game, await _summary(game, context))
    if played := await board_of(game, context.store, context.work):
        reply = with_status(reply, played, context.store.now())
    return private_until_shared(reply, request, "status")


async def end(_: None, context: Context) -> Reply:
    """End a game with no board, and reveal its seed."""
    request, running = context.request, await context.running()
    if running is None:
        raise Refusal(NO_GAME)
    # Once its starter is forgotten anybody may end it: a group chat has no moderator.
    if running.starter.key not in (request.player.key, "") and not request.rights.moderator:
        starter = who(running.starter)
        raise Refusal(f"Only its starter ({starter}) or a moderator can end this game.")
    await request.acknowledge()
    game = await context.store.games.end(running)
    if game is None:
        raise Refusal(NO_GAME)
    try:
        return games.ended(game, request.player, await _summary(game, context))
    except Refusal:  # it has ended all the same, so the seed must be shown
        return games.ended(game, request.player, None)


async def _summary(game: Game, context: Context) -> games.Summary:
    last = await context.store.entries.last_number(game.place) if game.last is None else game.last
    async with context.summing(game.first, last):
        return await summed_up(game, context.store, last)


COMMAND = Command(
    "game",
    Group.PLAY,
    "verifiable dice",
    "Start, show or end this channel's game, whose dice anybody can verify.",
    {
        "start": "seal a seed and post its hash",
        "start solo": "play three computers, at once",
        "start board": "the bot keeps the board too",
        "start risiko # Friday": "with default rules and a name",
        "start board missions 12h": "a way to win, and a turn's limit",
        "start solo europe": "on another map; `random` makes a new world",
        "start board 2v2": "in teams; computers fill the empty seats",
        "status": "the game so far, for you alone",
        "list": "your board games on this server",
        "undo": "on a board, take back a move that threw no dice",
        "pause": "stop the clock, for up to 14 days a game; `resume` starts it",
        "extend": "vote for more days of pause",
        "skip": "pass over a player who is past the limit",
        "resign": "leave the board, or hand your seat on",
        "concede": "vote to give the game up, for your whole team",
        "join": "take an open seat, or your own back",
        "open": "vote to give an absent player's seat to somebody new",
        "review": "afterwards: your costliest decisions, and what the dice did",
        "ladder": "this server's ratings and wins",
        "end": "reveal the seed; on a board, most players must agree",
    },
    Action(read_no_word, start_or_status),
    {
        "start": Action(read_start, start, offers=board.offer_maps),
        "status": Action(nothing_after("status"), status),
        "end": Action(read_end, end),
        **board.GAME_ACTIONS,
    },
    public=True,
    subcommands_on_board={"end": board.END},
)
