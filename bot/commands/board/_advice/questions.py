"""A question with names is answered here, and one with numbers as in any other game."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.commands.board._advice import lines
from bot.commands.board._advice.attacks import of_defenders, of_path
from bot.commands.board._advice.go import advise, with_go
from bot.commands.board._advice.offers import offered
from bot.commands.board._turn import seat_in_play
from bot.log.boards import Board
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.advice.borders import of_threats
from bot.views.board.advice.goals import Objective, goal_line
from bot.views.board.advice.routes import of_route
from bot.views.board.advice.steps import first_steps
from engine import RiskError, Rules
from engine.board import Phase, parse_path
from engine.errors import Mendable
from engine.plans.routes import best_route, threats
from engine.text import split_note

Answer = Callable[[Context], Awaitable[Reply]]
# From a line of names, the board and the command's action for numbers.
Reader = Callable[[str, Board, Action[Any], Context], Answer]


class WithNumbers(NamedTuple):
    asked: object


def without_board(with_numbers: Action[Any]) -> Action[Any]:
    """The same, but that a line of names alone is told how to get a board."""

    async def read(line: str, context: Context) -> object:
        try:
            return await with_numbers.read(line, context)
        except RiskError:
            if lines.is_all_names(line):
                await board_here(context)
            raise

    return replace(with_numbers, read=read)


def odds_on_board(with_numbers: Action[Any]) -> Action[Any]:
    return _on_board(with_numbers, _read_odds)


def need_on_board(with_numbers: Action[Any]) -> Action[Any]:
    return _on_board(with_numbers, _read_need)


def plan_on_board(with_numbers: Action[Any]) -> Action[Any]:
    return with_go(_on_board(with_numbers, _read_plan))


def hold_on_board(with_numbers: Action[Any]) -> Action[Any]:
    """The same, but that a line of names is sent to the command that takes them."""

    async def read(line: str, context: Context) -> object:
        if lines.is_all_names(line):
            raise Refusal("`/hold` takes the attacker's armies. `/plan defend` knows your borders.")
        return await with_numbers.read(line, context)

    return replace(with_numbers, read=read)


def _on_board(with_numbers: Action[Any], read_names: Reader) -> Action[WithNumbers | Answer]:
    """A line that the command can read in any other game means here what it does there."""

    async def read(line: str, context: Context) -> WithNumbers | Answer:
        try:
            board = await board_here(context)
        except Refusal:
            return WithNumbers(await without_board(with_numbers).read(line, context))
        named = lines.one_word_names(line.strip(), board)
        if lines.has_counts(named):
            return await read_counts(line, context)
        try:
            return read_names(lines.without_asking(named), board, with_numbers, context)
        except RiskError as error:
            if split_note(line)[0]:
                with suppress(RiskError):
                    return WithNumbers(await with_numbers.read(line, context))
            if error.examples:
                raise
            raise Refusal(error.cause) from None  # the command's stock example has numbers

    async def read_counts(line: str, context: Context) -> WithNumbers:
        try:
            return WithNumbers(await with_numbers.read(line, context))
        except RiskError as error:
            if not error.mended and (names := lines.without_counts(line)):
                cause = "The board knows the armies, so give names alone, or else numbers alone."
                raise Mendable(cause, names) from None
            raise

    async def run(asked: WithNumbers | Answer, context: Context) -> Reply:
        if isinstance(asked, WithNumbers):
            return await with_numbers.run(asked.asked, context)
        return await asked(context)

    def spell(asked: WithNumbers | Answer, rules: Rules) -> str:
        if isinstance(asked, WithNumbers) and with_numbers.spell:
            return with_numbers.spell(asked.asked, rules)
        return ""

    async def offers(typed: str, context: Context) -> Sequence[str] | None:
        with suppress(Refusal):
            if not lines.has_counts(typed):
                board = await board_here(context)
                seat = board.seat_of(context.request.player)
                return offered(typed, board, seat, context.request.command)
        return None

    return Action(read, run, spell, offers)


def _read_odds(line: str, board: Board, with_numbers: Action[Any], context: Context) -> Answer:
    asker = board.seat_of(context.request.player)
    if (owner := lines.path_owner(line, board, asker)) is not None:
        return partial(of_path, board, parse_path(line, board.position, owner), with_numbers)
    seat = seat_in_play(board, context)
    if goal := lines.read_goal(line, board, seat):
        return partial(_as_they_stand, board, seat, goal)
    examples = offered("", board, seat, "odds")[:1]
    raise RiskError("Name territories, a continent or a player, or give the armies.", *examples)


def _read_need(line: str, board: Board, with_numbers: Action[Any], context: Context) -> Answer:
    seat = board.seat_of(context.request.player)
    return partial(of_defenders, board, *lines.read_defenders(line, board, seat), with_numbers)


def _read_plan(line: str, board: Board, with_numbers: Action[Any], context: Context) -> Answer:
    seat = seat_in_play(board, context)
    if split_note(line)[0].lower() in lines.DEFEND:
        return partial(_defend, board, seat)
    if lines.is_about_defence(line):
        raise Mendable("The advice on defence is for all your borders at once.", lines.DEFEND[0])
    return partial(advise, board, seat, lines.read_goal(line, board, seat))


async def _as_they_stand(board: Board, seat: int, goal: Objective, context: Context) -> Reply:
    position, line = board.position, goal_line(goal, board)
    its_turn, targets = position.turn.seat == seat, goal.targets(position)
    placing = its_turn and position.turn.phase is Phase.PLACE

    def answer() -> Reply:
        reply = of_route(board, seat, goal, best_route(position, seat, targets, False), False)
        if placing and context.request.origin.terminal:  # no attack can be typed before placing
            steps = first_steps(best_route(position, seat, targets).moves)
            return replace(reply, data={**reply.data, "steps": steps})
        return reply

    reply = await context.work.compute(answer)
    more = [Button("Place them too", "plan", line, Show.REPLACE, "primary")]
    to_take = any(position.owners[name] != seat for name in targets)
    buttons = [*reply.buttons, *(more if to_take and (placing or not its_turn) else ())]
    return replace(reply, buttons=context.share(line, *buttons))


async def _defend(board: Board, seat: int, context: Context) -> Reply:
    reply = await context.work.compute(lambda: of_threats(board, threats(board.position, seat)))
    return replace(reply, buttons=context.share(lines.DEFEND[0]))
