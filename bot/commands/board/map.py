"""`/map`: the board now, with the controls for whoever's turn it is, or after any turn.

Its other work, with maps that have no game on them, is in `_map_library`.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.commands.board._looking_back import REVIEWED_MAP
from bot.commands.board._map_choice import maps_on_offer, name_among, names_begun
from bot.commands.board._map_library import ADD, LIST, REMOVE, SHOW
from bot.commands.board._turn import is_to_move
from bot.log.boards import Board
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.boards import board_here, earlier
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.views.board.computers import DETAILS
from bot.views.board.turns import after_turn, onlooking, turn_so_far
from bot.views.pages import move_by_move
from engine import RiskError
from engine.errors import Mendable
from engine.text import split_note

_OFFERED = 5
_PAGE = 15  # moves


class MapRequest(NamedTuple):
    board: Board
    turn: int | None  # after which; 0 is the deal, and None is now


async def read(line: str, context: Context) -> MapRequest | str:
    """A moment of the game here; or else the name of a map to show, or for a file to add."""
    if context.request.attachment:
        return await ADD.read(line, context)
    words = split_note(line)[0].lower()
    now = words in ("", "now")
    found = re.fullmatch(r"(?:after )?(?:turn)? ?(\d{1,9})", words.replace(",", ""))
    if not (now or found):
        if name := name_among(words, await maps_on_offer(context)):
            return name
        cause = "Give a turn's number, a map's name, or nothing for the board now."
        raise RiskError(cause, "turn 1", "list", "")
    board = await board_here(context, or_last=True)
    if not found:
        return MapRequest(board, None)
    turn, current = int(found[1]), board.position.turn.number
    if turn > current:
        raise Mendable(f"The game has got only to turn {current:,}.", f"turn {current}")
    return MapRequest(board, turn if turn < current else None)


async def run(asked: MapRequest | str, context: Context) -> Reply:
    if isinstance(asked, str):
        return await (ADD if context.request.attachment else SHOW).run(asked, context)
    board, turn = asked
    request, current = context.request, board.position.turn.number
    if turn is not None:
        reply = after_turn(await earlier(board, context.store, context.work, turns=turn))
    elif request.show is not Show.PUBLIC and is_to_move(board, board.seat_of(request.player)):
        reply = turn_so_far(board)
    else:
        reply = onlooking(board)
    shown = current if turn is None else turn
    steps = [
        Button(label, "map", f"turn {to}", Show.REPLACE)
        for label, to in (("◀", shown - 1), ("▶", shown + 1))
        if 0 <= to <= current
    ]
    share = context.share("" if turn is None else f"turn {turn}", *board.venue.shortcuts(*steps))
    return replace(reply, buttons=[*reply.buttons, *share])


async def read_moves(line: str, context: Context) -> tuple[int, int]:
    """Read `12-40`: the entries that a computers' message stands for."""
    if span := re.fullmatch(r"(\d{1,15})-(\d{1,15})", line):
        return int(span[1]), int(span[2])
    raise RiskError("Give the first move's number and the last.", f"{DETAILS} 12-40")


async def show_moves(span: tuple[int, int], context: Context) -> Reply:
    first, last = span
    page = await context.store.entries.between(context.place, first, min(last, first + _PAGE - 1))
    if not page:
        raise Refusal("The log here has no such moves.")
    return move_by_move(page, last)


async def offers(typed: str, context: Context) -> list[str]:
    turns = []
    with suppress(Refusal):
        current = (await board_here(context, or_last=True)).position.turn.number
        lines = ["now", *(f"turn {turn}" for turn in range(current - 1, -1, -1))]
        turns = [line for line in lines if typed.lower() in line][:_OFFERED]
    names = await maps_on_offer(context) if typed else []
    return [*turns, *names_begun(typed, ["list", "add", *names])]


COMMAND = Command(
    "map",
    Group.BOARD,
    "see the board",
    "See the board and get your turn's controls back, or list, add and remove maps.",
    {
        "": "the board now",
        "turn 12": "after turn 12",
        "europe": "look at a map",
        "list": "the maps here; `add` takes an attached `.map` file, and `remove` a name",
    },
    Action(read, run, offers=offers),
    {
        "add": ADD,
        "list": LIST,
        "remove": REMOVE,
        "review": REVIEWED_MAP,
        "show": SHOW,
        DETAILS: Action(read_moves, show_moves),
    },
    needs_line=False,
    file="A .map file of Domination or Conquest, to add",
)
