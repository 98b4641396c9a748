"""Advice on the board: the chance, the steps in words, the map with the route, and Go."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from bot.log.boards import Board
from bot.log.pins import for_this_move
from bot.messages import Button, Picture, Reply, Show, Tone
from bot.views import map as maps
from bot.views.ask.chances import tone
from bot.views.board.advice.goals import goal_line, in_words
from bot.views.board.advice.steps import first_steps, steps_in_words
from bot.views.board.maps import map_picture
from bot.views.board.words import listed, seat_name
from bot.views.formatting import counted, dotted, percent
from engine.board import CARDS_IN_A_SET, Move, Phase, Place
from engine.grammar.board.questions import BoardGoal
from engine.plans.routes import Route
from engine.plans.routes.viewpoint import next_round
from engine.text import spaced

GO = "go"
BEST_FOUND = "the best that I found"
_WORTH_SAYING = 0.001  # of a chance that a trade would add


def of_route(
    board: Board,
    seat: int,
    goal: BoardGoal,
    route: Route,
    in_hand: bool,
    judged: Sequence[str] = (),
) -> Reply:
    """`judged` are the lines on what it does for the player's game."""
    data = {"win": route.win, "proven": route.proven, "steps": first_steps(board, route.moves)}
    if not route.targets:
        return Reply(achieved(board, goal), tone=Tone.ATTACKER, data=data)
    notes = assumed(board, seat, in_hand)
    theirs = tuple(name for name in goal.territories if name in route.targets)
    deed = in_words(replace(goal, territories=theirs), board)
    if not route.odds:
        armies = sum(board.position.armies[name] for name in route.targets)
        held = f"{counted(armies, 'army')} on {counted(len(route.targets), 'territory')}"
        cause = "You have too few armies to go round" if route.proven else "I found no way"
        body = [f"{cause}: that is {held}.", *notes]
        return replace(out_of_reach(board, deed, body), data=data)
    found = "" if route.proven else BEST_FOUND
    return Reply(
        dotted(f"**{percent(route.win)}** to {deed}", found),
        [*steps_in_words(route), *_about_trading(route), *judged, *notes],
        _footer(route),
        tone(route.win),
        go_button(board, goal, route.moves, route.win),
        picture=_route_drawn(board, route),
        data=data,
    )


def out_of_reach(board: Board, deed: str, body: Sequence[str]) -> Reply:
    headline = f"**Out of reach**: you can't {deed} in one turn"
    return Reply(headline, body, tone=Tone.DEFENDER, picture=drawn(board))


def go_button(
    board: Board, goal: BoardGoal, moves: Sequence[Move], chance: float = 0
) -> list[Button]:
    """For a private message alone, since its line holds the goal and the chance that was shown.

    It renews the advice in place.
    """
    shown = f"{int(100 * chance)}%" if goal else ""
    go = Button("Go", "plan", spaced(shown, goal_line(goal, board)), Show.REPLACE, "primary")
    return [for_this_move(board, go, GO)] if moves else []


def drawn(
    board: Board, arrows: Sequence[tuple[str, str]] = (), placing: Sequence[Move] = ()
) -> Picture:
    """The words say it all, so nothing stands in for the picture."""
    placed = {name: n for move in placing if isinstance(move, Place) for name, n in move.armies}
    route = maps.Overlay(arrows, placed) if arrows or placed else None
    return map_picture(board, route, part=True)._replace(instead=())


def _route_drawn(board: Board, route: Route) -> Picture:
    assert route.odds
    arrows = [(source, name) for name, source in route.sources.items()]
    first = route.odds.fronts[0]
    arrows += [(helper.label, first.first_target.label) for helper in first.order[1:]]
    return drawn(board, arrows, route.preparation)


def you_hold(board: Board) -> str:
    return "Your team holds" if board.position.teams else "You hold"


def achieved(board: Board, goal: BoardGoal) -> str:
    if goal.victory:
        return "**You have all that you need**: your next move wins"
    if goal.places:
        return f"**{you_hold(board)} {listed(goal.places)}**"
    rivals = [seat_name(board, rival) for rival in goal.rivals]
    return f"{listed(rivals)} **{'are' if rivals[1:] else 'is'} out**"


def assumed(board: Board, seat: int, in_hand: bool) -> list[str]:
    position, turn = board.position, board.position.turn
    if next_round(position, seat) > (position.options.rounds or inf):
        return ["The game ends before you have another turn."]
    if turn.seat != seat:
        due = position.reinforcements(seat).total
        if in_hand:
            return [
                f"That is for your next turn, with {due} to place, if the board stays as it is."
            ]
        return [f"That leaves out the {due} that you will place next turn."]
    if in_hand or turn.phase is not Phase.PLACE:
        return []
    return [
        f"That leaves out {f'your {turn.to_place:,} to place' if turn.to_place else 'a trade'}."
    ]


def without_cards(reply: Reply, board: Board, seat: int) -> Reply:
    """For a shared answer. It is said of any three cards, so it tells nothing of them."""
    if len(board.position.hand(seat)) < CARDS_IN_A_SET:
        return reply
    return replace(reply, body=[*reply.body, "Cards are left out of a shared answer."])


def _about_trading(route: Route) -> list[str]:
    if route.other_win is None:
        return []
    if route.exchanges:
        without = percent(route.other_win) if route.other_win else "out of reach"
        return [f"Without the trade it is {without}."]
    if route.other_win - route.win < _WORTH_SAYING:
        return ["Keep your cards: a trade would add next to nothing."]
    return [f"Keep your cards: a trade would only make it {percent(route.other_win)}."]


def _footer(route: Route) -> str:
    assert route.odds
    armies = sum(route.ready.armies[name] for name in route.sources)
    against = f"{counted(armies, 'army')} on {counted(len(route.sources), 'territory')}"
    return dotted(f"against {against}", str(route.odds.plan.rules), "exact for this plan")
