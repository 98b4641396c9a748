"""A lobby's seats: Join, Leave, Add computer, Switch team, and Begin."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.commands.board._starting import check_lobby_fits, check_room_for_solo, deal
from bot.log.computers import is_computer, new_computer
from bot.log.entries import MINUTE, Game
from bot.log.lobbies import Entrant, sides_of
from bot.messages import Player, Refusal, Reply
from bot.pipeline.boards import NO_BOARD
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged
from bot.views.board.lobby import lobby
from bot.views.board.lobby_controls import REMOVE
from bot.views.markup import moment, who
from engine import RiskError
from engine.board import FEWEST_SEATS, MOST_SEATS, TEAMS, Options, check_seats
from engine.grammar.board.start_lines import USUAL_LEVEL
from engine.players import LEVELS
from engine.text import split_note

_BEGUN = "That game has begun. `/map` shows the board."


class Lobby(NamedTuple):
    game: Game
    entrants: Sequence[Entrant]

    @property
    def seated(self) -> list[Player]:
        return [player for player, _ in self.entrants]

    @property
    def options(self) -> Options:
        assert self.game.options
        return self.game.options

    def has(self, player: Player) -> bool:
        return any(each.key == player.key for each in self.seated)


async def lobby_here(context: Context) -> Lobby | None:
    game = await context.running()
    if game is None or game.options is None:
        return None
    if not game.lobby and await context.store.boards.moves(game, game.first - 1, 1):
        return None
    return Lobby(game, await context.store.boards.entrants(game))


def check_in_charge(found: Lobby, context: Context, to_do: str) -> None:
    """Refuse all but a moderator and the starter, or anybody seated once the starter is away."""
    request, starter = context.request, found.game.starter
    overdue = found.game.started + found.options.turn_minutes * MINUTE
    away = not found.has(starter) or context.store.now() >= overdue
    empty = all(map(is_computer, found.seated))
    if request.rights.moderator or starter.key == request.player.key:
        return
    if away and (found.has(request.player) or empty):
        return
    if away:
        raise Refusal(f"Only a player or a moderator can {to_do}.")
    raise Refusal(
        f"Only its starter ({who(starter)}) or a moderator can {to_do}. "
        f"Anybody seated may too, starting {moment(overdue)}."
    )


async def _lobby_now(context: Context) -> Lobby:
    game = await context.store.games.running(context.place)
    if game is None or game.options is None:
        raise LogChanged
    return Lobby(game, await context.store.boards.entrants(game))


async def show_lobby(context: Context, page_of_maps: int = 0) -> Reply:
    game, entrants = await _lobby_now(context)
    added = await context.store.maps.added(context.place)
    return lobby(game, entrants, context.request.origin.can_post, added, page_of_maps)


async def shown_again(changed: bool, context: Context) -> Reply:
    """The lobby as a change has left it. If none was made, the line is read again."""
    if not changed:
        raise LogChanged
    return await show_lobby(context)


@asynccontextmanager
async def changing(found: Lobby, context: Context) -> AsyncIterator[None]:
    """Make one change or deal at a time, and only to the lobby that it was checked against."""
    with context.work.claim((context.place, "lobby"), "The lobby is just changing. Try again."):
        game, entrants = await _lobby_now(context)
        now = game.id, game.rules_line, game.map_text, entrants
        if now != (found.game.id, found.game.rules_line, found.game.map_text, found.entrants):
            raise LogChanged
        yield


async def read_lobby(line: str, context: Context) -> tuple[Lobby, str]:
    """The lobby and the rest of a line. A control's line begins with its game's id."""
    words = split_note(line)[0].lower()
    named = re.match(r"\d+(?: |$)", words) if context.request.origin.pressed else None
    game = await context.running()
    if named and (game is None or named[0].strip() != str(game.id)):
        raise Refusal("That game is over. `/game start board` sets up another.")
    if found := await lobby_here(context):
        return found, words[named.end() :] if named else words
    raise Refusal(_BEGUN if game and game.options else NO_BOARD)


def _check_free_seat(found: Lobby) -> None:
    seats = found.options.team_seats or MOST_SEATS
    if len(found.entrants) >= seats:
        raise Refusal(f"All {seats} seats are taken. A thread can hold another game.")
    check_lobby_fits(len(found.entrants) + 1, found.options, found.game.map)


async def _read_alone(line: str, context: Context) -> Lobby:
    found, rest = await read_lobby(line, context)
    if rest:
        raise RiskError("Players take and leave their own seats, so name nobody.", "join")
    return found


async def read_join(line: str, context: Context) -> Lobby:
    found = await _read_alone(line, context)
    if found.has(context.request.player):
        raise Refusal("You have a seat already.")
    _check_free_seat(found)
    return found


async def join(found: Lobby, context: Context) -> Reply:
    return await shown_again(
        await context.store.boards.join(found.game, context.request.player), context
    )


async def _read_leave(line: str, context: Context) -> Lobby:
    found = await _read_alone(line, context)
    if not found.has(context.request.player):
        raise Refusal("You have no seat to leave.")
    return found


async def _leave(found: Lobby, context: Context) -> Reply:
    return await shown_again(
        await context.store.boards.leave(found.game, context.request.player), context
    )


async def _read_computer(line: str, context: Context) -> tuple[Lobby, Player]:
    """The computer that is to join, or the seated one that is to leave."""
    found, level = await read_lobby(line, context)
    if level not in ("", REMOVE, *LEVELS):
        raise RiskError("A computer is `easy`, `normal` or `hard`.", "computer hard")
    check_in_charge(found, context, "seat computers")
    computers = list(filter(is_computer, found.seated))
    if level == REMOVE:
        if not computers:
            raise Refusal("No computer has a seat.")
        return found, computers[-1]
    _check_free_seat(found)
    return found, new_computer(level or USUAL_LEVEL, computers)


async def _computer(asked: tuple[Lobby, Player], context: Context) -> Reply:
    (found, computer), boards = asked, context.store.boards
    async with changing(found, context):  # or two could get one name
        seat = boards.leave if found.has(computer) else boards.join
        changed = await seat(found.game, computer)
    return await shown_again(changed, context)


async def _read_side(line: str, context: Context) -> tuple[Lobby, dict[Player, int]]:
    """Each person's side, once the asker has moved to the next. Computers make way."""
    (found, rest), asker = await read_lobby(line, context), context.request.player
    if rest:
        raise RiskError("That moves you to the next team, and takes nothing after it.", "side")
    if not found.options.teams:
        raise Refusal("This game has no teams. The lobby's menu sets them.")
    if not found.has(asker):
        raise Refusal("Press **Join** first, and then pick your team.")
    sides = sides_of(found.entrants, found.options.teams)
    return found, {
        player: (number + 1) % len(sides) if player.key == asker.key else number
        for number, side in enumerate(sides)
        for player in side
        if not is_computer(player)
    }


