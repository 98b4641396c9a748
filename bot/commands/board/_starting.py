"""From `/game start board`, `/game start solo` or Rematch to a lobby, or to a deal."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.log.computers import is_computer, level_of, new_computer
from bot.log.entries import Entry, Game
from bot.log.events import Dealt, Roll
from bot.messages import Player, Refusal, Reply, alias
from bot.pipeline.boards import NO_BOARD, board_of
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import commit, promise
from bot.views.board.lobby import dealt, invitation, lobby
from engine import RiskError, Rules
from engine.board import FEWEST_SEATS, MOST_SEATS, Options, check_seats
from engine.dice import SEED_BYTES
from engine.errors import Mendable
from engine.grammar.board.start_lines import parse_start
from engine.players import LEVELS
from engine.text import near_misses, spaced, split_note

MOST_SOLO_GAMES = 3
_RUNNING = "A game is running here already. `/game end` ends it; a thread can hold another."
_AT_A_TABLE = "start board @ann @bob @cat"


class Setup(NamedTuple):
    options: Options
    name: str
    people: Sequence[Player]  # who are seated at once
    computers: Sequence[str]  # their levels
    at_once: bool  # it is dealt with no lobby
    invited: Sequence[str] = ()  # mentions of those who are asked to join its lobby


def read_setup(line: str, context: Context) -> Setup:
    """Read what follows `start`. In Discord only the asker is seated: others press Join."""
    request, name = context.request, split_note(line)[1]
    try:
        start = parse_start(line, LEVELS)
    except RiskError as error:
        if error.mended:
            raise Mendable(error.cause, *(f"start {each}" for each in error.examples)) from None
        usual = _AT_A_TABLE if request.origin.terminal else "start board fixed 12h # Friday"
        usual = "start solo 3 hard" if "solo" in line.lower() else usual
        raise RiskError(
            error.cause, *[f"start {each}" for each in error.examples] or [usual]
        ) from None
    if not request.origin.terminal:
        return Setup(
            start.options, name, [request.player], start.computers, start.solo, start.players
        )
    people = [Player(alias(one), one) for one in (each.strip("<@!>") for each in start.players)]
    if start.computers and not people:
        people = [request.player]
    if not FEWEST_SEATS <= len(people) + len(start.computers) <= MOST_SEATS:
        raise RiskError(f"Name {FEWEST_SEATS} to {MOST_SEATS} players.", _AT_A_TABLE)
    if len({player.key for player in people}) < len(people):
        raise RiskError("Give each player a name of their own.", _AT_A_TABLE)
    check_seats(len(people) + len(start.computers), start.options)
    return Setup(start.options, name, people, start.computers, at_once=True)


def as_a_board(line: str) -> str:
    """`fixed` or `bord 12h`, as the options of a board; or "" if they are not."""
    words = [word for word in line.lower().split() if not near_misses(word, ["board"])]
    mended = spaced("board", *words)
    try:
        parse_start(mended, LEVELS)
    except RiskError:
        return ""
    return mended


async def start_game(terms: Rules | Options, name: str, context: Context) -> Game:
    """Seal a seed, with or without a board."""
    if await context.running():
        raise Refusal(_RUNNING)
    await context.request.acknowledge()
    seed = secrets.token_bytes(SEED_BYTES)
    game = await context.store.games.start(context.place, context.request.player, name, terms, seed)
    if game is None:
        raise Refusal(_RUNNING)
    return game


async def set_up(setup: Setup, context: Context) -> Reply:
    seated = list(setup.people)
    for level in setup.computers:
        seated.append(new_computer(level, seated))
    with context.work.claim(
        ("starting", context.request.player.key), "One game at a time, please."
    ):
        if setup.at_once and not await context.running():
            await check_room_for_solo(seated, context)
        game = await start_game(setup.options, setup.name, context)
        if context.place.venue.clock and not context.request.origin.can_post:
            await context.store.games.mute(game, True)  # before the clock can try to post
        for player in seated:
            await context.store.boards.join(game, player)
        if setup.at_once:
            return await deal(game, seated, context, by=None)
    host = context.request.player
    guests = dict.fromkeys([await context.player(mention) for mention in setup.invited])
    call = invitation(game, [guest for guest in guests if guest.key != host.key])
    return replace(lobby(game, seated, context.request.origin.can_post), then=call)


async def check_room_for_solo(seated: Sequence[Player], context: Context) -> None:
    """Refuse one person against computers, if they have too many such games already."""
    person, *others = (player for player in seated if not is_computer(player))
    if others or context.request.origin.terminal:
        return
    store, going = context.store, 0
    for game in await store.games.sat_in(person):
        board = await board_of(game, store, context.work)
        going += bool(board and board.solo and not board.abandoned(store.now()))
    if going >= MOST_SOLO_GAMES:
        raise Refusal(
            f"One person can have {MOST_SOLO_GAMES} solo games going, and that many are. "
            "Finish one, `/game end` it, or leave it for a week. `/game list` finds those here."
        )


async def deal(game: Game, seated: Sequence[Player], context: Context, by: Player | None) -> Reply:
    """Log the deal. The referee then announces the first turn."""
    request, store = context.request, context.store
    nonce, event = (
        await promise(request, needs_nonce=True),
        Dealt(game.rules_line, len(seated), Roll()),
    )
    entry = Entry(game.place, 0, store.now(), request.player, "", event, game.id)
    await commit(entry, game, nonce, request.once, store, context.work)
    return dealt(game, seated, by)


async def finished_game(line: str, context: Context) -> Game:
    """The board game that a button names by its id, or else the last to have ended here."""
    games, named = context.store.games, split_note(line)[0]
    if named and not (named.isdecimal() and len(named) < 19):
        raise Refusal("That takes nothing after it: it is for this channel's last game.")
    if named:
        game = await games.numbered(context.place, int(named))
    else:
        game = await games.last_played(context.place) or await context.running()
    if game is None or game.options is None or (game.ended is not None and game.lobby):
        raise Refusal("No board game has been played here. `/game start board` sets one up.")
    if game.ended is None:
        raise Refusal("This game is not over yet.")
    return game


async def _rematch(game: Game, context: Context) -> Reply:
    """The same options and computers, for the people who had the seats at the end.

    They are seated at one screen, and else invited.
    """
    request, board = context.request, await board_of(game, context.store, context.work)
    if board is None:
        raise Refusal(NO_BOARD)
    levels = [level_of(player) for player in board.first_players if is_computer(player)]
    people = [person for person in map(board.person, range(len(board.players))) if person.key]
    # A name is its starter's own words, and is erased with them, so nobody else inherits it.
    name = game.name if game.starter.key == request.player.key else ""
    options = board.position.options
    if board.venue.shared_screen:
        if len(people) + len(levels) < len(board.players):
            raise Refusal("A player of that game has been forgotten, so start a new one.")
        return await set_up(Setup(options, name, people, levels, at_once=True), context)
    invited = [f"<@{person.key}>" for person in people]
    reply = await set_up(
        Setup(options, name, [request.player], levels, board.solo, invited), context
    )
    if reply.then:  # closing the lobby and pressing Rematch again pings nobody
        return replace(reply, then=replace(reply.then, cause=f"{game.id}.rematch"))
    return reply


REMATCH = Action(finished_game, _rematch)
