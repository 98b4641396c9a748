"""Go: ask again from the board as it is, make the first move, and show the next in private.

Its line holds the goal, so it is only ever on a private message. An attack that it makes is shown
to the table exactly as a typed one is.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.commands.board._advice.advising import check_advice, in_private, way_to
from bot.commands.board._advice.lines import read_goal_for_go
from bot.commands.board._attack import ATTACK, attack
from bot.commands.board._mentions import one_word_names
from bot.commands.board._turn import Declined, Order, make, on_turn
from bot.log.boards import Board
from bot.log.events import Invaded
from bot.messages import Reply, Show
from bot.pipeline.boards import board_of, earlier
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.advice import routes
from bot.views.board.advice.counsel import after_failure
from bot.views.board.words import deed, seat_name
from engine import RiskError
from engine.board import Invade, Move, Position
from engine.grammar.board.attack_lines import AttackOrder
from engine.grammar.board.questions import BoardGoal
from engine.plans.routes import Route
from engine.players.counsel import counsel

_FAILED = 0.5  # a plan has failed once its chance is under this share of what was last shown
_SHOWN = re.compile(r"(100|\d\d?)%(?: +|$)")


class GoLine(NamedTuple):
    """What follows `go`, such as `63% australia`."""

    goal: str
    shown: float | None  # its chance when last shown


def _read_go(line: str, position: Position, seat: int) -> GoLine:
    shown = _SHOWN.match(line := line.strip())
    return GoLine(line[shown.end() :], int(shown[1]) / 100) if shown else GoLine(line, None)


async def _go(order: Order[GoLine], context: Context) -> Reply:
    board, work = order.board, context.work
    check_advice(board)
    position, seat, goal = board.position, board.position.turn.seat, _goal(order)
    in_public = context.request.show is Show.PUBLIC  # for an attack, and not to share advice
    async with work.admitted():  # for all of it: once the move is made, nothing may refuse
        moves, chance = await work.compute(partial(_next_moves, position, goal))
        shown = await _last_shown(order, goal, chance, context)
        if chance < _FAILED * shown:
            reply = await work.compute(partial(_failed, board, goal, chance, shown))
            return replace(reply, footer="Nothing was moved.", private=in_public)
        # In Discord only the button moves. It was made public for an attack, and for nothing else.
        as_offered = moves and order.pinned and in_public == isinstance(moves[0], Invade)
        if not (as_offered or (moves and board.venue.typed_controls)):
            reply = await work.compute(partial(in_private, board, seat, goal))
            return replace(reply, private=in_public)
        if isinstance(move := moves[0], Invade):
            made = await attack(Order(board, move, order.note, order.pinned), context)
        else:
            made = await make(Order(board, move, order.note, order.pinned), context)
        with suppress(RiskError):  # the move stands, and must be shown
            after = await board_of(board.game, context.store, work)
            if after and after.in_play and after.position.turn.number == position.turn.number:
                advice = await work.compute(partial(_next_step, after, goal, chance))
                return _together(made, move, advice, after)
        return made


def _goal(order: Order[GoLine]) -> BoardGoal:
    board, seat = order.board, order.board.position.turn.seat
    return read_goal_for_go(one_word_names(order.asked.goal, board), board, seat)


def _next_moves(position: Position, goal: BoardGoal) -> tuple[tuple[Move, ...], float]:
    """The moves, and the goal's chance. That is 1.0 with no goal, so Go never stops early."""
    if not goal:
        return counsel(position, position.turn.seat).moves, 1.0
    way = way_to(goal, position, position.turn.seat)
    return way.moves, way.win


async def _last_shown(
    order: Order[GoLine], goal: BoardGoal, chance: float, context: Context
) -> float:
    """If the line does not say, it is the chance before the attack that has just been made."""
    board = order.board
    if order.asked.shown is not None:
        return order.asked.shown
    if chance >= _FAILED or not board.position.turn.attacked:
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
    if way.win < _FAILED * shown:
        return _failed(board, goal, way.win, shown)
    if isinstance(way, Route) and not way.targets:
        fresh = in_private(board, seat, BoardGoal())
        done = f"✓ {routes.achieved(board, goal)}. Next:"
        return replace(fresh, headline=done, body=[fresh.headline, *fresh.body])
    return in_private(board, seat, goal, way)


def _failed(board: Board, goal: BoardGoal, chance: float, shown: float) -> Reply:
    fresh = in_private(board, board.position.turn.seat, BoardGoal())
    return after_failure(board, goal, chance, shown, fresh)


def _together(made: Reply, move: Move, advice: Reply, board: Board) -> Reply:
    """An attack is a message of its own. Any other move is one line of the advice."""
    if isinstance(move, Invade):
        return replace(made, then=replace(advice, private=True))
    body = [f"✓ {seat_name(board, move.seat)} {deed(move)}.", *advice.body]
    return replace(advice, body=body, then=made.then, data={**made.data, **advice.data})


GO = on_turn(_read_go, _go)


class _Pressed(NamedTuple):
    order: Order[GoLine] | Declined


_Asked = _Pressed | Order[AttackOrder] | Declined


async def _read_attack(line: str, context: Context) -> _Asked:
    """Only a button's `go` is Go. A player who types `/attack go for india` means India."""
    word, _, rest = line.partition(" ")
    if word == routes.GO and context.request.origin.pressed:
        return _Pressed(await GO.read(rest, context))
    return await ATTACK.read(line, context)


async def _run_attack(asked: _Asked, context: Context) -> Reply:
    if isinstance(asked, _Pressed):
        return await GO.run(asked.order, context)
    return await ATTACK.run(asked, context)


ATTACK_OR_GO = Action(_read_attack, _run_attack, offers=ATTACK.offers)
