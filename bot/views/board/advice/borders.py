"""`/plan defend`: what a player stands to lose, each border's chance of falling, and what to do."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.messages import Reply, Tone
from bot.views.ask.chances import tone
from bot.views.board.advice.routes import drawn
from bot.views.board.advice.steps import first_steps, quiet_steps
from bot.views.board.estimates import in_words
from bot.views.board.lines import move_button
from bot.views.board.words import listed, seat_name
from bot.views.formatting import percent
from bot.views.map import look
from engine.board import Move, Place, Trade, chance_of_set
from engine.plans.routes import Threat
from engine.players.stakes import IN_DANGER, Guard, Stake

_DRAWN = 5
_OTHERS = 4  # the borders listed that guard nothing, once there are some that do


def of_guard(board: Board, seat: int, guard: Guard, whole: bool) -> Reply:
    """`whole`: it is about all the seat's borders. `win` is the chance that the weakest holds."""
    threats = list(dict.fromkeys(each for stake in guard.stakes for each in stake.borders))
    moves = guard.moves if board.position.turn.seat == seat else ()
    data = {
        "win": 1 - max((each.falls for each in threats), default=0.0),
        "steps": first_steps(board, moves),
        "borders": [_figures(each, guard.stakes) for each in threats],
        "estimates": {
            "keeps": {each.continent.name: each.keeps for each in guard.stakes if each.continent},
            "put_out": guard.out,
        },
    }
    if not threats:
        return Reply("**No rival borders you**", tone=Tone.ATTACKER, data=data)
    at_risk, first = whole and guard.out >= IN_DANGER, guard.stakes[0]
    headline = _headline(board, first)
    if at_risk:
        headline = f"**You could be put out** before your next turn: it is {in_words(guard.out)}"
    to_do = _to_do(board, seat, guard, at_risk)
    buttons = [move_button(board, move, _label(move), "primary") for move in moves[:1]]
    return Reply(
        headline,
        [*to_do, *_stakes(board, guard.stakes), *_trades(board, threats)],
        "each against its strongest neighbour, with all their reinforcements (+) placed there",
        Tone.DEFENDER if at_risk else tone(1 - first.borders[0].falls),
        buttons,
        picture=drawn(
            board, [(one.source, one.territory) for one in threats[:_DRAWN]], guard.moves
        ),
        data=data,
    )


def _figures(threat: Threat, stakes: Sequence[Stake]) -> dict[str, object]:
    return {
        "territory": threat.territory,
        "from": threat.source,
        "coming": threat.coming,
        "falls": threat.falls,
        "guards": [_name(each) for each in stakes if _name(each) and threat in each.borders],
    }


def _name(stake: Stake) -> str:
    return stake.continent.name if stake.continent else stake.capital


def _label(move: Move) -> str:
    return "Trade" if isinstance(move, Trade) else "Place" if isinstance(move, Place) else "Fortify"


def _headline(board: Board, stake: Stake) -> str:
    weakest = stake.borders[0]
    if stake.capital == weakest.territory:
        what = "a capital"
    else:
        what = f"which guards {_name(stake)}" if _name(stake) else "your weakest border"
    return f"**{_falls(board, weakest, 1)}** that {weakest.territory} falls, {what}"


def _to_do(board: Board, seat: int, guard: Guard, at_risk: bool) -> list[str]:
    if not guard.moves:
        return []
    lines = quiet_steps(guard.moves)
    if board.position.turn.seat != seat:
        lines.insert(0, "On your next turn, if the board stays as it is:")
    threats = {each.territory: each for stake in guard.stakes for each in stake.borders}
    after = [
        f"{name} {_falls(board, replace(threats[name], falls=falls), 0)}"
        for name, falls in guard.falls_after.items()
    ]
    if at_risk:
        return [*lines, f"After that, it is {in_words(guard.out_after)}."]
    return [*lines, f"To fall after that: {listed(after)}."] if after else lines


def _stakes(board: Board, stakes: Sequence[Stake]) -> list[str]:
    if not _name(stakes[0]):
        return [_border(board, threat) for threat in stakes[0].borders]
    lines = []
    for stake in stakes:
        borders = stake.borders if _name(stake) else stake.borders[:_OTHERS]
        lines += [_heading(stake), *(_border(board, threat) for threat in borders)]
    return lines


def _heading(stake: Stake) -> str:
    if stake.continent and stake.keeps is not None:
        worth = f"**{stake.continent.name}**, {stake.continent.bonus} a turn"
        return f"{worth}: keeping it for a round is {in_words(stake.keeps)}"
    if stake.capital:
        return f"**{stake.capital}**, a capital"
    count = len(stake.borders)
    return "**Other borders**" + (f", the weakest {_OTHERS} of {count}" if count > _OTHERS else "")


def _falls(board: Board, threat: Threat, places: int) -> str:
    if threat.falls > 0.99 and not places:
        return ">99%"
    can_attack = board.position.armies[threat.source] + threat.coming > 1
    return percent(threat.falls, places) if can_attack else "0%"


def _border(board: Board, threat: Threat) -> str:
    position = board.position
    labels, armies = position.map.labels, position.armies
    ours = f"{labels[threat.territory]} {armies[threat.territory]:,}"
    coming = f"+{threat.coming:,}" if threat.coming else ""
    theirs = f"{labels[threat.source]} {armies[threat.source]:,}{coming}"
    rival = look(position.owners[threat.source]).emoji
    return f"**{_falls(board, threat, 0)}** {ours} to {rival} {theirs}"


def _trades(board: Board, threats: Sequence[Threat]) -> list[str]:
    """It goes by the number of cards, which anybody can see."""
    position = board.position
    rivals = {position.owners[threat.source] for threat in threats}
    able = [
        seat_name(board, seat)
        for seat in position.playing
        if seat in rivals and chance_of_set(position, seat, None)
    ]
    return [f"{listed(able)} may also trade a set, which is not counted."] if able else []
