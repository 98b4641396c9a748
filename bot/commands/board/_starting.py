"""From `/game start board`, `/game start solo` or Rematch to a lobby, or to a deal."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.commands.board._map_choice import WantedMap, choose_map, maps_on_offer, names_begun
from bot.log.computers import is_computer, level_of, new_computer
from bot.log.entries import ChosenMap, Entry, Game
from bot.log.events import Dealt, Roll
from bot.log.lobbies import Entrant, sides_of
from bot.messages import Player, Refusal, Reply, alias
from bot.pipeline.boards import NO_BOARD, board_of
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged, commit, promise
from bot.views.board.lobby import dealt, invitation, lobby
from engine import RiskError, Rules
from engine.board import (
    FEWEST_SEATS,
    MOST_SEATS,
    Map,
    Options,
    check_seats,
    fewest_seats,
    most_seats,
)
from engine.dice import SEED_BYTES
from engine.errors import Mendable
from engine.grammar.board.start_lines import RANDOM, USUAL_LEVEL, asks_for_board, parse_start
from engine.grammar.mentions import MENTION
from engine.players import LEVELS
from engine.text import near_misses, spaced, split_note, with_note

MOST_SOLO_GAMES = 3
_RUNNING = "A game is running here already. `/game end` ends it; a thread can hold another."
_NAME_THEM = f"Name {FEWEST_SEATS} to {MOST_SEATS} players."


class Setup(NamedTuple):
    options: Options
    name: str
    map: WantedMap | ChosenMap
    entrants: Sequence[Entrant]  # who are seated at once
    at_once: bool  # it is dealt with no lobby
    invited: Sequence[str] = ()  # mentions of those who are asked to join its lobby
    any_number: bool = False  # the last entrants are left out if the map has no room for them


async def read_setup(line: str, context: Context) -> Setup:
    """Read what follows `start`. In Discord only the asker is seated: others press Join."""
    request, name = context.request, split_note(line)[1]
    maps = await maps_on_offer(context)
    try:
        start = parse_start(line, LEVELS, maps=maps)
    except RiskError as error:
        if error.mended and request.origin.terminal and not _seats_anybody(error.examples[0], maps):
            raise RiskError(_NAME_THEM, _with_players(error.examples[0])) from None
        kind = Mendable if error.mended else RiskError
        raise kind(error.cause, *(f"start {each}" for each in error.examples)) from None
    options, wanted = start.options, WantedMap(start.map, start.size)
    if not request.origin.terminal:
        entrants = _entrants([request.player], start.computers)
        return Setup(options, name, wanted, entrants, start.solo, start.players, start.any_number)
    people = [Player(alias(one), one) for one in (each.strip("<@!>") for each in start.players)]
    if (start.computers or options.teams) and not people:
        people = [request.player]
    seats = max(len(people) + len(start.computers), options.team_seats or 0)
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise RiskError(_NAME_THEM, _with_players(line))
    if len({player.key for player in people}) < len(people):
        raise RiskError("Give each player a name of their own.", _with_players(line))
    check_seats(seats, options)
    entrants = _entrants(people, start.computers)
    return Setup(options, name, wanted, entrants, at_once=True, any_number=start.any_number)


def _with_players(line: str) -> str:
    """The start line with three players in place of its own."""
    words, name = split_note(line)
    return with_note(spaced("start", *MENTION.sub("", words).split(), "@ann @bob @cat"), name)


def _seats_anybody(line: str, maps: Sequence[str]) -> bool:
    start = parse_start(line, LEVELS, maps=maps)
    return bool(start.players or start.computers or start.options.teams)


def _entrants(people: Sequence[Player], levels: Sequence[str]) -> list[Entrant]:
    seated = list(people)
    for level in levels:
        seated.append(new_computer(level, seated))
    return [Entrant(player) for player in seated]


async def as_a_board(line: str, context: Context) -> str:
    """`fixed` or `bord 12h`, as the options of a board; or "" if they are not."""
    words = [word for word in line.lower().split() if not near_misses(word, ["board"])]
    mended, maps = spaced("board", *words), await maps_on_offer(context)
    try:
        parse_start(mended, LEVELS, maps=maps)
    except RiskError:
        return ""
    return mended


async def offer_maps(typed: str, context: Context) -> list[str] | None:
    """A board's start line, with a map's name finished or added."""
    if "#" in typed or "@" in typed or not asks_for_board(typed):
        return None
    names, words = [RANDOM, *await maps_on_offer(context)], typed.split()
    for kept in range(1, len(words)):
        if begun := names_begun(" ".join(words[kept:]), names):
            return [spaced("start", *words[:kept], name) for name in begun]
    return [spaced("start", typed, name) for name in names]


def check_lobby_fits(seated: int, options: Options, map_: Map) -> None:
    """Refuse if no game could be dealt to so many players, even once more had joined."""
    try:
        check_seats(max(seated, fewest_seats(options)), options, map_)
    except RiskError as error:
        raise Refusal(error.cause) from None


async def start_game(
    terms: Rules | Options,
    name: str,
    context: Context,
    chosen: ChosenMap = ChosenMap(),  # noqa: B008
) -> Game:
    """Seal a seed, with or without a board."""
    if await context.running():
        raise Refusal(_RUNNING)
    await context.request.acknowledge()
    seed, starter = secrets.token_bytes(SEED_BYTES), context.request.player
    game = await context.store.games.start(context.place, starter, name, terms, seed, chosen)
    if game is None:
        raise Refusal(_RUNNING)
    return game


async def set_up(setup: Setup, context: Context) -> Reply:
    request, store, entrants = context.request, context.store, setup.entrants
    with context.work.claim(("starting", request.player.key), "One game at a time, please."):
        if await context.running():
            raise Refusal(_RUNNING)
        if setup.at_once:
            await check_room_for_solo([player for player, _ in entrants], context)
        chosen = setup.map
        if isinstance(chosen, WantedMap):
            chosen = await choose_map(chosen, context)
        if setup.any_number:
            entrants = entrants[: most_seats(chosen.map)]
        check_lobby_fits(len(entrants), setup.options, chosen.map)
        game = await start_game(setup.options, setup.name, context, chosen)
        if context.place.venue.clock and not request.origin.can_post:
            await store.games.mute(game, True)  # before the clock can try to post
        for player, side in entrants:
            await store.boards.join(game, player, side)
        if setup.at_once:
            return await deal(game, entrants, context, by=None)
    guests = dict.fromkeys([await context.player(mention) for mention in setup.invited])
    call = invitation(game, [guest for guest in guests if guest.key != request.player.key])
    added = await store.maps.added(context.place)
    return replace(lobby(game, entrants, request.origin.can_post, added), then=call)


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


async def deal(
    game: Game, entrants: Sequence[Entrant], context: Context, by: Player | None
) -> Reply:
    """Log the deal. The referee then announces the first turn."""
    request, store = context.request, context.store
    nonce = await promise(request, needs_nonce=True)
    seated = await _in_their_seats(game, entrants, context)
    event = Dealt(game.rules_line, len(seated), Roll())
    entry = Entry(game.place, 0, store.now(), request.player, "", event, game.id)
    await commit(entry, game, nonce, request.once, store, context.work)
    return dealt(game, seated, by)


async def _in_their_seats(
    game: Game, entrants: Sequence[Entrant], context: Context
) -> list[Player]:
    """The players by seat. Teams are filled up with computers like the last, and sit together."""
    boards, options = context.store.boards, game.options
    seated = [player for player, _ in entrants]
    if not (options and options.teams and options.team_seats):
        return seated
    levels = [USUAL_LEVEL, *map(level_of, filter(is_computer, seated))]
    sides = sides_of(entrants, options.teams)
    for side in sides:
        while len(side) < options.team_seats // len(sides):
            side.append(computer := new_computer(levels[-1], seated))
            seated.append(computer)
            if not await boards.join(game, computer):
                raise LogChanged
    await boards.choose_sides(game, {one: n for n, side in enumerate(sides) for one in side})
    return [player for side in sides for player in side]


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
    """The same options, map and computers, for the people who had the seats at the end.

    They are seated at one screen, and else invited. A random world gives way to a new one.
    """
    request, board = context.request, await board_of(game, context.store, context.work)
    if board is None:
        raise Refusal(NO_BOARD)
    options, map_ = board.position.options, board.position.map
    people, computers = [], []
    for seat, first in enumerate(board.first_players):
        side = options.side_of(seat) if options.teams else None
        if is_computer(first):
            computers.append(Entrant(first, side))
        elif board.person(seat).key:
            people.append(Entrant(board.person(seat), side))
    # A name is its starter's own words, and is erased with them, so nobody else inherits it.
    name = game.name if game.starter.key == request.player.key else ""
    again = WantedMap(RANDOM, len(map_.territories)) if game.random_map else ChosenMap(map_)
    if board.venue.shared_screen:
        if len(people) + len(computers) < len(board.players):
            raise Refusal("A player of that game has been forgotten, so start a new one.")
        return await set_up(Setup(options, name, again, people + computers, at_once=True), context)
    sides = {person.key: side for person, side in people}
    entrants = [Entrant(request.player, sides.get(request.player.key)), *computers]
    invited = [f"<@{key}>" for key in sides]
    reply = await set_up(Setup(options, name, again, entrants, board.solo, invited), context)
    if reply.then:  # closing the lobby and pressing Rematch again pings nobody
        return replace(reply, then=replace(reply.then, cause=f"{game.id}.rematch"))
    return reply


REMATCH = Action(finished_game, _rematch)
