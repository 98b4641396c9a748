"""`/plan` for a goal, or for whatever is best."""

from dataclasses import replace

from bot.log.boards import Board
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.context import Context
from bot.views.board.advice.counsel import of_counsel, of_judged_route
from bot.views.board.advice.goals import goal_line
from bot.views.board.advice.routes import of_route, without_cards
from bot.views.board.advice.winning import of_way_to_win
from engine.board import Position
from engine.grammar.board.questions import BoardGoal, Verb
from engine.plans.routes import Garrisons, Route, best_route, way_to_win
from engine.players.counsel import counsel, verdict


def check_advice(board: Board) -> None:
    if not board.position.options.advice:
        raise Refusal(
            "This game was set up with **no advice**, so I give no plans or routes in it. "
            "`/odds` still answers for one attack or path, and `/plan` for armies that you type."
        )


def check_can_win_by(verb: Verb, board: Board) -> None:
    """Refuse `mission` or `capitals` in a game that is not won that way."""
    options = board.position.options
    if verb is Verb.MISSION and not options.missions:
        raise Refusal("This game has no missions. `/plan` says what is best in it.")
    if verb is Verb.CAPITALS and not options.capitals:
        raise Refusal("This game has no capitals. `/plan` says what is best in it.")


def way_to(goal: BoardGoal, position: Position, seat: int) -> Route | Garrisons:
    if goal.victory:
        return way_to_win(position, seat)
    return best_route(position, seat, goal.targets(position))


async def advise(board: Board, seat: int, goal: BoardGoal, context: Context) -> Reply:
    """A shared answer is worked out as an onlooker would: with no card and no mission."""
    if context.request.show is not Show.PUBLIC:
        return await context.work.compute(lambda: in_private(board, seat, goal))
    if _is_secret(goal, board):
        raise Refusal("Your mission is a secret, so advice on it can't be shared.")
    onlooker = board.position.seen_by(None)
    reply = await context.work.compute(lambda: _answer(board, onlooker, seat, goal))
    return without_cards(replace(reply, buttons=()), board, seat)


def in_private(
    board: Board,
    seat: int,
    goal: BoardGoal,
    way: Route | Garrisons | None = None,
    brief: bool = False,
) -> Reply:
    """Advice for the player alone. `way` saves a search, and `brief` lists nothing else to try."""
    reply = _answer(board, board.position.seen_by(seat), seat, goal, way, brief)
    if _is_secret(goal, board):
        return reply
    share = Button("Share", "plan", goal_line(goal, board), Show.PUBLIC)
    return replace(reply, buttons=[*reply.buttons, *board.venue.shortcuts(share)])


def _is_secret(goal: BoardGoal, board: Board) -> bool:
    return goal.victory and board.position.options.missions


def _answer(
    board: Board,
    seen: Position,
    seat: int,
    goal: BoardGoal,
    way: Route | Garrisons | None = None,
    brief: bool = False,
) -> Reply:
    if not goal:
        found = counsel(seen, seat)
        return of_counsel(board, found, [] if brief else found.others())
    way = way or way_to(goal, seen, seat)
    if goal.victory or isinstance(way, Garrisons):
        return of_way_to_win(board, seat, way)
    if not way.odds:
        return of_route(board, seat, goal, way, in_hand=True)
    return of_judged_route(board, seat, goal, way, verdict(seen, seat, way))
