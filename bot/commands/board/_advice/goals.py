"""The answer about a goal: a way to take or to break something, or the threats to the borders."""

from dataclasses import replace

from bot.commands.board._advice.advising import advise, check_can_win_by
from bot.commands.board._mentions import mention_of
from bot.log.boards import Board
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.context import Context
from bot.views.board.advice.borders import of_guard
from bot.views.board.advice.goals import goal_line
from bot.views.board.advice.routes import of_route, without_cards, you_hold
from bot.views.board.advice.steps import first_steps
from bot.views.board.lines import move_button
from bot.views.board.words import listed, seat_name
from engine.board import Phase, Place, Position
from engine.grammar.board.questions import BoardGoal, Verb
from engine.plans.routes import Route, best_route
from engine.players.stakes import guard
from engine.text import spaced


async def of_goal(
    board: Board, seat: int, goal: BoardGoal, in_hand: bool, context: Context
) -> Reply:
    """With `in_hand`, as for `/plan`, the seat trades and places first."""
    if goal.verb is Verb.DEFEND:
        return await _defend(board, seat, goal, context)
    if goal.verb is Verb.BREAK:
        return await _break(board, seat, goal, in_hand, context)
    if goal.victory:
        check_can_win_by(goal.verb, board)
        return await advise(board, seat, goal, context)
    if goal.stacks:
        return await _from_stacks(board, seat, goal, in_hand, context)
    return await (advise if in_hand else _as_they_stand)(board, seat, goal, context)


async def _as_they_stand(board: Board, seat: int, goal: BoardGoal, context: Context) -> Reply:
    position, line = board.position, goal_line(goal, board)
    its_turn, targets = position.turn.seat == seat, goal.targets(position)
    placing = its_turn and position.turn.phase is Phase.PLACE

    def answer() -> Reply:
        reply = of_route(board, seat, goal, best_route(position, seat, targets, False), False)
        if placing and context.request.origin.terminal:  # no attack can be typed before placing
            steps = first_steps(board, best_route(position, seat, targets).moves)
            return replace(reply, data={**reply.data, "steps": steps})
        return reply

    reply = await context.work.compute(answer)
    more = [Button("Place them too", "plan", line, Show.REPLACE, "primary")]
    to_take = not set(targets).issubset(position.friendly_land(seat))
    buttons = [*reply.buttons, *(more if to_take and (placing or not its_turn) else ())]
    return replace(reply, buttons=context.share(line, *buttons))


async def _from_stacks(
    board: Board, seat: int, goal: BoardGoal, in_hand: bool, context: Context
) -> Reply:
    """Its Go makes the first move only: asked again for the goal, it might use other stacks."""
    shared, stacks = context.request.show is Show.PUBLIC, goal.stacks
    position = _with_only(board.position.seen_by(None if shared else seat), seat, stacks)

    def answer() -> tuple[Route, bool]:
        route = best_route(position, seat, goal.targets(position), in_hand)
        placings = (move.armies for move in route.preparation if isinstance(move, Place))
        elsewhere = any(name not in stacks for armies in placings for name, _ in armies)
        if route.odds and elsewhere:
            return best_route(position, seat, goal.targets(position), False), False
        return route, in_hand

    route, placed = await context.work.compute(answer)
    reply = of_route(board, seat, goal, route, placed)
    go = [move_button(board, move, "Go", "primary") for move in route.moves[:1]]
    targets = [*goal.places, *(mention_of(board, rival) for rival in goal.rivals)]
    line = f"{', '.join(targets)} from {', '.join(stacks)}".lower()
    body = [*reply.body, f"Only {listed(stacks)} {'attack' if stacks[1:] else 'attacks'}."]
    reply = replace(reply, body=body, buttons=context.share(line, *go))
    return without_cards(reply, board, seat) if shared and in_hand else reply


def _with_only(position: Position, seat: int, stacks: tuple[str, ...]) -> Position:
    """The position in which no other territory of the seat's has an army to spare."""
    if not stacks:
        return position
    idle = {name: 1 for name in position.territories(seat) if name not in stacks}
    turn = replace(position.turn, advance=None)
    return replace(position, armies={**position.armies, **idle}, turn=turn)


async def _break(
    board: Board, seat: int, goal: BoardGoal, in_hand: bool, context: Context
) -> Reply:
    """The choice is made as an onlooker would, since a shared answer names its territory."""
    position = _with_only(board.position.seen_by(None), seat, goal.stacks)
    theirs = [
        name
        for continent in goal.continents
        for name in continent.territories
        if not position.friends(seat, position.owners[name])
    ]
    if not theirs:
        raise Refusal(f"{you_hold(board)} {listed(goal.places)} already.")
    target = await context.work.compute(
        lambda: max(theirs, key=lambda name: best_route(position, seat, [name], in_hand).win)
    )
    one = BoardGoal(territories=(target,), stacks=goal.stacks)
    reply = await of_goal(board, seat, one, in_hand, context)
    continent = position.map.continent_of[target]
    holder = position.holder(continent)
    said = f"Nobody holds all of {continent.name}. {target} is the easiest of it to take."
    if holder is not None:
        said = f"That breaks {seat_name(board, holder)}'s {continent.name} at its easiest point."
    return replace(reply, body=[said, *reply.body])


async def _defend(board: Board, seat: int, goal: BoardGoal, context: Context) -> Reply:
    """The borders that are named or that guard what is named, or else all of them."""
    position = board.position
    named = set(goal.targets(position))
    if named and not named & set(position.friendly_land(seat)):
        raise Refusal(f"You have no armies in {listed(goal.places)} to defend.")
    shared = context.request.show is Show.PUBLIC
    seen = position.seen_by(None if shared else seat)
    found = await context.work.compute(lambda: guard(seen, seat, named))
    if named and not found.stakes:
        raise Refusal(f"No rival borders {listed(goal.places)}. `/plan defend` has every border.")
    reply = of_guard(board, seat, found, whole=not named)
    line = spaced(Verb.DEFEND, ", ".join(goal.places).lower())
    reply = replace(reply, buttons=context.share(line, *reply.buttons))
    return without_cards(reply, board, seat) if shared else reply
