"""`/attack` and `/battle` where the bot keeps a board: a move on it, or dice beside it.

Names of the board's territories make a move. Numbers alone are rolled beside the board, in no game,
and the player whose turn it is, who could mean either, is asked.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bot.commands.board import is_to_move
from bot.log.boards import Board
from bot.log.pins import pin_in
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.beside import board_or_dice
from engine import Attack, RiskError
from engine.grammar.board.names import names_of
from engine.text import split_note

T = TypeVar("T")


class _Meant(NamedTuple):
    """What a line has been read as, and what runs that."""

    run: Callable[[Any, Context], Awaitable[Reply]]
    asked: object


def dice_or_move(
    dice: Action[T], move: Action[Any], attack_in: Callable[[T], Attack | None]
) -> Action[_Meant]:
    """`attack_in` gives the one attack that a line of numbers is for, if it has just one."""

    async def read(line: str, context: Context) -> _Meant:
        body = split_note(line)[0]
        if pin_in(line) or not any(map(str.isdecimal, body)):
            return _Meant(move.run, await move.read(line, context))
        board = await board_here(context)
        seat, named = board.seat_of(context.request.player), _names_a_territory(body, board)
        on_turn = is_to_move(board, seat)
        if not named and not on_turn:
            return _Meant(dice.run, await dice.read(line, context))
        with suppress(RiskError):
            if not named:
                attack = attack_in(await dice.read(line, context))
                return _Meant(_ask, board_or_dice(board, context.request.command, line, attack))
            if seat is None:  # so `Siam 10 -> India 5` is of a game played elsewhere
                return _Meant(dice.run, await dice.read(line, context))
        return _Meant(move.run, await move.read(line, context))

    async def offers(typed: str, context: Context) -> Sequence[str] | None:
        assert move.offers
        with suppress(Refusal):
            board = await board_here(context)
            if is_to_move(board, board.seat_of(context.request.player)):
                return await move.offers(typed, context)
        return None

    return Action(read, _run, offers=offers)


async def _run(meant: _Meant, context: Context) -> Reply:
    return await meant.run(meant.asked, context)


async def _ask(question: Reply, context: Context) -> Reply:
    return question


def _names_a_territory(body: str, board: Board) -> bool:
    names = names_of(board.position.map)
    return any(names.whole_territory(body[each.start : each.end]) for each in names.in_line(body))
