"""Go: ask again from the board as it is, play on while the plan holds, and renew the advice.

Its line holds the goal, so it is only ever on a private message.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.commands.board._advice.advising import check_advice, in_private, way_to
from bot.commands.board._advice.lines import read_goal_for_go
from bot.commands.board._advice.runs import FAILED, next_leg, play_on
from bot.commands.board._mentions import one_word_names
from bot.commands.board._turn import Order, on_turn
from bot.log.boards import Board
from bot.log.events import Invaded
from bot.messages import Reply, Show
from bot.pipeline.boards import board_of, earlier
from bot.pipeline.context import Context
from bot.views.board.advice import routes
from bot.views.board.advice.counsel import after_failure
from bot.views.board.runs import go_played
from engine import RiskError
from engine.board import Position
from engine.grammar.board.questions import BoardGoal
from engine.plans.routes import Route

_SHOWN = re.compile(r"(100|\d\d?)%(?: +|$)")


class GoLine(NamedTuple):
    """What follows `go`, such as `63% australia`."""

    goal: str
    shown: float | None  # its chance when last shown


def _read_go(line: str, position: Position, seat: int) -> GoLine:
    shown = _SHOWN.match(line := line.strip())
    return GoLine(line[shown.end() :], int(shown[1]) / 100) if shown else GoLine(line, None)


async def _go(order: Order[GoLine], context: Context) -> Reply:
    board, work, show = order.board, context.work, context.request.show
    check_advice(board)
    position, seat, goal = board.position, board.position.turn.seat, _goal(order)
    pressed = order.pinned and show is Show.REPLACE  # in Discord, typing `go` only asks
    async with work.admitted():  # for all of it: once a move is made, nothing may refuse
        leg = await work.compute(partial(next_leg, position, goal))
        shown = await _last_shown(order, goal, leg.chance, context) if goal else 0
        if leg.chance < FAILED * shown:
            reply = await work.compute(partial(_failed, board, goal, leg.chance, shown))
            return replace(reply, footer="Nothing was moved.", private=show is Show.PUBLIC)
        if not (leg.moves and (pressed or board.venue.typed_controls)):
            reply = await work.compute(partial(in_private, board, seat, goal))
            return replace(reply, private=show is Show.PUBLIC)
        run = await play_on(board, goal, leg, order.note, context)
        advice = None
        with suppress(RiskError):  # the moves stand, and must be shown
            after = await board_of(board.game, context.store, work)
            if after and after.in_play and after.position.turn.number == position.turn.number:
                advice = await work.compute(partial(_next_step, after, goal, leg.chance))
        return go_played(run.played, run.remark, advice, context.request)


def _goal(order: Order[GoLine]) -> BoardGoal:
    board, seat = order.board, order.board.position.turn.seat
    return read_goal_for_go(one_word_names(order.asked.goal, board), board, seat)


async def _last_shown(
    order: Order[GoLine], goal: BoardGoal, chance: float, context: Context
) -> float:
    """If the line does not say, it is the chance before the attack that has just been made."""
    board = order.board
    if order.asked.shown is not None:
        return order.asked.shown
    if chance >= FAILED or not board.position.turn.attacked:
        return chance
    latest = (await context.entry(board.progress.moved)).event
    if not isinstance(latest, Invaded):
        return chance
    before = (await earlier(board, context.store, context.work, entry=latest.follows)).position
    return (await context.work.compute(partial(way_to, goal, before, before.turn.seat))).win


def _next_step(board: Board, goal: BoardGoal, shown: float) -> Reply:
    seat = board.position.turn.seat
    if not goal:
        return in_private(board, seat, goal, brief=True)
    way = way_to(goal, board.position, seat)
    if way.win < FAILED * shown:
        return _failed(board, goal, way.win, shown)
    if isinstance(way, Route) and not way.targets:
        fresh = in_private(board, seat, BoardGoal())
        done = f"✓ {routes.achieved(board, goal)}. Next:"
        return replace(fresh, headline=done, body=[fresh.headline, *fresh.body])
    return in_private(board, seat, goal, way)


def _failed(board: Board, goal: BoardGoal, chance: float, shown: float) -> Reply:
    fresh = in_private(board, board.position.turn.seat, BoardGoal())
    return after_failure(board, goal, chance, shown, fresh)


GO = on_turn(_read_go, _go)
