"""A route's steps: in a player's words, and as command lines."""

from collections.abc import Iterator, Sequence

from bot.log.boards import Board
from bot.views.ask.advice import MOST_LINES, move_in, runs
from bot.views.board.hands import worth
from bot.views.board.lines import fortify_word, typed_as
from bot.views.board.words import listed
from bot.views.formatting import percent
from engine.board import Fortify, Move, MoveIn, Place, Trade
from engine.plans import FrontOdds, Stack, Step, Target
from engine.plans.routes import Garrisons, Route
from engine.text import spaced


def first_steps(board: Board, moves: Sequence[Move]) -> list[str]:
    """For `--json`: what follows `riskbot`, with nothing that a shell would take for its own."""
    steps = []
    for move in moves:
        command, word, line = typed_as(move)
        fortify = fortify_word(board.position, move)
        steps.append(spaced(command, word, fortify, line.replace(" > ", " ")))
    return steps


def steps_in_words(route: Route) -> list[str]:
    assert route.odds
    fronts, attacks = route.odds.fronts, []
    for front in fronts:
        first, *rest = _front(front)
        attacks += [f"{first} ({percent(front.win, 0)})" if fronts[1:] else first, *rest]
    if len(attacks) > MOST_LINES:
        attacks[MOST_LINES - 1 :] = ["The map has the rest, and Go keeps track."]
    return _bulleted([*_preparation(route), *attacks])


def quiet_steps(moves: Sequence[Move]) -> list[str]:
    return _bulleted(list(map(_quiet, moves)))


def garrison_steps(plan: Garrisons) -> list[str]:
    armies, attacks = plan.ready.armies, []
    for stack, *targets in plan.paths:
        path = " → ".join(f"{name} {armies[name]:,}" for name in targets)
        keep = f"keeping {plan.keep(stack)} there"
        attacks.append(f"From **{stack}** {armies[stack]:,}, {keep}, take {path}.")
    if any(len(path) > 2 for path in plan.paths):
        attacks.append("Keep 2 out of each later battle too.")
    last = [_quiet(plan.fortify)] if plan.fortify else []
    return _bulleted([*map(_quiet, plan.preparation), *attacks, *last])


def _bulleted(lines: Sequence[str]) -> list[str]:
    return [f"▸ {line}" if lines[1:] else line for line in lines]


def _quiet(move: Move) -> str:
    match move:
        case Trade():
            return f"Trade {listed(move.cards)}."
        case Place():
            return f"Place {', '.join(f'**{n:,}** on {name}' for name, n in move.armies)}."
        case MoveIn():
            return f"Make it **{move.armies:,}** that move in."
        case Fortify():
            return f"Move **{move.armies:,}** from {move.source} to {move.target}, to end the turn."
    return "End your turn."


def _preparation(route: Route) -> Iterator[str]:
    exchanges = iter(route.exchanges)
    for move in route.preparation:
        if isinstance(move, MoveIn):
            conquest = route.ready.turn.conquests[-1]
            into = f"into {conquest.territory}"
            yield f"Move **{move.armies:,}** {into}, and leave the rest in {conquest.source}."
        elif isinstance(move, Trade):
            yield f"Trade {listed(move.cards)} for {worth(next(exchanges))}."
        else:
            yield _quiet(move)


def _front(odds: FrontOdds) -> Iterator[str]:
    if len(odds.order) > 1:
        stacks = ", and if that fails from ".join(map(_stack, odds.order[:2]))
        more = "".join(f", then {_stack(stack)}" for stack in odds.order[2:])
        yield f"Attack {_target(odds.first_target)} from {stacks}{more}."
        return
    previous: Step | None = None
    for run in runs(odds.steps):
        step = run[0]
        if isinstance(step.source, Stack) and not previous:
            opening = f"From {_stack(step.source)}"
        elif previous and step.source == previous.target:
            opening = "From there"
        else:
            opening = f"Back in {step.source.label}"
        path = " → ".join(_target(each.target) for each in run)
        yield f"{opening}, take {path}. {move_in(step) if step.others else ''}".strip()
        previous = run[-1]


def _stack(stack: Stack) -> str:
    return f"**{stack.label}** {stack.armies:,}"


def _target(target: Target) -> str:
    return f"{target.label} {target.territory.armies:,}"
