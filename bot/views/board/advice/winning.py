"""`/plan mission` and `/plan capitals`: the chance of winning this turn, and the way to it."""

from dataclasses import replace
from itertools import pairwise

from bot.log.boards import Board
from bot.messages import Reply, Tone
from bot.views.ask.chances import tone
from bot.views.board.advice.goals import in_words
from bot.views.board.advice.routes import (
    BEST_FOUND,
    achieved,
    assumed,
    drawn,
    go_button,
    of_route,
    out_of_reach,
)
from bot.views.board.advice.steps import first_steps, garrison_steps
from bot.views.board.words import listed, mission_in_words
from bot.views.formatting import dotted, percent
from engine.board import mission_headway
from engine.grammar.board.questions import BoardGoal
from engine.plans.routes import Garrisons, Route


def of_way_to_win(board: Board, seat: int, way: Route | Garrisons) -> Reply:
    """It names the seat's mission, so in a game of missions it is for that player alone."""
    if isinstance(way, Garrisons):
        data = {"win": way.win, "proven": way.proven, "steps": first_steps(board, way.moves)}
        reply = replace(_of_garrisons(board, seat, way), data=data)
    else:
        reply = of_route(board, seat, BoardGoal.to_win(board.position), way, in_hand=True)
    return replace(reply, body=[*_needed(board, seat, way), *reply.body])


def _needed(board: Board, seat: int, way: Route | Garrisons) -> list[str]:
    mission = board.position.seats[seat].mission
    if mission is None:
        return (
            [f"The nearest way is by {listed(way.targets)}."]
            if isinstance(way, Route) and way.targets
            else []
        )
    held = f": you have {mission_headway(board.position, seat).held}" if mission.territories else ""
    return [f"It is to {mission_in_words(board, mission)}{held}."]


def _of_garrisons(board: Board, seat: int, plan: Garrisons) -> Reply:
    goal = BoardGoal.to_win(board.position)
    deed, notes = in_words(goal, board), assumed(board, seat, in_hand=True)
    if not plan.win:
        return out_of_reach(board, deed, ["I found no way.", *notes])
    if not (plan.preparation or plan.paths or plan.fortify):
        return Reply(achieved(board, goal), tone=Tone.ATTACKER)
    arrows = [step for path in plan.paths for step in pairwise(path)]
    chance = dotted(f"**{percent(plan.win)}** to {deed}", BEST_FOUND)
    return Reply(
        chance if plan.paths else f"**You can {deed}** with no dice",
        [*garrison_steps(plan), *notes],
        dotted(str(board.position.options.rules), "exact for this plan") if plan.paths else "",
        tone(plan.win),
        go_button(board, goal, plan.moves, plan.win),
        picture=drawn(board, arrows, plan.preparation),
    )
