"""One attack named on the board: it is answered as if its numbers had been typed."""

from dataclasses import replace
from typing import Any

from bot.log.boards import Board
from bot.messages import Reply
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.pipeline.pace import is_everyday
from bot.views.board.advice.routes import drawn
from bot.views.board.advice.steps import first_steps
from bot.views.board.lines import move_button, typed_as
from bot.views.board.words import listed, seat_name
from bot.views.lines import chance_word
from engine.board import Invade, Move, Phase, Place, attack_of
from engine.grammar.board.attack_lines import AttackOrder
from engine.grammar.board.need_lines import NeedOnBoard
from engine.grammar.board.questions import JointAttack
from engine.plans import Front, Plan, Stack, Target, plan_odds
from engine.plans.routes.viewpoint import after_trading
from engine.text import spaced


async def of_path(
    board: Board, order: AttackOrder, with_numbers: Action[Any], context: Context
) -> Reply:
    position, move = board.position, order.move
    # A move stops at an elimination that forces a trade, but the question is about all of it.
    attack = replace(attack_of(position, move), path=position.attack(*move.path).path)
    attack = replace(attack, balanced=order.balanced)
    line = spaced(attack.line(), "keep 1" * (attack.keep == 1))  # or `2 1` could be dice too
    reply = await with_numbers.run(await with_numbers.read(line, context), context)
    path = " → ".join(f"{name} {position.armies[name]:,}" for name in move.path)
    notes, moves, go = [], [], []
    if move.seat != board.seat_of(context.request.player):
        path = f"{seat_name(board, move.seat)}'s attack: {path}"
    elif order.balanced:
        notes = ["This game's own dice are fair."]
    elif move.seat == position.turn.seat and board.in_play:
        moves = [*_placing(board, move), move]
        if position.turn.phase is Phase.ATTACK:
            go = [move_button(board, move, "Go", "primary")]
        elif due := position.turn.to_place:
            notes = [f"That leaves out your {due:,} to place."]
    return replace(
        reply,
        body=[path, *reply.body, *notes],
        buttons=context.share(spaced(typed_as(move).line, "balanced" * order.balanced), *go),
        chart=None,
        picture=drawn(board, list(zip(move.path, move.targets, strict=False))),
        data={**reply.data, "steps": first_steps(board, moves)},
    )


async def of_stacks(
    board: Board, asked: JointAttack, with_numbers: Action[Any], context: Context
) -> Reply:
    """Its Go attacks from the stack that should go first."""
    position, defence = board.position, asked.defence
    armies, seat = position.armies, position.owners[asked.stacks[0]]
    front = Front(tuple(Stack(armies[name]) for name in asked.stacks), (Target(defence.path[0]),))
    plan = Plan((front,), defence.rules, defence.keep, defence.balanced)
    reply = await with_numbers.run(await with_numbers.read(plan.line(), context), context)
    opening = await context.work.compute(lambda: plan_odds(plan).first_attack, is_everyday(plan))
    first = next(name for name in asked.stacks if armies[name] == opening.armies)
    moves, go = [], []
    attacking = position.turn.phase is Phase.ATTACK and board.in_play
    if seat == position.turn.seat and attacking and not defence.balanced:
        dice = None if defence.rules == position.options.rules else defence.rules.attack_dice
        moves = [Invade(position.turn.seat, first, (asked.target,), defence.keep, dice=dice)]
        go = [move_button(board, moves[0], "Go", "primary")]
    stacks = " + ".join(f"{name} {armies[name]:,}" for name in asked.stacks)
    terms = defence.line(position.options.rules).partition(" ")[2]
    line = spaced(" + ".join(asked.stacks), "v", asked.target, terms).lower()
    return replace(
        reply,
        body=[f"{stacks} → {asked.target} {armies[asked.target]:,}", *reply.body],
        buttons=context.share(line, *go),
        chart=None,
        picture=drawn(board, [(name, asked.target) for name in asked.stacks]),
        data={**reply.data, "steps": first_steps(board, moves)},
    )


def _placing(board: Board, move: Invade) -> list[Move]:
    """What has to be done before any attack."""
    position = board.position
    trades, position = after_trading(position) if position.must_trade else ((), position)
    due = position.turn.to_place
    return [*trades, *([Place(move.seat, ((move.source, due),))] if due else ())]


async def of_defenders(
    board: Board, asked: NeedOnBoard, with_numbers: Action[Any], context: Context
) -> Reply:
    position, seat = board.position, board.seat_of(context.request.player)
    armies, names = position.armies, asked.path
    line = spaced(asked.defence.line(), chance_word(asked.chance, asked.defence.balanced))
    reply = await with_numbers.run(await with_numbers.read(line, context), context)
    beside = [name for name in position.attackers(names[0]) if position.owners[name] == seat]
    beside = [asked.source] if asked.source else beside
    stacks = [f"{armies[name]:,} on {name}" for name in sorted(beside, key=lambda n: -armies[n])]
    said = f"{listed([f'{name} has {armies[name]:,}' for name in names])}."
    if stacks and seat is not None:
        said += f" You have {listed(stacks)}."
    return replace(reply, body=[said, *reply.body])
