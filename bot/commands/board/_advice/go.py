"""`/plan` for a goal, and its Go: ask again from the board as it is, and make the first move."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from bot.commands.board._advice.lines import one_word_names, read_goal
from bot.commands.board._attack import attack
from bot.commands.board._turn import Declined, Order, make, on_turn
from bot.log.boards import Board
from bot.messages import Button, Reply, Show
from bot.pipeline.boards import board_of
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.advice.goals import Objective, goal_line
from bot.views.board.advice.routes import GO, go_button, of_outlook, of_route, without_cards
from bot.views.board.words import deed, seat_name
from bot.views.formatting import dotted, percent
from engine import RiskError, Rules
from engine.board import Invade, Move, Phase, Position
from engine.plans.routes import best_route, outlook

_GO = re.compile(rf"{GO}(?: +|$)", re.IGNORECASE)


async def advise(board: Board, seat: int, goal: Objective, context: Context) -> Reply:
    """A shared answer is worked out as an onlooker would, so its chance tells nothing of a hand."""
    shared = context.request.show is Show.PUBLIC
    position = board.position.seen_by(None if shared else seat)

    def answer() -> Reply:
        if not goal:
            return of_outlook(board, seat, outlook(position, seat))
        return of_route(board, seat, goal, best_route(position, seat, goal.targets(position)), True)

    reply = await context.work.compute(answer)
    reply = replace(reply, buttons=context.share(goal_line(goal, board), *reply.buttons))
    return without_cards(reply, board, seat) if shared else reply


async def _go(order: Order[str], context: Context) -> Reply:
    board, seat = order.board, order.board.position.turn.seat
    goal = read_goal(one_word_names(order.asked, board), board, seat)
    async with context.work.admitted():  # for all of it: once the move is made, nothing may refuse
        moves = await context.work.compute(partial(_next_moves, board.position, goal))
        if not moves or not _may_make(moves[0], order, context):
            if context.request.show is Show.PUBLIC:  # for an attack, and not to share the advice
                context.request = replace(context.request, command="plan", show=Show.PRIVATE)
                return replace(await advise(board, seat, goal, context), private=True)
            return await advise(board, seat, goal, context)
        move = moves[0]
        if isinstance(move, Invade):
            made = await attack(Order(board, move, order.note, order.pinned), context)
        else:
            made = await make(Order(board, move, order.note, order.pinned), context)
        with suppress(RiskError):  # the move stands, and must be shown
            return await _with_next_step(made, move, board, goal, context)
        return made


async def _with_next_step(
    made: Reply, move: Move, before: Board, goal: Objective, context: Context
) -> Reply:
    board = await board_of(before.game, context.store, context.work)
    if not (board and board.in_play) or board.position.turn.number != before.position.turn.number:
        return made
    if isinstance(move, Invade):
        onwards = await context.work.compute(partial(_onwards, board, goal))
        subdued = [button._replace(style="secondary") for button in made.buttons]
        return replace(made, buttons=[*onwards, *subdued])
    advice = await advise(board, move.seat, goal, context)
    body = [f"✓ {seat_name(board, move.seat)} {deed(move)}.", *advice.body]
    return replace(advice, body=body, then=made.then, data={**made.data, **advice.data})


def _next_moves(position: Position, goal: Objective) -> tuple[Move, ...]:
    seat = position.turn.seat
    found = best_route(position, seat, goal.targets(position)) if goal else outlook(position, seat)
    return found.moves


def _may_make(move: Move, order: Order[str], context: Context) -> bool:
    """In Discord only the button moves: it was made public for an attack, and private otherwise."""
    public = context.request.show is Show.PUBLIC
    return order.board.at_one_screen or (order.pinned and public == isinstance(move, Invade))


def _onwards(board: Board, goal: Objective) -> list[Button]:
    """For an attack's public message, which names no goal and shows no chance that cards affect."""
    position, seat = board.position, board.position.turn.seat
    route = best_route(position, seat, goal.targets(position))
    if not route.odds:
        return [Button("What next?", "plan", "", Show.PRIVATE)]
    chance = percent(route.win, 0) if position.turn.phase is Phase.ATTACK else ""
    plan = Button(dotted("Plan", chance), "plan", goal_line(goal, board), Show.PRIVATE)
    return [*go_button(board, goal, route.moves, in_public=True), plan]


class _Going(NamedTuple):
    order: Order[str] | Declined


_GOING = on_turn(lambda line, position, seat: line, _go)


def with_go(action: Action[Any]) -> Action[Any]:
    """The same action, but for a line that starts with `go`."""

    async def read(line: str, context: Context) -> object:
        word, request = _GO.match(line.strip()), context.request
        if word and (request.command == "plan" or request.origin.pressed):
            return _Going(await _GOING.read(word.string[word.end() :], context))
        return await action.read(line, context)

    async def run(asked: Any, context: Context) -> Reply:
        if isinstance(asked, _Going):
            return await _GOING.run(asked.order, context)
        return await action.run(asked, context)

    def spell(asked: object, rules: Rules) -> str:
        return action.spell(asked, rules) if action.spell and not isinstance(asked, _Going) else ""

    return Action(read, run, spell, action.offers)
