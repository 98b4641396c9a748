"""Defence: how likely each border is to fall."""

from dataclasses import dataclass

from engine.board import Position
from engine.board.turns import check_playing
from engine.odds import attack_odds
from engine.rules import Attack, Territory


@dataclass(frozen=True)
class Threat:
    territory: str
    source: str  # the rival's territory that could attack it with most
    coming: int  # that rival's reinforcements, all placed there; a trade is not counted
    falls: float


def threats(position: Position, seat: int) -> list[Threat]:
    """The threat to each border of a seat and its partners, the likeliest to fall first."""
    check_playing(position, seat)
    turn, armies = position.turn, position.armies
    coming: dict[int | None, int] = {
        rival: turn.to_place if rival == turn.seat else position.reinforcements(rival).total
        for rival in position.playing
    }
    found = []
    for name in position.friendly_land(seat):
        strength = {
            source: armies[source] + coming[position.owners[source]]
            for source in position.attackers(name)
            if position.owners[source] in coming
        }
        if strength:
            source = max(strength, key=strength.__getitem__)
            attack = Attack(strength[source], (Territory(armies[name]),), position.options.rules)
            falls = attack_odds(attack).win if attack.fighters else 0.0
            found.append(Threat(name, source, strength[source] - armies[source], falls))
    return sorted(found, key=lambda threat: -threat.falls)
