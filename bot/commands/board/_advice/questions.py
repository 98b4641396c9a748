"""A question with names is answered here, and one with numbers as in any other game."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.commands.board._advice.advising import check_advice
from bot.commands.board._advice.attacks import of_defenders, of_path, of_stacks
from bot.commands.board._advice.goals import of_goal
from bot.commands.board._advice.lines import coded_goal, read_goal
from bot.commands.board._advice.offers import in_reach, offered
from bot.commands.board._mentions import one_word_names, players_at
from bot.commands.board._turn import seat_in_play
from bot.log.boards import Board
from bot.messages import Refusal, Reply
from bot.pipeline.boards import board_here
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.labels import territory_named
from engine import RiskError, Rules
from engine.board import CLASSIC_MAP
from engine.grammar.board.attack_lines import AttackOrder
from engine.grammar.board.need_lines import parse_need_on_board
from engine.grammar.board.questions import (
    BoardGoal,
    JointAttack,
    is_about_numbers,
    needs_a_board,
    parse_question,
)
from engine.grammar.tokens import Labels
from engine.text import split_note

Responder = Callable[[Context], Awaitable[Reply]]
# From a line of names, the board and the command's action for numbers.
Reader = Callable[[str, Board, Action[Any], Context], Responder]


class WithNumbers(NamedTuple):
    asked: object


def without_board(with_numbers: Action[Any]) -> Action[Any]:
    """The same, but that a line of names alone is told how to get a board."""

    async def read(line: str, context: Context) -> object:
        if needs_a_board(line, CLASSIC_MAP):
            await board_here(context)
        return await with_numbers.read(line, context)

    return replace(with_numbers, read=read)


def odds_on_board(with_numbers: Action[Any]) -> Action[Any]:
    return _on_board(with_numbers, _read_odds, territory_named)


def need_on_board(with_numbers: Action[Any]) -> Action[Any]:
    return _on_board(with_numbers, _read_need)


def plan_on_board(with_numbers: Action[Any]) -> Action[Any]:
    return _on_board(with_numbers, _read_plan)


def hold_on_board(with_numbers: Action[Any]) -> Action[Any]:
    """The same, but that a line of names is sent to the command that takes them."""

    async def read(line: str, context: Context) -> object:
        game = await context.running()
        if game and needs_a_board(line, game.map):
            raise Refusal("`/hold` takes the attacker's armies. `/plan defend` knows your borders.")
        return await with_numbers.read(line, context)

    return replace(with_numbers, read=read)


def _on_board(
    with_numbers: Action[Any], read_names: Reader, labels: Labels = ()
) -> Action[WithNumbers | Responder]:
    """A line that the command can read in any other game means here what it does there."""

    async def read(line: str, context: Context) -> WithNumbers | Responder:
        try:
            board = await board_here(context)
        except Refusal:
            return WithNumbers(await without_board(with_numbers).read(line, context))
        named = one_word_names(line.strip(), board)
        if not coded_goal(named, board) and is_about_numbers(named, board.position.map, labels):
            return WithNumbers(await with_numbers.read(line, context))
        return read_names(named, board, with_numbers, context)

    async def run(asked: WithNumbers | Responder, context: Context) -> Reply:
        if isinstance(asked, WithNumbers):
            return await with_numbers.run(asked.asked, context)
        return await asked(context)

    def spell(asked: WithNumbers | Responder, rules: Rules) -> str:
        if isinstance(asked, WithNumbers) and with_numbers.spell:
            return with_numbers.spell(asked.asked, rules)
        return ""

    async def offers(typed: str, context: Context) -> Sequence[str] | None:
        with suppress(Refusal):
            board = await board_here(context)
            if not is_about_numbers(typed, board.position.map, labels):
                seat = board.seat_of(context.request.player)
                return offered(typed, board, seat, context.request.command)
        return None

    def glance(asked: WithNumbers | Responder) -> str:
        if isinstance(asked, WithNumbers) and with_numbers.glance:
            return with_numbers.glance(asked.asked)
        return ""

    return Action(read, run, spell, offers, glance)


def _read_odds(line: str, board: Board, with_numbers: Action[Any], context: Context) -> Responder:
    asker = board.seat_of(context.request.player)
    asked = coded_goal(line, board) or parse_question(
        line, board.position, asker, players_at(board)
    )
    if isinstance(asked, AttackOrder):
        return partial(of_path, board, asked, with_numbers)
    if isinstance(asked, JointAttack):
        return partial(of_stacks, board, asked, with_numbers)
    if asked != BoardGoal():
        check_advice(board)
    seat = seat_in_play(board, context)
    if asked == BoardGoal():
        examples = offered("", board, seat, "odds")[:1]
        if not board.position.options.advice:
            raise RiskError("Name an attack, or give the armies.", *examples)
        raise RiskError("Name territories, a continent or a player, or give the armies.", *examples)
    return partial(of_goal, board, seat, asked, False)


def _read_need(line: str, board: Board, with_numbers: Action[Any], context: Context) -> Responder:
    seat = board.seat_of(context.request.player)
    if not split_note(line)[0]:
        raise RiskError("Name a territory to take, or give its armies.", *in_reach(board, seat)[:1])
    asked = parse_need_on_board(line, board.position, seat, players_at(board))
    return partial(of_defenders, board, asked, with_numbers)


def _read_plan(line: str, board: Board, with_numbers: Action[Any], context: Context) -> Responder:
    check_advice(board)
    seat = seat_in_play(board, context)
    return partial(of_goal, board, seat, read_goal(line, board, seat), True)