async def _side(asked: tuple[Lobby, dict[Player, int]], context: Context) -> Reply:
    found, sides = asked
    async with changing(found, context):
        changed = await context.store.boards.choose_sides(found.game, sides)
    return await shown_again(changed, context)


async def _read_begin(line: str, context: Context) -> Lobby:
    found = await _read_alone(line, context)
    check_in_charge(found, context, "begin this game")
    options, seats = found.options, len(found.entrants)
    if seats < FEWEST_SEATS and not options.teams:
        raise Refusal(
            f"It takes {FEWEST_SEATS} players. Others press **Join**, or **Add computer**."
        )
    if all(map(is_computer, found.seated)):
        raise Refusal("Computers don't play on their own. Press **Join** first.")
    check_lobby_fits(seats, options, found.game.map)
    if options.teams:
        _check_sides(found.entrants, options.teams)
        return found
    try:
        check_seats(seats, options)
    except RiskError as error:
        raise Refusal(f"{error.cause} Add a player, or choose another way to win.") from None
    return found


def _check_sides(entrants: Sequence[Entrant], teams: str) -> None:
    _, seats = TEAMS[teams]
    for number, side in enumerate(sides_of(entrants, teams), 1):
        if len(side) > seats:
            raise Refusal(
                f"Team {number} has {len(side)} players, and room for {seats}. "
                "Somebody presses **Switch team** first."
            )


async def _begin(found: Lobby, context: Context) -> Reply:
    await check_room_for_solo(found.seated, context)
    async with changing(found, context):
        return await deal(found.game, found.entrants, context, by=context.request.player)


LEAVE = Action(_read_leave, _leave)
COMPUTER = Action(_read_computer, _computer)
SIDE = Action(_read_side, _side)
BEGIN = Action(_read_begin, _begin)
