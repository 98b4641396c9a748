"""Advice on the board: the chance, the steps in words, the map with the route, and Go."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.messages import Button, Picture, Reply, Show, Tone
from bot.views import map as maps
from bot.views.ask.chances import tone
from bot.views.board.advice.goals import Objective, goal_line, goal_of, in_words
from bot.views.board.advice.steps import first_steps, quiet_steps, steps_in_words
from bot.views.board.lines import pinned
from bot.views.board.maps import map_picture
from bot.views.board.words import listed, seat_name
from bot.views.formatting import counted, dotted, percent
from engine.board import CARDS_IN_A_SET, Done, Fortify, Invade, Move, Phase, Place
from engine.plans.routes import Aim, Outlook, Prospect, Route
from engine.text import spaced

GO = "go"
_WORTH_SAYING = 0.001  # of a chance that a trade would add


def of_route(board: Board, seat: int, goal: Objective, route: Route, in_hand: bool) -> Reply:
    data = {"win": route.win, "proven": route.proven, "steps": first_steps(route.moves)}
    if not route.targets:
        return Reply(_nothing_to_take(board, goal), tone=Tone.ATTACKER, data=data)
    notes = _assumed(board, seat, in_hand)
    theirs = tuple(name for name in goal.territories if name in route.targets)
    deed = in_words(replace(goal, territories=theirs), board)
    if not route.odds:
        armies = sum(board.position.armies[name] for name in route.targets)
        held = f"{counted(armies, 'army')} on {counted(len(route.targets), 'territory')}"
        cause = "You have too few armies to go round" if route.proven else "I found no way"
        headline = f"**Out of reach**: you can't {deed} in one turn"
        body = [f"{cause}: that is {held}.", *notes]
        return Reply(headline, body, tone=Tone.DEFENDER, picture=drawn(board), data=data)
    found = "" if route.proven else "the best that I found"
    return Reply(
        dotted(f"**{percent(route.win)}** to {deed}", found),
        [*steps_in_words(route), *_about_trading(route), *notes],
        _footer(route),
        tone(route.win),
        go_button(board, goal, route.moves),
        picture=_route_drawn(board, route),
        data=data,
    )


def of_outlook(board: Board, seat: int, outlook: Outlook) -> Reply:
    if not outlook.prospects:
        return Reply(
            "**No attack is worth making** as things stand",
            [*quiet_steps(outlook.moves), *_assumed(board, seat, in_hand=True)],
            buttons=go_button(board, Objective(), outlook.moves),
            picture=drawn(board, placing=outlook.moves),
            data={"win": None, "steps": first_steps(outlook.moves), "prospects": []},
        )
    best, *others = outlook.prospects
    reply = of_route(board, seat, goal_of(best), best.route, in_hand=True)
    found = "" if best.route.proven else "the best that I found"
    also = ["**Also within reach**", *(_prospect(board, each) for each in others)]
    buttons = [
        Button(_label(board, each), "plan", goal_line(goal_of(each), board), Show.REPLACE)
        for each in others
    ]
    prospects = [
        {"aim": each.aim.value, "targets": list(each.route.targets), "win": each.route.win}
        for each in outlook.prospects
    ]
    return replace(
        reply,
        headline=dotted(_prospect(board, best), found),
        body=[*reply.body, *(also if others else ())],
        buttons=[*reply.buttons, *buttons],
        data={**reply.data, "prospects": prospects},
    )


def go_button(
    board: Board, goal: Objective, moves: Sequence[Move], in_public: bool = False
) -> list[Button]:
    """An attack is a public message, so its Go is `/attack`'s. Other steps renew private advice."""
    if not moves:
        return []
    line = spaced(GO, pinned(board, goal_line(goal, board)))
    if isinstance(moves[0], Invade) and not board.at_one_screen:
        return [Button("Go", "attack", line, Show.PUBLIC, "primary")]
    anew = in_public or isinstance(moves[0], Fortify | Done)
    return [Button("Go", "plan", line, Show.PRIVATE if anew else Show.REPLACE, "primary")]


def drawn(
    board: Board, arrows: Sequence[tuple[str, str]] = (), placing: Sequence[Move] = ()
) -> Picture:
    """The words say it all, so nothing stands in for the picture."""
    placed = {name: n for move in placing if isinstance(move, Place) for name, n in move.armies}
    route = maps.Overlay(arrows, placed) if arrows or placed else None
    return map_picture(board, route)._replace(instead=())


def _route_drawn(board: Board, route: Route) -> Picture:
    assert route.odds
    arrows = [(source, name) for name, source in route.sources.items()]
    first = route.odds.fronts[0]
    arrows += [(helper.label, first.first_target.label) for helper in first.order[1:]]
    return drawn(board, arrows, route.preparation)


def _nothing_to_take(board: Board, goal: Objective) -> str:
    if goal.places:
        return f"**You hold {listed(goal.places)}**"
    rivals = [seat_name(board, rival) for rival in goal.rivals]
    return f"{listed(rivals)} **{'are' if rivals[1:] else 'is'} out**"


def _assumed(board: Board, seat: int, in_hand: bool) -> list[str]:
    position, turn = board.position, board.position.turn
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


def _prospect(board: Board, prospect: Prospect) -> str:
    aim, continent = prospect.aim, prospect.continent
    deed = in_words(goal_of(prospect), board)
    if aim is Aim.BREAK and continent:
        deed = f"break {seat_name(board, prospect.rival)}'s {continent.name} at"
        deed += f" {prospect.route.targets[0]}"
    elif aim is Aim.TAKE and continent:
        deed += f", for {continent.bonus} a turn"
    elif aim is Aim.ELIMINATE and prospect.rival is not None:
        cards = len(board.position.hand(prospect.rival))
        if len(board.position.playing) == 2:
            deed += ", and win"
        elif cards:
            deed += f", for {counted(cards, 'card')}"
    elif aim is Aim.CARD:
        deed += ", for a card"
    return f"**{percent(prospect.route.win)}** to {deed}"


def _label(board: Board, prospect: Prospect) -> str:
    continent = prospect.continent.name if prospect.continent else ""
    rival = maps.look(prospect.rival)
    return {
        Aim.ELIMINATE: f"Put {rival.emoji} {rival.name} out",
        Aim.TAKE: f"Take {continent}",
        Aim.BREAK: f"Break {continent}",
        Aim.CARD: "Safest card",
        Aim.GROUND: f"Take {counted(len(prospect.route.targets), 'territory')}",
    }[prospect.aim]
