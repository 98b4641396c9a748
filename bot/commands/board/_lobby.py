"""A lobby's controls: Join, Leave, Add computer, the way to win, and Begin."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.commands.board._starting import check_room_for_solo, deal
from bot.log.computers import is_computer, new_computer
from bot.log.entries import MINUTE, Game
from bot.messages import Player, Refusal, Reply
from bot.pipeline.boards import NO_BOARD
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.recording import LogChanged
from bot.views.board.lobby import REMOVE, lobby
from bot.views.markup import moment, who
from engine import RiskError
from engine.board import FEWEST_SEATS, MOST_SEATS, Options, check_seats
from engine.players import LEVELS
from engine.text import split_note

_BEGUN = "That game has begun. `/map` shows the board."
_FULL = f"All {MOST_SEATS} seats are taken. A thread can hold another game."


class Lobby(NamedTuple):
    game: Game
    seated: Sequence[Player]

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
    return Lobby(game, await context.store.boards.seated(game))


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


async def show_lobby(context: Context) -> Reply:
    game = await context.store.games.running(context.place)
    if game is None or game.options is None:
        raise LogChanged
    return lobby(game, await context.store.boards.seated(game), context.request.origin.can_post)


async def _read(line: str, context: Context) -> tuple[Lobby, str]:
    """The lobby and the rest of a line. A control's line begins with its game's id."""
    words = split_note(line)[0].lower()
    named = re.match(r"\d+(?: |$)", words)
    game = await context.running()
    if named and (game is None or named[0].strip() != str(game.id)):
        raise Refusal("That game is over. `/game start board` sets up another.")
    if found := await lobby_here(context):
        return found, words[named.end() :] if named else words
    raise Refusal(_BEGUN if game and game.options else NO_BOARD)


async def _read_alone(line: str, context: Context) -> Lobby:
    found, rest = await _read(line, context)
    if rest:
        raise RiskError("Players take and leave their own seats, so name nobody.", "join")
    return found


async def read_join(line: str, context: Context) -> Lobby:
    found = await _read_alone(line, context)
    if found.has(context.request.player):
        raise Refusal("You have a seat already.")
    if len(found.seated) == MOST_SEATS:
        raise Refusal(_FULL)
    return found


async def join(found: Lobby, context: Context) -> Reply:
    return await _shown_again(
        await context.store.boards.join(found.game, context.request.player), context
    )


async def _read_leave(line: str, context: Context) -> Lobby:
    found = await _read_alone(line, context)
    if not found.has(context.request.player):
        raise Refusal("You have no seat to leave.")
    return found


async def _leave(found: Lobby, context: Context) -> Reply:
    return await _shown_again(
        await context.store.boards.leave(found.game, context.request.player), context
    )


async def _read_computer(line: str, context: Context) -> tuple[Lobby, Player]:
    """The computer that is to join, or the seated one that is to leave."""
    found, level = await _read(line, context)
    if level not in ("", REMOVE, *LEVELS):
        raise RiskError("A computer is `easy`, `normal` or `hard`.", "computer hard")
    check_in_charge(found, context, "seat computers")
    computers = list(filter(is_computer, found.seated))
    if level == REMOVE:
        if not computers:
            raise Refusal("No computer has a seat.")
        return found, computers[-1]
    if len(found.seated) == MOST_SEATS:
        raise Refusal(_FULL)
    return found, new_computer(level or "normal", computers)


async def _computer(asked: tuple[Lobby, Player], context: Context) -> Reply:
    (found, computer), boards = asked, context.store.boards
    with context.work.claim((context.place, "lobby"), "A computer is just being seated."):
        if await boards.seated(found.game) != found.seated:  # or two could get one name
            raise LogChanged
        seat = boards.leave if found.has(computer) else boards.join
        return await _shown_again(await seat(found.game, computer), context)


async def _read_win(line: str, context: Context) -> tuple[Lobby, Options]:
    found, choice = await _read(line, context)
    check_in_charge(found, context, "choose how this game is won")
    if choice in ("conquest", "missions", "capitals"):
        missions, capitals = choice == "missions", choice == "capitals"
        return found, replace(found.options, missions=missions, capitals=capitals)
    if limit := re.fullmatch(r"rounds (\d{1,9})", choice):
        return found, replace(found.options, rounds=int(limit[1]) or None)
    raise RiskError("Choose from the lobby's menus, or type one.", "win missions", "win rounds 15")


async def _win(asked: tuple[Lobby, Options], context: Context) -> Reply:
    found, options = asked
    return await _shown_again(await context.store.boards.choose(found.game, options), context)


async def _shown_again(changed: bool, context: Context) -> Reply:
    """The lobby as a change has left it. If none was made, the line is read again."""
    if not changed:
        raise LogChanged
    return await show_lobby(context)


async def _read_begin(line: str, context: Context) -> Lobby:
    found = await _read_alone(line, context)
    check_in_charge(found, context, "begin this game")
    if len(found.seated) < FEWEST_SEATS:
        raise Refusal(
            f"It takes {FEWEST_SEATS} players. Others press **Join**, or **Add computer**."
        )
    if all(map(is_computer, found.seated)):
        raise Refusal("Computers don't play on their own. Press **Join** first.")
    try:
        check_seats(len(found.seated), found.options)
    except RiskError as error:
        raise Refusal(f"{error.cause} Add a player, or choose another way to win.") from None
    return found


async def _begin(found: Lobby, context: Context) -> Reply:
    await check_room_for_solo(found.seated, context)
    with context.work.claim((context.place, "deal"), "The game is being dealt already."):
        return await deal(found.game, found.seated, context, by=context.request.player)


LEAVE = Action(_read_leave, _leave)
COMPUTER = Action(_read_computer, _computer)
WIN = Action(_read_win, _win)
BEGIN = Action(_read_begin, _begin)
