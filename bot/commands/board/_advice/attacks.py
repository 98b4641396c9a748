"""One attack named on the board: it is answered as if its numbers had been typed."""

from dataclasses import replace
from typing import Any

from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.advice.routes import drawn
from bot.views.board.advice.steps import first_steps
from bot.views.board.lines import move_button, typed_as
from bot.views.board.words import listed, seat_name
from engine.board import Invade, Move, Phase, Place, attack_of
from engine.plans.routes.viewpoint import after_trading


async def of_path(board: Board, move: Invade, with_numbers: Action[Any], context: Context) -> Reply:
    position = board.position
    # A move stops at an elimination that forces a trade, but the question is about all of it.
    attack = replace(attack_of(position, move), path=position.attack(*move.path).path)
    reply = await with_numbers.run(await with_numbers.read(attack.line(), context), context)
    path = " → ".join(f"{name} {position.armies[name]:,}" for name in move.path)
    notes, moves, go = [], [], []
    if move.seat != board.seat_of(context.request.player):
        path = f"{seat_name(board, move.seat)}'s attack: {path}"
    elif move.seat == position.turn.seat and board.in_play:
        moves = [*_placing(board, move), move]
        if position.turn.phase is Phase.ATTACK:
            go = [move_button(board, move, "Go", "primary")]
        elif due := position.turn.to_place:
            notes = [f"That leaves out your {due:,} to place."]
    return replace(
        reply,
        body=[path, *reply.body, *notes],
        buttons=context.share(typed_as(move).line, *go),
        chart=None,
        picture=drawn(board, list(zip(move.path, move.targets, strict=False))),
        data={**reply.data, "steps": first_steps(moves)},
    )


def _placing(board: Board, move: Invade) -> list[Move]:
    """What has to be done before any attack."""
    position = board.position
    trades, position = after_trading(position) if position.must_trade else ((), position)
    due = position.turn.to_place
    return [*trades, *([Place(move.seat, ((move.source, due),))] if due else ())]


async def of_defenders(
    board: Board, names: list[str], terms: str, with_numbers: Action[Any], context: Context
) -> Reply:
    position, seat = board.position, board.seat_of(context.request.player)
    armies = position.armies
    line = f"{', '.join(str(armies[name]) for name in names)} {terms}"
    reply = await with_numbers.run(await with_numbers.read(line, context), context)
    beside = [name for name in position.enemies(names[0]) if position.owners[name] == seat]
    stacks = [f"{armies[name]:,} on {name}" for name in sorted(beside, key=lambda n: -armies[n])]
    said = f"{listed([f'{name} has {armies[name]:,}' for name in names])}."
    if stacks and seat is not None:
        said += f" You have {listed(stacks)}."
    return replace(reply, body=[said, *reply.body])
