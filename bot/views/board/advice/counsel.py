"""`/plan`: the best thing to do this turn, what it does for the game, and what else is in reach."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.messages import Button, Reply, Show, Tone
from bot.views.board.advice.goals import goal_line, goal_of, in_words
from bot.views.board.advice.judgement import figures, judgement
from bot.views.board.advice.routes import assumed, drawn, go_button, of_route
from bot.views.board.advice.steps import first_steps, quiet_steps
from bot.views.board.advice.winning import of_way_to_win
from bot.views.board.estimates import in_points
from bot.views.board.words import listed, plain_name, seat_name
from bot.views.formatting import counted, percent
from bot.views.map import look
from engine.board import Position
from engine.grammar.board.questions import BoardGoal
from engine.plans.routes import Route
from engine.players.counsel import WITHIN_REACH, Aim, Counsel, Prospect, Verdict

_CLEARLY_BETTER = 0.02  # in the chance of winning the game
_MOST_NAMED = 3  # territories in a headline


def of_counsel(board: Board, counsel: Counsel, others: Sequence[Prospect]) -> Reply:
    """Its Go has no goal: after each move it follows whatever is best by then."""
    seat = counsel.seen.turn.seat
    also = [_described(board, seat, each) for each in others]
    buttons = [_button(board, _label(board, each), goal_of(each)) for each in others]
    prospects, finish = list(others), counsel.finish
    if finish and counsel.goes_for_the_win:
        reply = of_way_to_win(board, seat, finish)
    elif counsel.prospect:
        reply, prospects = _attacking(board, counsel, counsel.prospect), [counsel.prospect, *others]
    else:
        reply = _quiet(board, counsel)
    if finish and not counsel.goes_for_the_win and finish.win >= WITHIN_REACH / 5:
        goal = BoardGoal.to_win(board.position)
        also.append(f"**{percent(finish.win)}** to {in_words(goal, board)}")
        buttons.append(_button(board, "Try to win now", goal))
    heading = "**Also within reach**" if reply.data["win"] else "**Within reach, but not worth it**"
    listing = [
        {"aim": each.aim.value, "targets": list(each.route.targets), "win": each.route.win}
        for each in prospects
    ]
    data = {"steps": first_steps(board, counsel.moves), "prospects": listing}
    return replace(
        reply,
        body=[*reply.body, *([heading, *also] if also else ())],
        buttons=[*go_button(board, BoardGoal(), counsel.moves), *buttons],
        data={**reply.data, **data, **figures(counsel.plans[0], counsel.quiet)},
    )


def _attacking(board: Board, counsel: Counsel, prospect: Prospect) -> Reply:
    plan, route, seat = counsel.plans[0], prospect.route, counsel.seen.turn.seat
    later = [target for _, target in plan.steps if target not in route.sources]
    judged = [f"If that goes well, go on to {listed(later)}."] if later else []
    judged += judgement(plan, counsel.quiet)
    reply = of_route(board, seat, goal_of(prospect), route, True, judged)
    return replace(reply, headline=_described(board, seat, prospect))


def _quiet(board: Board, counsel: Counsel) -> Reply:
    plan, turn = counsel.quiet, counsel.seen.turn
    return Reply(
        f"**No {'further ' * turn.attacked}attack is worth making** as things stand",
        [*quiet_steps(plan.moves), *judgement(plan, plan), *assumed(board, turn.seat, True)],
        picture=drawn(board, placing=plan.moves),
        data={"win": None},
    )


def of_judged_route(
    board: Board, seat: int, goal: BoardGoal, route: Route, verdict: Verdict
) -> Reply:
    """The route that was asked for. If `/plan` would do much better, it says so."""
    plan, quiet, best = verdict
    judged = judgement(plan, quiet) if plan else ["I can't judge so long a shot for your game."]
    buttons = []
    if not plan or best.win_overall > plan.win_overall + _CLEARLY_BETTER:
        buttons = [_button(board, "Best plan", BoardGoal())]
        if plan:
            lead = in_points(best.win_overall - plan.win_overall)
            judged.append(f"The best plan is {lead} better than this one.")
    reply = of_route(board, seat, goal, route, True, judged)
    data = {**reply.data, **figures(plan, quiet)}
    return replace(reply, buttons=[*reply.buttons, *buttons], data=data)


def after_failure(board: Board, goal: BoardGoal, chance: float, was: float, fresh: Reply) -> Reply:
    """`fresh` is the advice for the board as it is now."""
    now = f"down to {percent(chance, 0)}" if chance else "gone"
    fallen = f"the chance to {in_words(goal, board)} is {now}, from {percent(was, 0)}"
    go, *others = fresh.buttons
    anyway = [_button(board, "Try it anyway", goal)] if chance else []
    return replace(
        fresh,
        headline=f"**That plan has failed**: {fallen}",
        body=[f"Instead: {fresh.headline}", *fresh.body],
        tone=Tone.DEFENDER,
        buttons=[go._replace(label="Switch to this"), *anyway, *others],
        data={**fresh.data, "failed": {"win": chance, "was": was}},
    )


def _button(board: Board, label: str, goal: BoardGoal) -> Button:
    return Button(label, "plan", goal_line(goal, board), Show.REPLACE)


def _described(board: Board, seat: int, prospect: Prospect) -> str:
    aim, continent, targets = prospect.aim, prospect.continent, prospect.route.targets
    deed, rival = in_words(goal_of(prospect), board), seat_name(board, prospect.rival)
    if aim is Aim.BREAK and continent:
        deed = f"break {rival}'s {continent.name} at {targets[0]}"
    elif aim is Aim.TAKE and continent:
        deed += f", for {continent.bonus} a turn"
    elif aim is Aim.CAPITAL:
        deed += f", {rival}'s capital"
    elif aim is Aim.ELIMINATE and prospect.rival is not None:
        cards = len(board.position.hand(prospect.rival))
        if _is_the_last_rival(board.position, prospect.rival, seat):
            deed += ", and win"
        elif cards:
            deed += f", for {counted(cards, 'card')}"
    elif aim is Aim.CARD:
        deed += ", for a card"
    elif len(targets) > _MOST_NAMED:
        deed = f"take {len(targets)} territories"
    return f"**{percent(prospect.route.win)}** to {deed}"


def _is_the_last_rival(position: Position, rival: int, seat: int) -> bool:
    return all(each == rival or position.friends(seat, each) for each in position.playing)


def _label(board: Board, prospect: Prospect) -> str:
    continent = prospect.continent.name if prospect.continent else ""
    rival, (first, *others) = prospect.rival, prospect.route.targets
    return {
        Aim.ELIMINATE: f"Put {look(rival).emoji} {plain_name(board, rival)} out",
        Aim.TAKE: f"Take {continent}",
        Aim.BREAK: f"Break {continent}",
    }.get(prospect.aim, f"Take {1 + len(others)} territories" if others else f"Take {first}")
