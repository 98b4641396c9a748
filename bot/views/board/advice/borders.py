"""`/plan defend`: each border's chance of falling."""

from collections.abc import Sequence

from bot.log.boards import Board
from bot.messages import Reply, Tone
from bot.views.ask.chances import tone
from bot.views.board.advice.routes import drawn
from bot.views.board.words import listed, seat_name
from bot.views.formatting import percent
from bot.views.map import look
from engine.board import chance_of_set
from engine.plans.routes import Threat

_DRAWN = 5


def of_threats(board: Board, threats: Sequence[Threat]) -> Reply:
    """`win` is the chance that the weakest border holds."""
    borders = [
        {"territory": one.territory, "from": one.source, "coming": one.coming, "falls": one.falls}
        for one in threats
    ]
    data = {"win": 1 - threats[0].falls if threats else 1.0, "steps": [], "borders": borders}
    if not threats:
        return Reply("**No rival borders you**", tone=Tone.ATTACKER, data=data)
    weakest = threats[0]
    return Reply(
        f"**{_falls(board, weakest, 1)}** that {weakest.territory} falls, your weakest border",
        [*(_border(board, threat) for threat in threats), *_trades(board, threats)],
        "each against its strongest neighbour, with all their reinforcements (+) placed there",
        tone(1 - weakest.falls),
        picture=drawn(board, [(one.source, one.territory) for one in threats[:_DRAWN]]),
        data=data,
    )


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
